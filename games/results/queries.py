"""Tables, histories and head-to-head records. A result names an account only if its game shows it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from games.engine.registry import info_for
from games.models import Club, Occupant, Rating, Result
from games.results import rating
from games.results.seasons import Season
from nomicweb.players.models import User

Outcome = Result.Outcome
POINTS: dict[str, int] = {Outcome.WON: 2, Outcome.DREW: 1}


class Rated(Struct, frozen=True):
    username: str
    kind: str
    title: str
    value: int
    games: int


class Change(Struct, frozen=True):
    game_id: int
    title: str
    at: datetime
    outcome: str
    value: int
    by: int


class Record(Struct, frozen=True):
    """One line of a table. For a head-to-head record, the figures are the player's against `name`."""

    name: str
    won: int
    drew: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drew + self.lost

    @property
    def points(self) -> int:
        return self.won * POINTS[Outcome.WON] + self.drew * POINTS[Outcome.DREW]


def best_at(kind: str, start: int, most: int) -> list[Rated]:
    rows = Rating.objects.filter(kind=kind, user__is_active=True).order_by("-value", "id")
    return _rated(rows[start : start + most])


def ratings_of(user: User) -> list[Rated]:
    return _rated(user.ratings.order_by("-games", "kind"))


def _rated(rows: QuerySet[Rating]) -> list[Rated]:
    figures = rows.values_list("user__username", "kind", "value", "games")
    return [Rated(name, kind, info_for(kind).title, value, games) for name, kind, value, games in figures]


def history(user: User, kind: str) -> list[Change]:
    """Newest first."""
    rows = _rated_results(user, kind).exclude(mu=None).order_by("finished_at", "game")
    changes, was = [], rating.shown(*rating.NEWCOMER)
    for game_id, title, at, outcome, mu, sigma in rows.values_list(
        "game", "game__title", "finished_at", "outcome", "mu", "sigma"
    ):
        value = rating.shown(mu or 0, sigma or 0)
        changes.append(Change(game_id, title, at, Outcome(outcome).label, value, value - was))
        was = value
    return changes[::-1]


def head_to_head(user: User, kind: str) -> list[Record]:
    """Against each opponent in rated games: finishing ahead, level or behind. The most often met is first."""
    own = _rated_results(user, kind)
    places = {
        game: (side, rating.PLACES[how]) for game, side, how in own.values_list("game", "side", "outcome")
    }
    others = Result.objects.filter(game__in=own.values("game"), is_rated=True, user__is_active=True)
    meetings = []
    for game, name, side, outcome in others.values_list("game", "user__username", "side", "outcome"):
        if game in places and side != places[game][0]:
            lead = rating.PLACES[outcome] - places[game][1]
            meetings.append((name, Outcome.WON if lead > 0 else Outcome.LOST if lead else Outcome.DREW))
    return sorted(tally(meetings), key=lambda record: -record.played)


def _rated_results(user: User, kind: str) -> QuerySet[Result]:
    return user.results.filter(kind=kind, is_rated=True)


def club_table(club: Club, season: Season) -> list[Record]:
    """Every game that ended in the season counts, whatever its rules, if two or more people were in it."""
    results = Result.objects.filter(
        game__club=club, finished_at__gte=season.start, finished_at__lt=season.next.start
    )
    rows = list(
        results.filter(counts=True).exclude(occupant__kind=Occupant.Kind.COMPUTER).select_related("user")
    )
    people = Counter(row.game_id for row in rows)
    return tally(
        (row.user.username, row.outcome)
        for row in rows
        if people[row.game_id] > 1 and row.user and row.user.is_active
    )


def tally(outcomes: Iterable[tuple[str, str]]) -> list[Record]:
    """From pairs of a name and an outcome. The most points come first, and then the fewest games."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, outcome in outcomes:
        counts[name][outcome] += 1
    records = [
        Record(name, each[Outcome.WON], each[Outcome.DREW], each[Outcome.LOST] + each[Outcome.LEFT])
        for name, each in counts.items()
    ]
    return sorted(records, key=lambda record: (-record.points, record.played, record.name))
