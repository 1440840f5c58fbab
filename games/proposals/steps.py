"""Filing a proposal, opening its vote, and reminding those who have not voted."""

from datetime import datetime

import msgspec
from django.db.models import Max

from games.core.club_locking import LockedClub
from games.core.errors import Refused
from games.models import Ballot, Member, Proposal
from games.proposals import weeks
from games.proposals.queries import in_words
from games.rulesets.changes import read_changes
from games.rulesets.plan import Plan
from games.rulesets.procedure import VOTING_TIMES, Procedure
from games.rulesets.queries import own_house, procedure_of
from games.schedule import DAY, round_up, spell_out
from nomicweb.notices import replies
from nomicweb.notices.models import Notice

REPLY_KIND = "p"


def file_proposal(locked: LockedClub, proposal: Proposal) -> None:
    """Number and save a checked proposal. At the quick pace its vote opens at once."""
    club = locked.club
    proposal.club, proposal.created_at = club, locked.now
    proposal.number = (club.proposals.aggregate(last=Max("number"))["last"] or 0) + 1
    proposal.opens_at = proposal.due_at = weeks.next_week(club, locked.now)
    proposal.save()
    locked.changed = True
    if procedure_of(club.pk).is_quick:
        open_vote(locked, proposal)
        return
    news = f"{proposal.author.name} has made proposal {proposal.number}, “{proposal.title}”."
    others = [member for member in locked.members() if member != proposal.author]
    announce(locked, proposal, others, "is made", f"{news} It is voted on next week.\n\n{in_words(proposal)}")


def open_vote(locked: LockedClub, proposal: Proposal) -> None:
    """Freeze its text, with the old values as they now are, and call for votes."""
    try:
        proposal.wording = msgspec.to_builtins(Plan(locked.club, read_changes(proposal.changes)).lines)
    except Refused as refusal:
        decide(locked, proposal, Proposal.Status.LAPSED, str(refusal))
        return
    proposal.procedure = own_house(locked.club.pk)
    procedure = Procedure.of(proposal.procedure)
    closes_at = (
        round_up(locked.now + VOTING_TIMES[procedure.voting_time])
        if procedure.is_quick
        else weeks.end_of_voting(locked.club, locked.now)
    )
    proposal.ballot = Ballot.objects.create(
        question=Ballot.Question.PROPOSAL,
        rule=Ballot.Rule.CLUB,
        text=proposal.title,
        opened_at=locked.now,
        counted_at=locked.now,
        closes_at=closes_at,
    )
    proposal.status, proposal.opens_at = Proposal.Status.VOTING, locked.now
    schedule(proposal)
    locked.changed = True
    story = f"{proposal.author.name} proposes “{proposal.title}”.\n\n{in_words(proposal)}"
    is_at_the_page = proposal.created_at == locked.now
    voters = [member for member in locked.members() if not (is_at_the_page and member == proposal.author)]
    call_for_votes(locked, proposal, voters, "vote on", f"{story}\n\n{proposal.comment}".rstrip())
    _post_with_close(locked, proposal, f"Voting is open on proposal {proposal.number}. {story}")


def schedule(proposal: Proposal) -> None:
    """Save a proposal that is being voted on. It is next due for its reminder, or else for its close."""
    proposal.due_at = proposal.open_ballot.closes_at if proposal.is_reminded else _reminder_time(proposal)
    proposal.save()


def _reminder_time(proposal: Proposal) -> datetime:
    ballot = proposal.open_ballot
    return ballot.closes_at - min((ballot.closes_at - ballot.opened_at) / 4, DAY)


def yet_to_vote(locked: LockedClub, proposal: Proposal) -> list[Member]:
    voted = proposal.open_ballot.votes.values("member")
    return list(locked.club.members.active().exclude(pk__in=voted).select_related("user"))


def remind_if_due(locked: LockedClub, proposal: Proposal) -> None:
    is_due = (
        not proposal.is_reminded and _reminder_time(proposal) <= locked.now < proposal.open_ballot.closes_at
    )
    proposal.is_reminded |= is_due
    schedule(proposal)
    if not is_due:
        return
    story = f"You have not voted on “{proposal.title}”.\n\n{in_words(proposal)}"
    call_for_votes(locked, proposal, yet_to_vote(locked, proposal), "a reminder to vote on", story)
    _post_with_close(
        locked, proposal, f"A last call for votes on proposal {proposal.number}, “{proposal.title}”."
    )


def tell_of_new_close(locked: LockedClub, proposal: Proposal) -> None:
    proposal.is_reminded = locked.changed = True
    schedule(proposal)
    story = f"The site was down for a while, so there is more time to vote on “{proposal.title}”."
    call_for_votes(locked, proposal, locked.members(), "more time for", story)
    _post_with_close(locked, proposal, story)


def call_for_votes(
    locked: LockedClub, proposal: Proposal, voters: list[Member], what: str, story: str
) -> None:
    needs, closes_at = Procedure.of(proposal.procedure).needs, proposal.open_ballot.closes_at
    for member in voters:
        locked.notify(
            [member.user],
            Notice.Kind.BALLOT,
            f"{what} proposal {proposal.number}",
            f"{story}\n\n{needs} Vote by {spell_out(closes_at, member.user.zone)}.",
            proposal.get_absolute_url(),
            reply_key=reply_key(member, proposal),
        )


def reply_key(member: Member, proposal: Proposal) -> str:
    return replies.key_for(REPLY_KIND, member.pk, proposal.number)


def decide(locked: LockedClub, proposal: Proposal, status: Proposal.Status, result: str) -> None:
    """Give a proposal its last status, and report it."""
    proposal.status, proposal.result = status, result
    proposal.decided_at, proposal.due_at = locked.now, None
    proposal.save()
    locked.changed = True
    has = "has lapsed" if status == Proposal.Status.LAPSED else f"is {status}"
    parts = [f"Proposal {proposal.number}, “{proposal.title}”, {has}. {result}".rstrip(), in_words(proposal)]
    if proposal.kudos:
        verb = "gains" if proposal.kudos > 0 else "loses"
        parts.append(f"{proposal.author.name} {verb} {abs(proposal.kudos)} Kudos.")
    announce(locked, proposal, locked.members(), has, "\n\n".join(parts))


def announce(locked: LockedClub, proposal: Proposal, members: list[Member], what: str, story: str) -> None:
    path, people = proposal.get_absolute_url(), (member.user for member in members)
    locked.notify(people, Notice.Kind.CLUB, f"proposal {proposal.number} {what}", story, path)
    locked.post(story, path)


def _post_with_close(locked: LockedClub, proposal: Proposal, story: str) -> None:
    closes = spell_out(proposal.open_ballot.closes_at, locked.club.zone)
    locked.post(f"{story}\n\nVote by {closes}.", proposal.get_absolute_url())
