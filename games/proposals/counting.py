"""Counting a proposal's ballot, enacting what is adopted, and noticing who has fallen silent."""

from collections import Counter

from django.db import transaction
from django.db.models import F

from games.clubs.steps import appoint_speaker, remove_member
from games.core.club_locking import LockedClub
from games.core.errors import Busy, Refused
from games.models import Ballot, Member, Proposal, RuleChange, Vote
from games.points_of_order.steps import make_award
from games.proposals import weeks
from games.proposals.steps import decide
from games.rulesets.changes import CLUB, read_changes
from games.rulesets.plan import Plan
from games.rulesets.procedure import Procedure
from games.rulesets.queries import procedure_of
from nomicweb.notices.models import Notice

Status = Proposal.Status
BALLOT_STATUSES = {
    Status.ADOPTED: Ballot.Status.PASSED,
    Status.REJECTED: Ballot.Status.FAILED,
    Status.LAPSED: Ballot.Status.LAPSED,
}


def count_together(locked: LockedClub, proposals: list[Proposal]) -> None:
    """In order of number. All are counted before any takes effect, so that an expulsion changes no count."""
    counts = [_count(locked, proposal) for proposal in proposals]
    for proposal, (figures, failure) in zip(proposals, counts, strict=True):
        status, reason = (Status.REJECTED, failure) if failure else _enact(locked, proposal)
        ballot = proposal.open_ballot
        ballot.status, ballot.counted_at = BALLOT_STATUSES[status], locked.now
        ballot.save()
        decide(locked, proposal, status, f"{figures} {reason}".rstrip())


def _count(locked: LockedClub, proposal: Proposal) -> tuple[str, str]:
    """Award the Kudos. Gives the figures, and why they do not adopt it."""
    procedure, votes = Procedure.of(proposal.procedure), list(proposal.open_ballot.votes.all())
    Ballot.objects.filter(pk=proposal.open_ballot.pk).update(
        status=Ballot.Status.FAILED
    )  # Its votes now stay.
    tally = Counter(vote.choice for vote in votes)
    yes, no, passes = (tally[choice] for choice in Vote.Choice)
    others_for = sum(bool(vote.is_yes) for vote in votes if vote.member_id != proposal.author_id)
    proposal.kudos = others_for * procedure.kudos_for - no * procedure.kudos_against
    Member.objects.filter(pk=proposal.author_id).update(kudos=F("kudos") + proposal.kudos)
    failure = procedure.failure(yes, no, passes, locked.club.members.active().count())
    return f"{yes} FOR, {no} AGAINST, {passes} PASS.", failure


def _enact(locked: LockedClub, proposal: Proposal) -> tuple[Proposal.Status, str]:
    try:
        with transaction.atomic():
            plan = Plan(locked.club, read_changes(proposal.changes))
            for award in plan.awards:
                make_award(
                    award, f"The members have upheld the Speaker’s answer, by proposal {proposal.number}."
                )
    except Busy:
        raise  # Nothing of the count is kept, and it is tried again in a moment.
    except Refused as refusal:
        return Status.LAPSED, f"It had the votes, but no longer makes sense. {refusal}"
    for row in plan.rule_changes:
        row.proposal, row.at = proposal, locked.now
        row.new_games_only = proposal.new_games_only and row.game != CLUB
    RuleChange.objects.bulk_create(plan.rule_changes)
    if plan.speaker:
        appoint_speaker(locked, plan.speaker)
    for member in plan.expelled:
        remove_member(locked, member, Member.Status.REMOVED)
    if all(row.game == CLUB for row in plan.rule_changes):
        return Status.ADOPTED, ""
    locked.club.rules_edition += 1
    reach = "" if proposal.new_games_only else "Games in play take it up at the start of their next round."
    return Status.ADOPTED, reach


def mark_inactive(locked: LockedClub) -> None:
    """Only whole weeks count, in which a vote opened and the member neither voted nor proposed."""
    club, most = locked.club, procedure_of(locked.club.pk).silent_weeks
    before, voted_on = weeks.week_of(club, locked.now), club.proposals.exclude(ballot=None)
    for _ in range(most):
        latest = voted_on.filter(opens_at__lt=before).order_by("-opens_at").first()
        if latest is None:
            return
        before = weeks.week_of(club, latest.opens_at)
    silent = list(club.members.active().filter(acted_at__lt=before).select_related("user"))
    Member.objects.filter(pk__in=[member.pk for member in silent]).update(status=Member.Status.INACTIVE)
    locked.changed |= bool(silent)
    locked.notify(
        (member.user for member in silent),
        Notice.Kind.CLUB,
        "you are Inactive",
        "You have not voted or proposed lately, so you count for no quorum. Doing either ends that.",
    )
