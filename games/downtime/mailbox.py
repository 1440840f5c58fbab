"""Reading the mail before a turn is played, and counting a mailbox that cannot be read as downtime.

Any turn gives a working mailbox a few seconds. Only one that lacks the order of someone who plays by mail is
moved for a dead one. Anyone else who may have replied is not fined.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max

from games.core import reply_keys
from games.core.locking import LockedGame
from games.models import Order, Outage, Seat
from games.orders.steps import illegal_actors
from nomicweb.inbound.mailbox import GAP
from nomicweb.inbound.models import IncomingMail, MailboxState
from nomicweb.inbound.queries import oldest_unread

PIPE_WAIT = timedelta(seconds=4)
"""`nomicweb receive-mail` takes a second or two to start."""
POLL_WAIT = timedelta(seconds=10)
LEAST_WHILE_DOWN = timedelta(hours=1)
"""A mailbox that is down now may be down a while yet."""


def awaits_mail(locked: LockedGame, deadline: datetime) -> bool:
    """Whether a reply that arrived by that deadline, which has passed, may be read in a moment."""
    seats = _could_reply(locked)
    if not seats:
        return False
    state, now = MailboxState.load(), locked.now
    read_at = _read_up_to(seats, state, now)
    if read_at and read_at > deadline:
        return not settings.MAILBOX_URL and now < deadline + PIPE_WAIT
    # While the whole site was down, nothing was trying to read it.
    resumed = Outage.objects.filter(game_id=None).aggregate(at=Max("ended_at"))["at"] or deadline - GAP
    if _play_by_mail(seats):
        return now < max(read_at or resumed, resumed) + GAP
    return not state.failed_at and now < max(deadline, resumed) + POLL_WAIT


def ballot_awaits_mail(topic: str, kinds: str, voters: Iterable[int], close: datetime, now: datetime) -> bool:
    """As `awaits_mail`. A table or club that has used mail waits an hour for a mailbox that is down.

    `kinds` and `voters` are what the keys of its replies begin with.
    """
    if not settings.EMAIL_REPLY_TO or now >= close + LEAST_WHILE_DOWN:
        return False
    read_at = MailboxState.load().read_at if settings.MAILBOX_URL else now - PIPE_WAIT
    if (unread := oldest_unread(kinds, voters)) and unread <= close:
        return True
    is_read = read_at is not None and read_at > close
    return not is_read and (now < close + POLL_WAIT or IncomingMail.objects.filter(topic=topic).exists())


def unheard_among(locked: LockedGame, missing: list[str]) -> list[str]:
    """Those of the actors whose order may be in mail that came by the deadline, and has yet to be read."""
    turn = locked.turn
    seats = _could_reply(locked) if missing else []
    if not seats or turn.deadline is None or not turn.is_late(locked.now):
        return []
    read_at = _read_up_to(seats, MailboxState.load(), locked.now)
    names = set() if read_at and read_at > turn.deadline else {seat.name for seat in seats}
    return [actor for actor in missing if turn.to_play[actor] in names]


def mailbox_outages(locked: LockedGame, deadline: datetime) -> list[Outage]:
    """The last that ended and any that goes on past the deadline, unsaved, if they could cost a fine."""
    seats = _could_reply(locked)
    if not seats:
        return []
    state, now, outages = MailboxState.load(), locked.now, []
    if state.down_from and state.down_until:
        outages.append(Outage(began_at=state.down_from, ended_at=state.down_until))
    read_at = _read_up_to(seats, state, now) or locked.turn.opened_at - GAP
    if read_at <= deadline < now and now - read_at >= GAP:
        longest = locked.game.turn_length
        outages.append(
            Outage(
                began_at=now - min(max(now - read_at, LEAST_WHILE_DOWN), max(longest, now - deadline)),
                ended_at=now,
            )
        )
    if not outages:
        return []
    at_fault = {locked.turn.to_play[actor] for actor in illegal_actors(locked)}
    wanting = [seat for seat in seats if seat.duty == Seat.Duty.AWAITED or seat.name in at_fault]
    return outages if _play_by_mail(wanting) else []


def _could_reply(locked: LockedGame) -> list[Seat]:
    """In a live game only a postal player is sent each turn."""
    if not settings.EMAIL_REPLY_TO:
        return []
    return [
        seat
        for seat in locked.seats
        if seat.duty != Seat.Duty.NONE
        and seat.user
        and (seat.user.postal_address if locked.game.is_live else seat.user.mail_address)
    ]


def _play_by_mail(seats: list[Seat]) -> bool:
    """Whether any is a postal player, has ever ordered by mail, or has a reply that is still to be read."""
    users = [seat.user for seat in seats if seat.user]
    return (
        any(user.postal_address for user in users)
        or _oldest_unread(seats) is not None
        or Order.objects.filter(occupant__user__in=users, source=Order.Source.MAIL).exists()
    )


def _read_up_to(seats: list[Seat], state: MailboxState, now: datetime) -> datetime | None:
    """`state` is read first, so that a reply on its way from the mailbox is seen there or here."""
    stored = state.read_at if settings.MAILBOX_URL else now
    return stored and min(stored, _oldest_unread(seats) or stored)


def _oldest_unread(seats: list[Seat]) -> datetime | None:
    return oldest_unread(reply_keys.KINDS, (seat.occupant_id for seat in seats if seat.occupant_id))
