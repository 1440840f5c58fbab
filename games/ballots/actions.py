"""Proposing, voting, and carrying out what a table decides. A ballot is counted once, under the lock."""

import logging
from contextlib import suppress
from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone

from games.ballots.closing import has_closed
from games.ballots.counting import verdict
from games.ballots.queries import present_votes, proposals
from games.ballots.steps import has_a_vote, open_ballot, voting_time
from games.core import notify, published, reply_keys
from games.core.errors import Busy, Forbidden, Refused, Stale, Superseded
from games.core.locking import TASK_WAIT, LockedGame, lock
from games.corrections.actions import take_back, turns_to_take_back
from games.deadlines.steps import current_deadline, hold_turn_over, pause_game, resume_game
from games.downtime.mailbox import ballot_awaits_mail
from games.engine.names import name_key
from games.models import Ballot, Occupant, TurnRef
from games.seats.actions import admit_newcomer, decline_newcomer, give_seat
from games.turns.actions import resolve_if_ready
from games.turns.steps import end_early
from nomicweb.players.models import User

logger = logging.getLogger(__name__)

Question, Status = Ballot.Question, Ballot.Status
ABOUT_ONE_TURN = (Question.MORE_TIME, Question.TAKE_BACK)


def propose(game_id: int, user: User, question: str, subject: str = "", ref: TurnRef | None = None) -> Ballot:
    """Open a ballot, or vote for the same one if it is open. `ref` is the turn that the proposer saw."""
    with lock(game_id) as locked:
        seat, occupant = locked.seat_of(user), locked.occupant_of(user)
        if not locked.game.run_by_players:
            raise Refused("This game has a GM, who decides such things. Write to them.")
        if not has_a_vote(locked, seat):
            raise Forbidden("Only those who are still playing have a say.")
        if ref and question in ABOUT_ONE_TURN:
            locked.named_turn(ref)
        draft = _draft(locked, occupant, question, subject)
        same = locked.game.ballots.filter(question=draft.question, subject=draft.subject)
        if (ballot := same.filter(status=Status.OPEN).first()) and _applies(locked, ballot):
            ballot.votes.filter(voter=occupant).update(is_yes=True)
        elif same.filter(status=Status.FAILED, proposer=occupant, closes_at__gt=locked.now).exists():
            raise Refused("The table has only just said no to that.")
        else:
            open_ballot(locked, ballot := draft)
        locked.changed = True
        _count(locked, ballot)
    resolve_if_ready(locked)
    return ballot


def vote(
    game_id: int, user: User, ballot_id: int, *, is_yes: bool, sent_at: datetime | None = None
) -> Ballot:
    """A vote can be changed until the ballot is decided. `sent_at` is for one that came by mail."""
    with lock(game_id) as locked:
        mine = present_votes().filter(ballot__pk=ballot_id, voter=locked.occupant_of(user)).first()
        if mine is None:
            raise Forbidden("You have no vote in that ballot.")
        if mine.is_later_than(sent_at):
            raise Superseded
        ballot = mine.ballot
        if ballot.status != Status.OPEN and mine.is_yes is not is_yes:
            raise Stale(f"That ballot has already {ballot.status}, so your vote was not counted.")
        if ballot.status == Status.OPEN:
            mine.is_yes, mine.cast_at, locked.changed = is_yes, sent_at or locked.now, True
            mine.save(update_fields=["is_yes", "cast_at"])
            _count(locked, ballot)
    resolve_if_ready(locked)
    return ballot


def count_due_ballots() -> None:
    """Count each open ballot whose time is up, or whose game has changed since it was last counted."""
    due = Q(closes_at__lte=timezone.now()) | Q(counted_at__lt=F("game__updated_at"))
    at_tables = Ballot.objects.filter(due, status=Status.OPEN).exclude(game=None)
    for game_id, ballot_id in list(at_tables.values_list("game", "pk")):
        try:
            _count_again(game_id, ballot_id, can_be_done=True)
        except Busy:
            continue
        except Refused:
            with suppress(Stale, Busy):
                _count_again(game_id, ballot_id, can_be_done=False)
        except Exception:  # It is tried again, and holds up no other.
            logger.exception("Could not count ballot %s", ballot_id)


def _count_again(game_id: int, ballot_id: int, *, can_be_done: bool) -> None:
    with lock(game_id, TASK_WAIT) as locked:
        for ballot in locked.game.ballots.filter(pk=ballot_id, status=Status.OPEN):
            if can_be_done:
                was = ballot.closes_at
                _count(locked, ballot, is_closed=_has_closed(locked, ballot))
                locked.changed |= ballot.closes_at != was
            else:
                _close(locked, ballot, Status.LAPSED)


def _has_closed(locked: LockedGame, ballot: Ballot) -> bool:
    game, close, now = locked.game, ballot.closes_at, locked.now
    voters = (seat.occupant_id for seat in locked.seats if seat.occupant_id)
    if now < close or ballot_awaits_mail(game.topic, reply_keys.KINDS, voters, close, now):
        return False
    return has_closed(ballot, now, voting_time(game))


def _draft(locked: LockedGame, proposer: Occupant, question: str, subject: str) -> Ballot:
    player = proposer.seat.name
    for each in proposals(published.game(locked.game), player):
        if each.question != question or (subject and name_key(subject) != name_key(each.subject)):
            continue
        if question == Question.TAKE_BACK and not turns_to_take_back(locked.game, player):
            raise Refused("You have not played a turn yet.")
        return Ballot(
            question=question, subject=each.subject, text=each.text, rule=each.rule, proposer=proposer
        )
    raise Stale("That cannot be proposed as the game now stands.")


def _applies(locked: LockedGame, ballot: Ballot) -> bool:
    game = locked.game
    if ballot.question in ABOUT_ONE_TURN and ballot.turn_id != game.turn_id:
        return False
    if ballot.proposer is None:
        return game.applications.filter(name=ballot.subject).exists() and game.admission != "closed"
    possible = proposals(published.game(game), ballot.proposer.seat.name)
    return (ballot.question, ballot.subject) in {(each.question, each.subject) for each in possible}


def _count(locked: LockedGame, ballot: Ballot, *, is_closed: bool = False) -> None:
    votes = list(present_votes().filter(ballot=ballot).values_list("is_yes", flat=True))
    passes = verdict(ballot.rule, votes, is_closed=is_closed)
    if not _applies(locked, ballot):
        _close(locked, ballot, Status.LAPSED)
    elif passes is not None:
        _close(locked, ballot, Status.PASSED if passes else Status.FAILED)
    else:
        ballot.counted_at = locked.now
        ballot.save()


def _close(locked: LockedGame, ballot: Ballot, status: Ballot.Status) -> None:
    ballot.status, ballot.counted_at = status, locked.now
    ballot.save()
    votes = list(present_votes().filter(ballot=ballot).values_list("is_yes", flat=True))
    figures = (
        "" if status == Status.LAPSED else f", with {votes.count(True)} for and {votes.count(False)} against"
    )
    result = f"“{ballot.text}” has {status}{figures}."
    locked.log(result)
    if status == Status.PASSED:
        _carry_out(locked, ballot)
    elif ballot.proposer:
        notify.users(
            locked, [ballot.proposer.user], notify.Kind.BALLOT, f"your proposal has {status}", result
        )
    elif application := locked.game.applications.filter(name=ballot.subject).first():
        decline_newcomer(locked, application)


def _carry_out(locked: LockedGame, ballot: Ballot) -> None:
    match ballot.question:
        case Question.PAUSE:
            pause_game(locked)
        case Question.RESUME:
            resume_game(locked)
        case Question.MORE_TIME:
            hold_turn_over(locked, max(current_deadline(locked), locked.now))
        case Question.TAKE_BACK:
            take_back(locked, turns_to_take_back(locked.game, ballot.subject), "Everyone voted for it.")
        case Question.REPLACE:
            give_seat(locked, locked.seat_named(ballot.subject), Occupant.Kind.COMPUTER)
        case Question.ADMIT:
            admit_newcomer(locked, locked.game.applications.get(name=ballot.subject))
        case Question.DRAW:
            end_early(locked, "drawn", "The players agreed to a draw.")
            notify.what_next(locked)
