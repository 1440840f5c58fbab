"""The weekly zine's issues, and what is in each. A week runs from Monday to Sunday in UTC."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from django.core.cache import caches
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from games.core import published
from games.core.published import PublicGame, PublishedPress, Report
from games.models import Game, Press, Turn
from games.models.press import PressQuerySet
from games.schedule import WEEK

GAMES_TO_A_PART = 20
PART_BYTES = 400_000
"""The most that a part of an issue, or a feed, is reckoned to come to."""
HEADING_BYTES = 4_000
PRESS_BYTES = Length("html") + 500
# A generous reckoning from what is stored, since players' and GMs' words grow when they are escaped.
REPORT_BYTES = (
    3 * Length(Cast("rulings", TextField())) + Length(Cast("events", TextField())) + 25 * Length("note") + 500
)


@dataclass(frozen=True)
class Issue:
    number: int
    monday: date

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)

    @property
    def start(self) -> datetime:
        return datetime.combine(self.monday, time(), UTC)

    @property
    def end(self) -> datetime:
        return self.start + WEEK

    def holds(self, field: str) -> Q:
        return Q(**{f"{field}__gte": self.start, f"{field}__lt": self.end})

    @property
    def turns(self) -> QuerySet[Turn]:
        return Turn.objects.published().filter(self.holds("published_at"))

    @property
    def statements(self) -> PressQuerySet:
        return Press.objects.filter(self.holds("published_at"), turn_number=None)


@dataclass
class Contents:
    """What one part of an issue has of one game."""

    turns: list[int] = field(default_factory=list)
    press_ids: list[int] = field(default_factory=list)
    is_continued: bool = False
    """Whether it began in the part before."""


Part = dict[int, Contents]
"""By the game's id."""


@dataclass(frozen=True)
class Section:
    """One game's week, which has no reports if the GM ended the game or only press is left to print."""

    game: PublicGame
    reports: list[Report]
    letters: list[PublishedPress]
    statements: list[PublishedPress]
    ended: bool
    is_continued: bool

    @property
    def turns(self) -> list[Report]:
        return [report for report in self.reports if report.number]

    @property
    def is_last(self) -> bool:
        """Whether nothing has been played since."""
        return not self.reports or self.reports[-1].number == self.game.turns_played


def issues() -> list[Issue]:
    """From the week of the site's first game to this one."""
    now = timezone.now()
    founded = Game.objects.listed().order_by("id").values_list("created_at", flat=True).first() or now
    first_day = min(founded, now).date()
    first = first_day - timedelta(days=first_day.weekday())
    return [Issue(week + 1, first + week * WEEK) for week in range((now.date() - first) // WEEK + 1)]


def parts_of(issue: Issue) -> list[Part]:
    """Dividing an issue reads every report of its week, so a long one's parts are kept for a minute."""
    cache, key = caches["template_fragments"], f"zine:{issue.monday}"
    parts: list[Part] | None = cache.get(key)
    if parts is None:
        parts = _divide(_items(issue))
        if len(parts) > 1:
            cache.set(key, parts, 60)
    return parts


def sections_of(issue: Issue, part: Part) -> list[Section]:
    rows = list(published.listed().filter(pk__in=part).order_by("id"))
    turns: dict[int, list[Turn]] = defaultdict(list)
    wanted = Q(pk=None)
    for game_id, contents in part.items():
        wanted |= Q(game=game_id, number__in=contents.turns)
    for turn in Turn.objects.published().filter(wanted).order_by("number"):
        turns[turn.game_id].append(turn)
    press = published.published_press(
        Press.objects.filter(pk__in=[pk for c in part.values() for pk in c.press_ids])
    )
    return [
        Section(
            game,
            published.reports(row, turns[game.id], press=()),
            letters=[each for each in press if each.game_id == game.id and each.turn is not None],
            statements=[each for each in press if each.game_id == game.id and each.turn is None],
            ended=game.finished_at is not None and game.finished_at < issue.end,
            is_continued=part[game.id].is_continued,
        )
        for row, game in zip(rows, published.games(rows), strict=True)
    ]


def _items(issue: Issue) -> dict[int, list[tuple[str, int, int]]]:
    """For each game with news, each report and piece of press in order: its kind, number or id, and size."""
    listed = Game.objects.listed()
    ended = listed.filter(issue.holds("finished_at"), status=Game.Status.FINISHED)
    items: dict[int, list[tuple[str, int, int]]] = defaultdict(
        list, {pk: [] for pk in ended.values_list("pk", flat=True)}
    )
    turns = issue.turns.filter(game__is_practice=False, game__is_unlisted=False)
    for game_id, number, size in turns.order_by("number").values_list("game", "number", REPORT_BYTES):
        items[game_id].append(("turn", number, size))
    in_reports = Press.objects.filter(
        Exists(turns.filter(game=OuterRef("game"), number=OuterRef("turn_number"))),
        game__in=turns.values("game"),
    )
    statements = issue.statements.filter(game__is_practice=False, game__is_unlisted=False)
    for press in (in_reports, statements):
        for game_id, pk, size in press.published().values_list("game", "pk", PRESS_BYTES):
            items[game_id].append(("press", pk, size))
    return items


def _divide(items: dict[int, list[tuple[str, int, int]]]) -> list[Part]:
    """A game is split between parts only if it would not fit in one."""
    parts: list[Part] = [{}]
    used = 0
    for game_id in sorted(items):
        whole = HEADING_BYTES + sum(size for _, _, size in items[game_id])
        if parts[-1] and (len(parts[-1]) >= GAMES_TO_A_PART or used + whole > PART_BYTES):
            parts.append({})
            used = 0
        contents = parts[-1][game_id] = Contents()
        used += HEADING_BYTES
        for kind, key, size in items[game_id]:
            if used + size > PART_BYTES and (contents.turns or contents.press_ids):
                contents, used = Contents(is_continued=True), HEADING_BYTES
                parts.append({game_id: contents})
            (contents.turns if kind == "turn" else contents.press_ids).append(key)
            used += size
    return parts
