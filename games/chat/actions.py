"""Adding, testing and removing a game's chat channels."""

from django.urls import reverse

from games.core import permissions
from games.core.errors import Forbidden, Refused
from games.core.locking import LockedGame, lock
from nomicweb.notices.models import ChatHook
from nomicweb.players.models import User

MOST_HOOKS = 3


def add_hook(game_id: int, user: User, hook: ChatHook) -> None:
    with lock(game_id) as locked:
        _check(locked, user)
        hooks = ChatHook.objects.filter(topic=locked.game.topic)
        if hooks.filter(address=hook.address, room=hook.room, token=hook.token).exists():
            return  # A double click.
        if hooks.count() >= MOST_HOOKS:
            raise Refused(f"A game can post to {MOST_HOOKS} channels. Remove one first.")
        hook.topic, hook.owner, hook.path = locked.game.topic, user, reverse("games:chat", args=[game_id])
        hook.save()
        locked.log(f"The game’s turns are now posted to a {hook.get_service_display()} channel.")
        _send_test(locked, hook)


def test_hook(game_id: int, user: User, hook_id: int) -> None:
    with lock(game_id) as locked:
        _check(locked, user)
        for hook in ChatHook.objects.filter(topic=locked.game.topic, pk=hook_id):
            _send_test(locked, hook)


def remove_hook(game_id: int, user: User, hook_id: int) -> None:
    with lock(game_id) as locked:
        _check(locked, user)
        for hook in ChatHook.objects.filter(topic=locked.game.topic, pk=hook_id):
            locked.log(f"The game’s turns are no longer posted to a {hook.get_service_display()} channel.")
            hook.delete()


def _check(locked: LockedGame, user: User) -> None:
    if not permissions.may_add_chat(user, locked.game):
        raise Forbidden("A game’s chat channels are for its GMs, or if it has none its players, to choose.")


def _send_test(locked: LockedGame, hook: ChatHook) -> None:
    """A worker sends it, like any post, so that no page waits on a chat service."""
    hook.is_on, hook.failures, hook.retry_at, hook.outcome = True, 0, None, ""
    hook.save()
    hook.posts.get_or_create(text=f"{locked.game.title}: a test. This game’s turns will be posted here.")
