"""Proposing, discussing and voting, and the site's own part: opening, reminding and counting."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator

from games.ballots.closing import has_closed
from games.clubs.actions import amend_games
from games.clubs.steps import note_activity
from games.core import permissions, validation
from games.core.club_locking import LockedClub, lock_club
from games.core.errors import Busy, Forbidden, Late, Refused, Stale, Superseded
from games.core.locking import TASK_WAIT
from games.downtime.mailbox import ballot_awaits_mail
from games.models import Club, Comment, Proposal, Vote
from games.proposals import counting, steps
from games.proposals.queries import in_words
from games.rulesets.changes import Award, Change, Expel, Line, NameSpeaker, Repeal
from games.rulesets.plan import Plan
from games.rulesets.procedure import Procedure
from games.rulesets.queries import procedure_of
from nomicweb.notices.models import Notice
from nomicweb.players.models import DOUBLE_CLICK, User

logger = logging.getLogger(__name__)

TITLE_LIMIT = 80
COMMENT_LIMIT = 2000
MOST_UNDECIDED = 50
"""In one club."""
MOST_COMMENTS = 200
"""On one proposal."""
LEAST_AFTER_AN_OUTAGE = timedelta(minutes=5)
Status = Proposal.Status


@dataclass(frozen=True)
class Draft:
    changes: list[Change]
    title: str = ""
    """By default, the first change's sentence."""
    comment: str = ""
    new_games_only: bool = False


def propose(club_id: int, user: User, draft: Draft, key: str = "") -> Proposal:
    """A request with the `key` of one that is undecided gets that proposal."""
    permissions.check_clubs_allowed()
    with lock_club(club_id) as locked:
        author, undecided = locked.member(user), locked.club.proposals.undecided()
        if key and (repeated := undecided.filter(author=author, request_key=key).first()):
            return repeated
        if undecided.filter(author=author).count() >= (most := procedure_of(club_id).most_pending):
            raise Refused(f"You have {most} pending, which is the most that the club allows.")
        if undecided.count() >= MOST_UNDECIDED:
            raise Refused(f"The club has {MOST_UNDECIDED} proposals pending. Wait until some are decided.")
        proposal = Proposal(author=author, request_key=key)
        _fill_in(locked, proposal, draft)
        note_activity(locked, author)
        counting.mark_inactive(locked)
        steps.file_proposal(locked, proposal)
    return proposal


def revise(club_id: int, user: User, number: int, draft: Draft) -> Proposal:
    with lock_club(club_id) as locked:
        proposal = _own_pending(locked, user, number)
        if proposal.is_an_award:
            raise Refused("It puts the Speaker’s award to the members, so it can only be withdrawn.")
        before = in_words(proposal)
        _fill_in(locked, proposal, draft)
        proposal.save()
        proposal.trials.all().delete()
        locked.changed = True
        note_activity(locked, proposal.author)
        if (words := in_words(proposal)) != before:
            others = [member for member in locked.members() if member != proposal.author]
            steps.announce(
                locked, proposal, others, "has changed", f"Proposal {number} now reads:\n\n{words}"
            )
    return proposal


def withdraw(club_id: int, user: User, number: int) -> Proposal:
    with lock_club(club_id) as locked:
        if (proposal := _numbered(locked, number)).status != Status.WITHDRAWN:
            proposal = _own_pending(locked, user, number)
            steps.decide(locked, proposal, Status.WITHDRAWN, "")
    return proposal


def vote(
    club_id: int, user: User, number: int, choice: Vote.Choice, sent_at: datetime | None = None
) -> Proposal:
    """A vote is secret, and can be changed, until it is counted. `sent_at` is for one that came by mail."""
    with lock_club(club_id) as locked:
        member, proposal = locked.member(user), _numbered(locked, number)
        if proposal.status == Status.PENDING:
            raise Refused(f"Voting on proposal {number} has not opened yet.")
        cast = Vote.objects.filter(ballot__proposal=proposal, member=member).first()
        if cast and cast.is_later_than(sent_at):
            raise Superseded
        if proposal.status != Status.VOTING:
            if cast and cast.choice == choice:
                return proposal  # The first half of a double click closed it.
            raise Late(f"Voting on proposal {number} is over, so this vote was not counted.")
        cast = cast or Vote(ballot=proposal.open_ballot, member=member)
        if cast.pk is None:  # That a vote has changed is itself a secret.
            locked.changed = True
        cast.choice, cast.cast_at = choice, sent_at or locked.now
        cast.save()
        note_activity(locked, member)
        if is_complete := _is_complete(locked, proposal):
            Proposal.objects.filter(pk=proposal.pk).update(due_at=locked.now)
    if is_complete:
        advance(club_id)
    return Proposal.objects.get(pk=proposal.pk)


def comment(club_id: int, user: User, number: int, text: str) -> Comment:
    """Its author, and those who have commented, are told unless they have yet to read of the last."""
    permissions.check_clubs_allowed()
    with lock_club(club_id) as locked:
        member, proposal = locked.member(user), _numbered(locked, number)
        text = validation.paragraphs(text, "comment", COMMENT_LIMIT)
        lately = proposal.comments.filter(created_at__gt=locked.now - DOUBLE_CLICK)
        if repeated := lately.filter(author=member, text=text).first():
            return repeated
        if proposal.comments.count() >= MOST_COMMENTS:
            raise Refused(f"A proposal can have {MOST_COMMENTS} comments.")
        involved = Q(pk=proposal.author_id) | Q(pk__in=proposal.comments.values("author"))
        path, kind = proposal.get_absolute_url(), Notice.Kind.TALK
        told = Notice.objects.filter(kind=kind, path=path, created_at__gt=locked.now - timedelta(hours=1))
        readers = locked.club.members.current().filter(involved).exclude(pk=member.pk).select_related("user")
        people = [each.user for each in readers if not told.filter(user=each.user, read_at=None).exists()]
        body = f"{member.name} has commented on “{proposal.title}”."
        locked.notify(people, kind, f"a comment on proposal {number}", body, path)
        locked.changed = True
        return proposal.comments.create(author=member, text=text, created_at=locked.now)


def hide_comment(club_id: int, user: User, comment_id: int) -> None:
    with lock_club(club_id) as locked:
        for row in Comment.objects.filter(proposal__club=club_id, pk=comment_id):
            if row.author != locked.member(user):
                permissions.check_is_speaker(user, locked.club)
            row.is_hidden = locked.changed = True
            row.save()


def advance_due_clubs() -> None:
    due = Proposal.objects.filter(due_at__lte=timezone.now()).order_by()
    for club_id in set(due.values_list("club", flat=True)):
        try:
            advance(club_id)
        except Exception:  # One broken club must delay no other.
            logger.exception("Could not count the votes of club %s", club_id)
    amend_games()


def advance(club_id: int) -> None:
    """Do whatever is due. It looks again under the lock, so it may be run twice, or at any time."""
    with suppress(Busy, Stale), lock_club(club_id, TASK_WAIT) as locked:
        voting = list(locked.club.proposals.filter(status=Status.VOTING).select_related("ballot"))
        closing = _closing(locked, voting)
        for proposal in voting:
            if proposal not in closing:
                steps.remind_if_due(locked, proposal)
        counting.count_together(locked, closing)
        if all(each in closing or each.open_ballot.closes_at > locked.now for each in voting):
            _open_votes(locked)  # Otherwise they wait, to open under the rules that this count will make.
    amend_games(club_id)


def _closing(locked: LockedClub, voting: list[Proposal]) -> list[Proposal]:
    """One that waits for a queued vote holds back the later numbers whose time is up, so the order holds."""
    closing, is_waiting, club = [], False, locked.club
    members = club.members.values_list("pk", flat=True)
    for proposal in voting:
        ballot, now = proposal.open_ballot, locked.now
        was = ballot.closes_at
        if _is_complete(locked, proposal):
            closing.append(proposal)
        elif was > now or is_waiting or ballot_awaits_mail(club.topic, steps.REPLY_KIND, members, was, now):
            is_waiting |= was <= now
        elif has_closed(ballot, now, LEAST_AFTER_AN_OUTAGE):
            closing.append(proposal)
        elif not (is_waiting := ballot.closes_at == was):
            ballot.save()
            steps.tell_of_new_close(locked, proposal)
    return closing


def _open_votes(locked: LockedClub) -> None:
    counting.mark_inactive(locked)
    is_quick = procedure_of(locked.club.pk).is_quick
    for proposal in locked.club.proposals.filter(status=Status.PENDING):
        if is_quick or proposal.opens_at <= locked.now:
            steps.open_vote(locked, proposal)


def _is_complete(locked: LockedClub, proposal: Proposal) -> bool:
    return Procedure.of(proposal.procedure).is_quick and not steps.yet_to_vote(locked, proposal)


def _fill_in(locked: LockedClub, proposal: Proposal, draft: Draft) -> None:
    if not draft.changes:
        raise Refused("A proposal needs at least one change.")
    lines = check_changes(locked.club, draft.changes).lines
    title = validation.line(draft.title, "title", TITLE_LIMIT, required=False)
    proposal.title = title or _usual_title(draft.changes[0], lines)
    proposal.comment = validation.paragraphs(draft.comment, "comment", COMMENT_LIMIT, required=False)
    proposal.changes, proposal.wording = msgspec.to_builtins(draft.changes), msgspec.to_builtins(lines)
    proposal.new_games_only = draft.new_games_only and any(line.game for line in lines)


def _usual_title(first: Change, lines: list[Line]) -> str:
    """It names no member, who may close their account."""
    names = {NameSpeaker: "A new Speaker", Expel: "An expulsion", Repeal: f"Repeal: {lines[0].text}"}
    more = f", and {len(lines) - 1} more" if lines[1:] else ""
    return Truncator(names.get(type(first), lines[0].text)).chars(TITLE_LIMIT - len(more)) + more


def check_changes(club: Club, changes: list[Change]) -> Plan:
    if any(isinstance(change, Award) for change in changes):
        raise Refused("No rule names a player. An award follows from a Point of Order.")
    return Plan(club, changes)


def _numbered(locked: LockedClub, number: int) -> Proposal:
    if (proposal := locked.club.proposals.filter(number=number).first()) is None:
        raise Stale(f"The club has no proposal {number}.")
    return proposal


def _own_pending(locked: LockedClub, user: User, number: int) -> Proposal:
    proposal = _numbered(locked, number)
    if proposal.author != locked.member(user):
        raise Forbidden("Only its author can change or withdraw a proposal.")
    if proposal.status != Status.PENDING:
        raise Stale("A proposal is frozen once voting has opened, so it was not changed.")
    return proposal
