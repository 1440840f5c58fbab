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
LAST = PLACES[Outcome.LEFT]


class MatchSummary(Struct, frozen=True, kw_only=True):
    id: int
    round: int
    first: str
    second: str | None
    games: list[int]
    is_over: bool
    """Whether its games so far have all ended. A knockout's may still need its replay."""
    awaits_results: bool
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
    places = [_places(row, game) for game in games] if is_over else []
    ahead = (row.first if first < second else row.second for first, second in places if first != second)
    winner, how = next(map(str, ahead), None), ""
    if not games:
        how = "walkover" if row.second else "bye"
    elif places == [(LAST, LAST)] and not tournament.is_knockout:
        how = "forfeited"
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
        awaits_results=any(game.results_due for game in games),
        winner=row.winner.name if row.winner else winner,
        how=how,
    )


def _places(row: Match, game: Game) -> tuple[int, int]:
    """Of its two entrants. One who deserted their seat comes last, whatever became of the game."""
    assert row.second is not None
    places = {
        result.occupant.user_id: PLACES.get(result.outcome, 0)
        for result in game.results.all()
        if not result.occupant.has_deserted(has_won=result.outcome == Outcome.WON)
    }
    return places.get(row.first.user_id, LAST), places.get(row.second.user_id, LAST)


def table_of(matches: list[MatchSummary]) -> list[Record]:
    return tally(pair for match in matches for pair in outcomes(match))


def outcomes(match: MatchSummary) -> Iterator[tuple[str, str]]:
    if match.is_over and match.second:
        otherwise = Outcome.DREW if match.how == "drawn" else Outcome.LOST
        for name in (match.first, match.second):
            yield name, Outcome.WON if name == match.winner else otherwise


def winners_of(tournament: Tournament, matches: list[MatchSummary]) -> list[str]:
    """Of one that is over. Those level at the top of a league share it."""
    if tournament.is_knockout:
        standing = [match.winner for match in matches if match.round == tournament.round and match.winner]
        gone = set(tournament.entrants.filter(has_withdrawn=True).values_list("name", flat=True))
        return standing if len(standing) == 1 else [name for name in standing if name not in gone]
    table = table_of(matches)
    return [record.name for record in table if record.points == table[0].points > 0]
