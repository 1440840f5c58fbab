"""What may be proposed, and ballots as their table sees them."""

from datetime import datetime

from django.db.models import Prefetch, QuerySet
from msgspec import Struct

from games.core.published import PublicGame
from games.models import Ballot, Game, Vote

Question, Rule = Ballot.Question, Ballot.Rule


class Proposal(Struct, frozen=True):
    question: str
    text: str
    rule: str
    subject: str = ""


class BallotSummary(Struct, frozen=True, kw_only=True):
    id: int
    question: str
    subject: str
    text: str
    rule: str
    rule_in_words: str
    status: str
    proposer: str | None
    closes_at: datetime
    yes: list[str]
    no: list[str]
    awaited: list[str]


def proposals(game: PublicGame, player: str) -> list[Proposal]:
    """What that player could put to the table now. What could change the result needs everyone."""
    if not game.run_by_players or game.turn is None:
        return []
    if game.status == Game.Status.PAUSED:
        found = [Proposal(Question.RESUME, "Resume the game", Rule.HALF)]
    else:
        found = [
            Proposal(Question.MORE_TIME, f"Give turn {game.turn.number} more time", Rule.MAJORITY),
            Proposal(Question.PAUSE, "Pause the game", Rule.MAJORITY),
        ]
    if game.turns_played and not game.info.simultaneous:
        found.append(Proposal(Question.TAKE_BACK, f"Take back {player}’s last turn", Rule.EVERYONE, player))
    found += [
        Proposal(Question.REPLACE, f"Give {seat.name}’s seat to a computer", Rule.MAJORITY, seat.name)
        for seat in game.seats
        if seat.on_offer and seat.name != player
    ]
    return [*found, Proposal(Question.DRAW, "End the game as drawn", Rule.EVERYONE)]


def present_votes() -> QuerySet[Vote]:
    """A voter who has left the game no longer counts."""
    return Vote.objects.filter(voter__left_at=None)


def summaries(ballots: QuerySet[Ballot]) -> list[BallotSummary]:
    votes = Prefetch("votes", present_votes().select_related("voter__seat"))
    return [
        BallotSummary(
            id=ballot.pk,
            question=ballot.question,
            subject=ballot.subject,
            text=ballot.text,
            rule=ballot.rule,
            rule_in_words=ballot.get_rule_display(),
            status=ballot.status,
            proposer=ballot.proposer.seat.name if ballot.proposer else None,
            closes_at=ballot.closes_at,
            yes=_voters(ballot, True),
            no=_voters(ballot, False),
            awaited=_voters(ballot, None),
        )
        for ballot in ballots.select_related("proposer__seat").prefetch_related(votes)
    ]


def _voters(ballot: Ballot, is_yes: bool | None) -> list[str]:
    return [vote.voter.seat.name for vote in ballot.votes.all() if vote.voter and vote.is_yes is is_yes]
