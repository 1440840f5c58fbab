"""Adding, testing and removing the chat channels of a game or a club."""

from django.urls import reverse

from games.chat import steps
from games.core import permissions
from games.core.club_locking import lock_club
from games.core.errors import Forbidden
from games.core.locking import LockedGame, lock
from nomicweb.notices.models import ChatHook
from nomicweb.players.models import User


def add_hook(game_id: int, user: User, hook: ChatHook) -> None:
    with lock(game_id) as locked:
        _check(locked, user)
        hook.owner, hook.path = user, reverse("games:chat", args=[game_id])
        if steps.add(locked.game, hook):
            locked.log(f"The game’s turns are now posted to a {hook.get_service_display()} channel.")


def test_hook(game_id: int, user: User, hook_id: int) -> None:
    with lock(game_id) as locked:
        _check(locked, user)
        for hook in ChatHook.objects.filter(topic=locked.game.topic, pk=hook_id):
            steps.send_test(locked.game, hook)


def remove_hook(game_id: int, user: User, hook_id: int) -> None:
    with lock(game_id) as locked:
        _check(locked, user)
        for hook in ChatHook.objects.filter(topic=locked.game.topic, pk=hook_id):
            locked.log(f"The game’s turns are no longer posted to a {hook.get_service_display()} channel.")
            hook.delete()


def _check(locked: LockedGame, user: User) -> None:
    if not permissions.may_add_chat(user, locked.game):
        raise Forbidden("A game’s chat channels are for its GMs, or if it has none its players, to choose.")


def add_club_hook(club_id: int, user: User, hook: ChatHook) -> None:
    with lock_club(club_id) as locked:
        permissions.check_is_speaker(user, locked.club)
        hook.owner, hook.path = user, reverse("games:club_chat", args=[club_id])
        steps.add(locked.club, hook)


def test_club_hook(club_id: int, user: User, hook_id: int) -> None:
    with lock_club(club_id) as locked:
        permissions.check_is_speaker(user, locked.club)
        for hook in ChatHook.objects.filter(topic=locked.club.topic, pk=hook_id):
            steps.send_test(locked.club, hook)


def remove_club_hook(club_id: int, user: User, hook_id: int) -> None:
    with lock_club(club_id) as locked:
        permissions.check_is_speaker(user, locked.club)
        ChatHook.objects.filter(topic=locked.club.topic, pk=hook_id).delete()
