"""Proposals as their readers see them. Until the close, a reader is given no vote but their own."""

from collections.abc import Iterable
from datetime import datetime

import msgspec
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from msgspec import Struct

from games.models import Ballot, Member, Proposal, Vote
from games.rulesets.changes import Line
from games.rulesets.procedure import Procedure
from nomicweb.players.models import User


class ProposalSummary(Struct, frozen=True, kw_only=True):
    club_id: int
    number: int
    title: str
    comment: str
    author: str
    lines: list[Line]
    new_games_only: bool
    status: str
    needs: str
    opens_at: datetime
    closes_at: datetime | None
    decided_at: datetime | None
    votes_cast: int
    own_vote: str | None
    votes: dict[str, list[str]] | None
    """Who voted each way. None until the close."""
    result: str
    kudos: int


class CommentSummary(Struct, frozen=True, kw_only=True):
    id: int
    author: str
    text: str
    is_hidden: bool
    created_at: datetime


def summaries(rows: Iterable[Proposal], reader: Member | None) -> list[ProposalSummary]:
    rows = list(rows)
    votes = Prefetch("ballot__votes", Vote.objects.select_related("member__user"))
    prefetch_related_objects(rows, "author__user", votes)
    return [_summary(row, reader) for row in rows]


def _summary(row: Proposal, reader: Member | None) -> ProposalSummary:
    votes = [(vote.member, vote.choice) for vote in row.ballot.votes.all()] if row.ballot else []
    by_choice = {way: [who.name for who, cast in votes if who and cast == way] for way in Vote.Choice.values}
    return ProposalSummary(
        club_id=row.club_id,
        number=row.number,
        title=row.title,
        comment=row.comment,
        author=row.author.name,
        lines=lines_of(row),
        new_games_only=row.new_games_only,
        status=row.status,
        needs=Procedure.of(row.procedure).needs if row.ballot else "",
        opens_at=row.opens_at,
        closes_at=row.ballot.closes_at if row.ballot else None,
        decided_at=row.decided_at,
        votes_cast=len(votes),
        own_vote=next((cast for who, cast in votes if who == reader), None),
        votes=by_choice if row.ballot and row.ballot.status != Ballot.Status.OPEN else None,
        result=row.result,
        kudos=row.kudos,
    )


def lines_of(proposal: Proposal) -> list[Line]:
    return with_names(msgspec.convert(proposal.wording, list[Line]))


def with_names(lines: list[Line]) -> list[Line]:
    members = Member.objects.select_related("user").in_bulk([line.member for line in lines if line.member])
    return [
        msgspec.structs.replace(line, text=f"{members[line.member].name} {line.text}")
        if line.member
        else line
        for line in lines
    ]


def in_words(proposal: Proposal) -> str:
    """Its changes, for a notice."""
    lines = [str(line) for line in lines_of(proposal)]
    return "\n".join([*lines, "It is for new games only."] if proposal.new_games_only else lines)


def discussion(proposal: Proposal) -> list[CommentSummary]:
    """For members only."""
    return [
        CommentSummary(
            id=row.pk,
            author=row.author.name,
            text="" if row.is_hidden else row.text,
            is_hidden=row.is_hidden,
            created_at=row.created_at,
        )
        for row in proposal.comments.select_related("author__user")
    ]


def awaiting_vote(user: User) -> QuerySet[Proposal]:
    """In all their clubs."""
    clubs = Member.objects.current().filter(user=user).values("club")
    voted = Vote.objects.filter(member__user=user, ballot__status=Ballot.Status.OPEN).values("ballot")
    return Proposal.objects.filter(club__in=clubs, status=Proposal.Status.VOTING).exclude(ballot__in=voted)
