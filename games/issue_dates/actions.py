"""Changing the calendar. The open issue and its games move in one transaction, or nothing does."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse

from games.core import news, notify
from games.core.errors import Refused, Stale
from games.core.locking import LockedGame, lock
from games.core.reply_keys import NO_TURN
from games.deadlines.steps import FURTHEST, LEAST_NOTICE, public_deadline, set_deadline
from games.issue_calendar import Calendar
from games.models import Game
from games.schedule import DAY, in_words, spell_out
from games.zine.steps import LockedZine, lock_as_editor
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

Follow = Callable[[datetime], datetime]
"""From a time on the old calendar to its time on the new."""


@dataclass(frozen=True)
class Moved:
    """Games' titles, for the editor, who is told nothing of other people's unlisted games."""

    games: list[str]
    kept: list[str]
    """Those in which the editor plays, and so may not bring a deadline forward."""


def set_calendar(editor: User, calendar: Calendar, *, issues_wait: bool) -> Moved:
    """Whatever was due on a date that has gone takes the nearest new date that gives a day's notice."""
    with lock_as_editor(editor) as locked:
        old, now = locked.site.calendar, locked.now
        if calendar.rule == "dates" and max(calendar.dates, default=now) <= now:
            raise Refused("The list needs a date that is still to come.")
        if calendar.next_after(now) > now + FURTHEST:
            raise Refused(f"The next issue can be {FURTHEST.days} days away at most.")
        if issues_wait != locked.site.issues_wait:
            locked.site.issues_wait = issues_wait
            locked.issue.waits = issues_wait or (locked.issue.waits and locked.issue.is_edited)

        def follow(due: datetime) -> datetime:
            if due <= now or not old.has(due) or calendar.has(due):
                return due
            dates = calendar.after(min(now + DAY, due))
            nearest = next(dates)
            while abs((later := next(dates)) - due) <= abs(nearest - due):
                nearest = later
            return nearest

        if calendar != old and locked.issue.due_at > now:
            locked.issue.due_at = calendar.next_after(now)
        return _change(locked, editor, calendar, follow, lambda user: "The zine has a new calendar.")


def move_issue(editor: User, due: datetime, to: datetime | None) -> Moved:
    """Move the issue that is due then, or leave it out so that its games run to the next."""
    with lock_as_editor(editor) as locked:
        old, now = locked.site.calendar, locked.now
        if due <= now or not old.has(due):
            raise Stale("No issue is still to come on that date. It has passed, or been moved already.")
        if to == due:
            raise Refused("That is when it is due already.")
        if to:
            _check_move(old, due, to, now)
        new = to or old.next_after(due)

        def follow(deadline: datetime) -> datetime:
            # A deadline that was put back a little is overtaken too.
            return new if deadline == due or due < deadline < new else deadline

        def why(user: User | None) -> str:
            zone = user.zone if user else old.tzinfo
            what = f"has moved to {spell_out(to, zone)}" if to else "has been left out"
            return f"The issue that was due on {spell_out(due, zone)} {what}."

        locked.issue.due_at = follow(locked.issue.due_at)
        return _change(locked, editor, old.moved(due, to), follow, why)


def _check_move(calendar: Calendar, due: datetime, to: datetime, now: datetime) -> None:
    if to < now + LEAST_NOTICE:
        raise Refused(f"An issue’s date must be at least {in_words(LEAST_NOTICE)} away.")
    if (following := calendar.next_after(due)) <= to:
        raise Refused(
            f"The issue after it is due on {spell_out(following, calendar.tzinfo)}. "
            "Move that one first, or leave this one out."
        )
    if (earlier := calendar.next_after(to - timedelta.resolution)) < due:
        raise Refused(f"The issue before it is due on {spell_out(earlier, calendar.tzinfo)}.")


def _change(
    locked: LockedZine, editor: User, calendar: Calendar, follow: Follow, why: Callable[[User | None], str]
) -> Moved:
    locked.site.calendar = calendar
    locked.site.save()
    locked.set_date(locked.issue.due_at)
    # Every game is locked, moving or not, so that none is opening a turn by the old calendar meanwhile.
    rows = Game.objects.filter(follows_calendar=True).exclude(status=Game.Status.FINISHED).order_by("pk")
    with ExitStack() as locks:
        games = [locks.enter_context(lock(pk)) for pk in list(rows.values_list("pk", flat=True))]
        moved, kept = [], []
        for game in games:
            was = game.game.turn and game.turn.deadline
            if not was or (deadline := follow(was)) == was:
                continue
            if deadline < was and game.is_seated(editor):
                kept.append(game)
                continue
            set_deadline(game, deadline)
            game.log(f"{why(None)} The deadline for turn {game.turn.number} is now {public_deadline(game)}.")
            news.post(game, why(None))
            moved.append(game)
        _tell(moved, editor, why)
    return Moved(
        [each.game.title for each in moved if not each.game.is_unlisted], [each.game.title for each in kept]
    )


def _tell(moved: list[LockedGame], editor: User, why: Callable[[User | None], str]) -> None:
    """One notice to each player and GM, however many of the games are theirs."""
    theirs = defaultdict(list)
    for game in moved:
        for user in filter(None, {seat.user for seat in game.seats} | (set(game.gms) - {editor})):
            theirs[user].append(game)
    kind, several = Notice.Kind.DEADLINE_MOVED, []
    for user, games in theirs.items():
        if len(games) == 1:
            call = notify.call_for_orders(games[0])
            notify.users(games[0], [user], kind, "the deadline has moved", why(user), postscript=call)
        else:
            lines = [f"{game.game.title}: {notify.call_for_orders(game)(user)}" for game in games]
            subject, body = f"The deadline of {len(games)} games has moved", "\n\n".join([why(user), *lines])
            # It answers no turn, since an order in reply could be for any of the games.
            key, path = notify.reply_key(games[0], user, NO_TURN), reverse("games:home")
            several.append(Notice(user=user, kind=kind, subject=subject, body=body, path=path, reply_key=key))
    outbox.send(several)
