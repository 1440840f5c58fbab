"""The rules in force at any moment, and the `house` that they make."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from django.db.models import Max, Q, QuerySet, prefetch_related_objects
from msgspec import Struct

from games.engine.errors import SetupError
from games.engine.house import Amendable, House, Rule
from games.engine.registry import GAMES, amendable, info_for
from games.models import Club, Game, RuleChange
from games.rulesets.changes import CLUB, WORDS
from games.rulesets.procedure import PROCEDURE, Procedure


def in_force(club_id: int, at: datetime | None = None) -> list[RuleChange]:
    """The latest change to each rule that then stood, in the order in which they were made."""
    changes = RuleChange.objects.filter(club=club_id)
    return _standing(changes.filter(at__lte=at) if at else changes)


def _standing(changes: QuerySet[RuleChange]) -> list[RuleChange]:
    latest = changes.order_by().values("number").annotate(last=Max("pk")).values("last")
    return list(RuleChange.objects.filter(pk__in=latest, is_repeal=False))


def own_house(club_id: int) -> House:
    """The club's own rules, where they differ from the defaults."""
    rows = _standing(RuleChange.objects.filter(club=club_id, game=CLUB))
    return PROCEDURE.house_of(enforced(rows, CLUB))


def procedure_of(club_id: int) -> Procedure:
    return Procedure.of(own_house(club_id))


def rules_for(game: Game) -> tuple[int, House]:
    """The club's `rules_edition`, and the game's house. A change between the two reads is not missed."""
    edition = Club.objects.filter(pk=game.club_id or 0).values_list("rules_edition", flat=True).get()
    return edition, house_for(game)


def house_for(game: Game) -> House:
    """What its club's rules make of a game. It misses the changes for new games made since its start."""
    changes = RuleChange.objects.filter(club=game.club_id, game=game.kind)
    if game.started_at:
        changes = changes.filter(Q(new_games_only=False) | Q(at__lte=game.started_at))
    return fitting_house(game.amendable(), enforced(_standing(changes), game.kind))


def fitting_house(offered: Amendable, rules: list[Rule]) -> House:
    """A rule is left out at a table that it does not fit, such as one whose network has no such station."""
    with suppress(SetupError):
        return offered.house_of(rules)
    kept: list[Rule] = []
    for rule in rules:
        with suppress(SetupError):
            offered.house_of([*kept, rule])
            kept.append(rule)
    return offered.house_of(kept)


def enforced(rows: Iterable[RuleChange], game: str) -> list[Rule]:
    """Those of the rules that the engine or the site enforces for that kind of game."""
    return [row.rule for row in rows if row.game == game and row.rule["kind"] != WORDS]


def amendable_in(game: str) -> Amendable:
    return PROCEDURE if game == CLUB else amendable(game)


def amendable_games() -> list[str]:
    return [slug for slug in GAMES.automatic if amendable(slug)]


def title_of(game: str) -> str:
    return "The club" if game == CLUB else info_for(game).title


class RuleSummary(Struct, frozen=True, kw_only=True):
    """A rule as one change left it."""

    number: int
    game: str
    heading: str
    rule: Rule
    text: str
    standard: str
    """The value that a setting has without it, if that is another."""
    is_repeal: bool
    new_games_only: bool
    proposal: int | None
    at: datetime


def summaries(rows: Iterable[RuleChange]) -> list[RuleSummary]:
    rows = list(rows)
    prefetch_related_objects(rows, "proposal")
    return [
        RuleSummary(
            number=row.number,
            game=row.game,
            heading=title_of(row.game),
            rule=row.rule,
            text=row.text,
            standard=standard_value(row),
            is_repeal=row.is_repeal,
            new_games_only=row.new_games_only,
            proposal=row.proposal.number if row.proposal else None,
            at=row.at,
        )
        for row in rows
    ]


def standard_value(row: RuleChange) -> str:
    """Empty if the site no longer has the game, or the setting."""
    with suppress(SetupError):
        if row.rule["kind"] == "setting":
            return amendable_in(row.game).say(row.rule).was
    return ""
