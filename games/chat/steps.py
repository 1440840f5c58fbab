"""Adding, testing and removing the chat channels of a game or a club, whose lock the caller holds."""

from games.core.errors import Refused
from games.models import Club, Game
from nomicweb.notices.models import ChatHook

MOST_HOOKS = 3


def add(of: Game | Club, hook: ChatHook) -> bool:
    """False for the second half of a double click."""
    hooks = ChatHook.objects.filter(topic=of.topic)
    if hooks.filter(address=hook.address, room=hook.room, token=hook.token).exists():
        return False
    if hooks.count() >= MOST_HOOKS:
        raise Refused(f"A {of._meta.model_name} can post to {MOST_HOOKS} channels. Remove one first.")
    hook.topic = of.topic
    send_test(of, hook)
    return True


def send_test(of: Game | Club, hook: ChatHook) -> None:
    """A worker sends it, like any post, so that no page waits on a chat service."""
    hook.is_on, hook.failures, hook.retry_at, hook.outcome = True, 0, None, ""
    hook.save()
    what = "game’s turns" if isinstance(of, Game) else "club’s proposals"
    hook.posts.get_or_create(text=f"{of}: a test. This {what} will be posted here.")
