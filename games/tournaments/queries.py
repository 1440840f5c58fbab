"""How a tournament stands, from its games' results."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from msgspec import Struct

from games.engine.chance import Chance, commitment
from games.engine.registry import info_for
from games.models import Game, Match, Result, Tournament
from games.results.queries import Record, tally
from games.results.rating import PLACES
from games.schedule import in_words

Outcome = Result.Outcome


class MatchSummary(Struct, frozen=True, kw_only=True):
    id: int
    round: int
    first: str
    second: str | None
    games: list[int]
    is_over: bool
    """Whether its games so far have all ended. A knockout's may still need its replay."""
    winner: str | None
    how: str = ""


class TournamentSummary(Struct, frozen=True, kw_only=True):
    id: int
    title: str
    game: str
    format: str
    size: int
    pace: str
    round: int
    seed_hash: str
    seed: str
    finished_at: datetime | None


def summary(row: Tournament) -> TournamentSummary:
    return TournamentSummary(
        id=row.pk,
        title=row.title,
        game=info_for(row.kind).title,
        format=row.format,
        size=row.size,
        pace=in_words(row.turn_length),
        round=row.round,
        seed_hash=commitment(row.seed),
        seed=row.seed if row.finished_at else "",
        finished_at=row.finished_at,
    )


def latest(rows: QuerySet[Tournament], most: int = 50) -> list[TournamentSummary]:
    return [summary(row) for row in rows.order_by("-id")[:most]]


def matches_of(tournament: Tournament) -> list[MatchSummary]:
    games = Prefetch("games", Game.objects.only("finished_at", "results_due").order_by("pk"))
    rows = tournament.matches.select_related("first", "second", "winner")
    return [_match(tournament, row) for row in rows.prefetch_related(games, "games__results__occupant")]


def _match(tournament: Tournament, row: Match) -> MatchSummary:
    games = list(row.games.all())
    is_over = all(game.finished_at and not game.results_due for game in games)
    winner, how = _ahead(row, games[-1]) if games and is_over else None, ""
    if not games:
        how = "walkover" if row.second else "bye"
    elif is_over and not winner:
        how = "drawn"
        if len(games) > 1:
            names = [row.first.name, str(row.second)]
            winner, how = Chance(tournament.seed).choice(f"lot/{row.round}/{names[0]}", names), "by lot"
    return MatchSummary(
        id=row.pk,
        round=row.round,
        first=row.first.name,
        second=row.second.name if row.second else None,
        games=[game.pk for game in games],
        is_over=is_over or row.winner is not None,
        winner=row.winner.name if row.winner else winner,
        how=how,
    )


def _ahead(row: Match, game: Game) -> str | None:
    """An entrant who left their seat has lost, whatever became of the game."""
    places = {
        result.occupant.user_id: PLACES[Outcome.LEFT]
        if result.occupant.left_at
        else PLACES.get(result.outcome, 0)
        for result in game.results.all()
    }
    assert row.second is not None
    first, second = (places.get(each.user_id, PLACES[Outcome.LEFT]) for each in (row.first, row.second))
    return None if first == second else row.first.name if first < second else row.second.name


def table_of(matches: list[MatchSummary]) -> list[Record]:
    return tally(pair for match in matches for pair in outcomes(match))


def outcomes(match: MatchSummary) -> Iterator[tuple[str, str]]:
    if match.is_over and match.second:
        for name in (match.first, match.second):
            yield (
                name,
                Outcome.WON if name == match.winner else Outcome.LOST if match.winner else Outcome.DREW,
            )


def winners_of(tournament: Tournament, matches: list[MatchSummary]) -> list[str]:
    """Of one that is over. Those level at the top of a league share it."""
    if tournament.is_knockout:
        standing = [match.winner for match in matches if match.round == tournament.round and match.winner]
        gone = set(tournament.entrants.filter(has_withdrawn=True).values_list("name", flat=True))
        return standing if len(standing) == 1 else [name for name in standing if name not in gone]
    table = table_of(matches)
    return [record.name for record in table if record.points == table[0].points]
