"""Clubs: reading them, proposing, voting and raising a Point of Order."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from msgspec import structs
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import AwareDatetime

from games.api import club_schemas as schemas
from games.api.access import PersonalToken, anyone
from games.api.schemas import Paging
from games.clubs import queries as clubs
from games.core.permissions import may_read_club
from games.models import Club, Proposal, Vote
from games.points_of_order import actions as point_actions
from games.points_of_order import queries as points
from games.proposals import actions
from games.proposals import queries as proposals
from games.rulesets import queries as rulesets
from games.rulesets.changes import read_changes
from nomicweb.ops import limits
from nomicweb.players.views import account_of

router = Router(auth=anyone)


@router.get("/clubs", response=schemas.Clubs)
def list_clubs(request: HttpRequest, page: Query[Paging]) -> dict[str, Any]:
    """The listed clubs, and with a token your unlisted ones too. Newest first."""
    rows = clubs.open_to_all()
    if request.user.is_authenticated:
        rows |= clubs.clubs_of(account_of(request))
    return {"count": rows.count(), "items": clubs.summaries(page.cut(rows))}


@router.get("/clubs/{int:club_id}", response=schemas.WholeClub)
def read_club(request: HttpRequest, club_id: int) -> dict[str, Any]:
    """With its members, by Kudos."""
    club = _readable(request, club_id)
    games = list(club.games.order_by("-pk").values_list("pk", flat=True)[:100])
    return structs.asdict(clubs.summary(club)) | {
        "members": clubs.members(club, club.members.current()),
        "games": games,
    }


@router.get("/clubs/{int:club_id}/rules", response=schemas.Rules)
def list_club_rules(request: HttpRequest, club_id: int, at: AwareDatetime | None = None) -> dict[str, Any]:
    """All the rules in force, now or `at` a past time."""
    club, now = _readable(request, club_id), timezone.now()
    rows = rulesets.in_force(club.pk, min(at or now, now)) if (at or now) >= club.created_at else []
    return {"count": len(rows), "items": rulesets.summaries(sorted(rows, key=lambda row: row.number))}


@router.get("/clubs/{int:club_id}/proposals", response=schemas.Proposals)
def list_proposals(request: HttpRequest, club_id: int, page: Query[Paging]) -> dict[str, Any]:
    """Newest first. Until a vote closes you are shown only your own."""
    club = _readable(request, club_id)
    items = proposals.summaries(page.cut(club.proposals.reverse()), clubs.membership(club, request.user.pk))
    return {"count": club.proposals.count(), "items": items}


@router.post("/clubs/{int:club_id}/proposals", response={201: schemas.Proposal}, auth=PersonalToken())
def make_proposal(
    request: HttpRequest, club_id: int, new: schemas.NewProposal
) -> Status[proposals.ProposalSummary]:
    """At the quick pace its vote opens at once."""
    club = _readable(request, club_id)
    limits.PROPOSALS.spend(request)
    draft = actions.Draft(read_changes(new.changes), new.title, new.comment, new.new_games_only)
    return Status(201, _summary(request, actions.propose(club.pk, account_of(request), draft)))


@router.post(
    "/clubs/{int:club_id}/proposals/{int:number}/vote", response=schemas.Proposal, auth=PersonalToken()
)
def vote_on_proposal(
    request: HttpRequest, club_id: int, number: int, new: schemas.NewClubVote
) -> proposals.ProposalSummary:
    """You can change it until the close."""
    club = _readable(request, club_id)
    limits.VOTES.spend(request)
    return _summary(request, actions.vote(club.pk, account_of(request), number, Vote.Choice(new.vote)))


@router.get("/clubs/{int:club_id}/points", response=schemas.Points)
def list_points(request: HttpRequest, club_id: int, page: Query[Paging]) -> dict[str, Any]:
    """Points of Order with their answers, newest first."""
    rows = _readable(request, club_id).points.reverse()
    return {"count": rows.count(), "items": points.summaries(page.cut(rows))}


@router.post("/clubs/{int:club_id}/points", response={201: schemas.Point}, auth=PersonalToken())
def raise_point(request: HttpRequest, club_id: int, new: schemas.NewPoint) -> Status[points.PointSummary]:
    """The Speaker is told."""
    club = _readable(request, club_id)
    limits.MESSAGES.spend(request)
    point = point_actions.raise_point(club.pk, account_of(request), new.text, new.game)
    return Status(201, points.summaries([point])[0])


def _readable(request: HttpRequest, club_id: int) -> Club:
    club = Club.objects.filter(pk=club_id).first()
    if club is None or not may_read_club(request.user, club, request.GET.get("invitation", "")):
        raise HttpError(404, "There is no such club.")
    return club


def _summary(request: HttpRequest, proposal: Proposal) -> proposals.ProposalSummary:
    return proposals.summaries([proposal], clubs.membership(proposal.club, request.user.pk))[0]
