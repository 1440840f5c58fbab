"""Moving a deadline that an outage hit, so that it costs no player a fine."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from games.core import notify
from games.core.errors import Busy, Stale
from games.core.locking import LockedGame, lock
from games.deadlines.steps import public_deadline, set_deadline
from games.downtime.mailbox import mailbox_outages
from games.models import Heartbeat, Outage, Turn
from games.orders.steps import illegal_actors
from games.schedule import round_up
from nomicweb.inbound.models import MailboxState

WEB_GAP = timedelta(seconds=5)
"""Through a shorter stall requests only wait, and are judged by when they arrived."""
MOST_MOVES = 2
"""After this many a turn resolves unfined, or a laptop that is shut each night would never end a game."""
LEAST_MADE_UP = timedelta(minutes=1)
MOST_MADE_UP = timedelta(hours=12)
AFTERMATH = timedelta(hours=1)
"""No deadline moves for an outage that ended longer than this before it."""
CLOCK_ERROR = timedelta(minutes=5)
"""A clock that is put right may land this much before the start of its jump."""


def excuses_lateness(locked: LockedGame) -> bool:
    """Whether an order that came after the deadline counts, since an outage has or may have hit it."""
    deadline = locked.turn.deadline
    assert deadline is not None
    # Asked first, since a process's silence may be turned into an outage at any moment.
    silent = Q(at__lt=deadline) | Q(at__lt=min(deadline + WEB_GAP, locked.now - WEB_GAP))
    is_silent = Heartbeat.objects.filter(silent).exists()
    if allow_for_downtime(locked) or is_silent:
        return True
    # With every order in, the deadline does not move. This may be a change that was sent in time.
    return recovered_at(locked, deadline) is not None


def recovered_at(locked: LockedGame, deadline: datetime) -> datetime | None:
    """When the outages across that deadline ended, if there were any.

    One that began just after it counts, since another report of the same stall may date it WEB_GAP earlier.
    """
    outages = _outages_before(deadline + WEB_GAP, deadline, locked.game.pk)
    ended: datetime | None = outages.aggregate(at=Max("ended_at"))["at"]
    return ended


def allow_for_downtime(locked: LockedGame) -> bool:
    """Move a deadline that an outage hit to the recovery plus the time lost. Says whether it moved."""
    turn, deadline = locked.turn, locked.turn.deadline
    if deadline is None or turn.downtime_moves >= MOST_MOVES:
        return False
    least = min(LEAST_MADE_UP, locked.game.turn_length)
    since = max(deadline - AFTERMATH, turn.opened_at)
    outages = _outages_before(deadline, turn.opened_at, locked.game.pk)
    of_mail = [
        each
        for each in mailbox_outages(locked, deadline)
        if each.began_at <= deadline and each.ended_at >= since
    ]
    hits = [outage for outage in (*outages, *of_mail) if _hits(outage, deadline, least)]
    made_up = list(map(_made_up, hits))
    if not made_up or not (notify.awaited_seats(locked) or illegal_actors(locked)):
        return False
    before = turn.deadline_before_outage or deadline
    set_deadline(locked, round_up(max(*made_up, locked.now + least)))
    turn.downtime_moves, turn.deadline_before_outage = turn.downtime_moves + 1, before
    turn.save(update_fields=["downtime_moves", "deadline_before_outage"])
    what = "was down" if any(outage.pk for outage in hits) else "could not read its mail"
    locked.log(f"The site {what}, so the deadline for turn {turn.number} moves to {public_deadline(locked)}.")
    notify.deadline_moved(locked, f"The site {what} for a while, and you get the time back.")
    return True


def time_made_up(deadline: datetime, opened_at: datetime, game_id: int | None) -> datetime | None:
    """Where the outages that hit a ballot's close would move it to. None if there were none."""
    outages = _outages_before(deadline, opened_at, game_id)
    made_up = [_made_up(outage) for outage in outages if _hits(outage, deadline, LEAST_MADE_UP)]
    return round_up(max(made_up)) if made_up else None


def _outages_before(deadline: datetime, opened_at: datetime, game_id: int | None) -> QuerySet[Outage]:
    since = max(deadline - AFTERMATH, opened_at)
    return Outage.objects.filter(
        Q(game_id=None) | Q(game_id=game_id), began_at__lte=deadline, ended_at__gte=since
    )


def _hits(outage: Outage, deadline: datetime, least: timedelta) -> bool:
    """Several processes report one outage, a moment apart. These margins make it count as one move."""
    return outage.ended_at + least / 2 > deadline or _made_up(outage) >= deadline + LEAST_MADE_UP


def note_game_was_down(locked: LockedGame) -> None:
    """Count the open turn so far as an outage of this game, which can take no orders."""
    Outage.objects.update_or_create(
        game_id=locked.game.pk, began_at=locked.turn.opened_at, defaults={"ended_at": locked.now}
    )


def queue_turns_hit_by(outage: Outage) -> None:
    """Have the sweep look at each turn that may need to move, so that players hear before its deadline."""
    turns = Turn.objects.overdue(min(_made_up(outage) + LEAST_MADE_UP, outage.ended_at + AFTERMATH))
    _update_unlocked(turns.filter(game=outage.game_id) if outage.game_id else turns, due_at=outage.ended_at)


def clock_went_back(now: datetime, was: datetime) -> None:
    """Bring back the work that was put off by the clock's old reading.

    If the clock has landed in what looked like an outage, that was a forward jump, which is now put right.
    Any other step back only gives the players more time, and moves no deadline.
    """
    for column in ("due_at", "think_at"):
        put_off = Turn.objects.filter(**{f"{column}__range": (now, was + AFTERMATH)})
        _update_unlocked(put_off, **{column: now})
    MailboxState.objects.filter(read_at__gt=now).update(read_at=now)
    unreal = Outage.objects.filter(ended_at__gt=now + CLOCK_ERROR)
    had_jumped = unreal.filter(began_at__lt=now + CLOCK_ERROR).exists()
    Outage.objects.filter(ended_at__gt=now).delete()
    if had_jumped:
        misdated = Turn.objects.filter(status=Turn.Status.OPEN, updated_at__gt=now + CLOCK_ERROR)
        for game_id in list(misdated.values_list("game", flat=True)):
            with suppress(Stale, Busy), lock(game_id) as locked:
                _undo_jump(locked)


def _undo_jump(locked: LockedGame) -> None:
    """Give a turn as long from now as it was given on the wrong clock, and never less than it had before."""
    turn = locked.turn
    if turn.deadline is None or turn.updated_at is None or turn.updated_at <= locked.now + CLOCK_ERROR:
        return
    as_long = locked.now + (turn.deadline - turn.updated_at)
    before = turn.deadline_before_outage if turn.opened_at <= locked.now else None
    turn.downtime_moves, turn.opened_at = 0, min(turn.opened_at, locked.now)
    set_deadline(locked, round_up(max(as_long, before or as_long)))
    locked.log(f"The clock was wrong, so the deadline for turn {turn.number} is {public_deadline(locked)}.")
    notify.deadline_moved(locked, "The site’s clock was wrong, and has been put right.")


def _made_up(outage: Outage) -> datetime:
    return outage.ended_at + min(outage.ended_at - outage.began_at, MOST_MADE_UP)


def _update_unlocked(turns: QuerySet[Turn], **values: datetime) -> None:
    """A heartbeat must wait for no game. A turn that is skipped is looked at when it falls due."""
    with transaction.atomic():
        Turn.objects.filter(pk__in=turns.select_for_update(skip_locked=True).values("pk")).update(**values)
