"""The zine's issues, and what each gathers."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple

import msgspec
from django.core.cache import caches
from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.functions import Cast, Length
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from games.core import published
from games.models import Article, Game, Issue, IssuePart, Press, ReaderLetter, Turn
from games.models.game import GameQuerySet
from games.schedule import WEEK
from games.zine.parts import USUAL_ORDER, Entry, Kind, Part

GAMES_TO_A_PART = 20
WAITING_LISTS = 20
PART_BYTES = 400_000
"""The most that a part of an issue, or a feed, is reckoned to come to."""
HEADING_BYTES = 4_000
PRESS_BYTES = Length("html") + 500
# A generous reckoning from what is stored, since players' and GMs' words grow when they are escaped.
REPORT_BYTES = (
    3 * Length(Cast("rulings", TextField())) + Length(Cast("events", TextField())) + 25 * Length("note") + 500
)


class PublicIssue(Struct, frozen=True):
    """An `Issue` row. It has no id if it is one of `weeks_so_far`."""

    id: int | None
    number: int
    day: date
    last_day: date
    zone: str
    gathers_from: datetime
    already_printed: list[str]
    due_at: datetime
    is_edited: bool
    waits: bool
    order: list[str]
    published_at: datetime | None
    part_count: int
    updated_at: datetime

    @classmethod
    def of(cls, row: Issue) -> "PublicIssue":
        return cls(*(getattr(row, name) for name in cls.__struct_fields__))

    @property
    def url(self) -> str:
        return reverse("games:zine", args=[self.day.isoformat()])

    @property
    def text_url(self) -> str:
        return reverse("games:zine_text", args=[self.day.isoformat()])

    @property
    def is_weekly(self) -> bool:
        return self.last_day - self.day < WEEK

    @property
    def is_late(self) -> bool:
        return self.published_at is None and self.due_at <= timezone.now()

    def holds(self, field: str) -> Q:
        since = Q(**{f"{field}__gte": self.gathers_from})
        return since & Q(**{f"{field}__lt": self.published_at}) if self.published_at else since


class Piece(NamedTuple):
    """The least that is kept whole when an issue is divided."""

    kind: Literal["turn", "letter", "text", "end"]
    id: int
    size: int
    at: datetime | None = None
    """When it became public, if it is part of a game."""

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.id}"


Gathered = dict[tuple[Kind, int], list[Piece]]


def issues() -> list[PublicIssue]:
    """Oldest first. The last is open."""
    stored = [PublicIssue(*row) for row in Issue.objects.values_list(*PublicIssue.__struct_fields__)]
    return stored or [PublicIssue.of(week) for week in weeks_so_far()]


def weeks_so_far() -> list[Issue]:
    """Unsaved: the issues of a site that has stored none, one for each week since its first game."""
    now = timezone.now()
    founded = Game.objects.listed().order_by("id").values_list("created_at", flat=True).first() or now
    first_day = min(founded, now).date()
    first = datetime.combine(first_day - timedelta(days=first_day.weekday()), time(), UTC)
    return [
        Issue(
            number=week + 1,
            day=(start := first + week * WEEK).date(),
            last_day=start.date() + timedelta(days=6),
            gathers_from=start,
            due_at=start + WEEK,
            published_at=start + WEEK if start + WEEK <= now else None,
            updated_at=start,
        )
        for week in range((now - first) // WEEK + 1)
    ]


def current(issues: Sequence[PublicIssue]) -> PublicIssue:
    """The one to show first: the latest if an editor made it, and otherwise the open one."""
    return issues[-2] if len(issues) > 1 and issues[-2].is_edited else issues[-1]


def stored_part(issue: PublicIssue, number: int) -> Part:
    return read_part(IssuePart.objects.values_list("contents", flat=True).get(issue=issue.id, number=number))


def read_part(stored: str | bytes) -> Part:
    return msgspec.json.decode(stored, type=Part)


def parts_of(issue: PublicIssue) -> list[bytes]:
    """Of an issue with none stored, each for `read_part`, since a page needs only one.

    Dividing reads every report, so a long issue's are kept for a minute.
    """
    cache, key = caches["template_fragments"], f"zine:{issue.day}"
    parts: list[bytes] | None = cache.get(key)
    if parts is None:
        parts = [msgspec.json.encode(part) for part in divide(gather_games(issue))]
        if len(parts) > 1:
            cache.set(key, parts, 60)
    return parts


def waiting_lists(issue: PublicIssue) -> GameQuerySet:
    games = published.listed().newest(Game.Status.OPEN)
    return (games.filter(created_at__lt=issue.published_at) if issue.published_at else games)[:WAITING_LISTS]


def gather_all(issue: PublicIssue) -> Gathered:
    """With the editor's part, in the editor's order. Only editors may see this before it is published."""
    found = gather_games(issue)
    articles = Article.objects.filter(issue__day=issue.day).exclude(kind=Article.Kind.CORRECTION)
    for kind, pk, size in articles.values_list("kind", "pk", Length("html")):
        found[kind, pk] = [Piece("text", pk, size)]
    letters = ReaderLetter.objects.filter(issue__day=issue.day)
    for pk, size in letters.values_list("pk", PRESS_BYTES + Length("answer_html")):
        found.setdefault(("letters", 0), []).append(Piece("letter", pk, size))
    return {item: found[item] for item in _in_order(list(found), issue.order)}


def gather_games(issue: PublicIssue) -> Gathered:
    """For each listed game with news, its reports and press in order."""
    found: dict[int, list[Piece]] = defaultdict(list)
    listed = Q(game__is_practice=False, game__is_unlisted=False)
    turns = Turn.objects.news().filter(issue.holds("published_at"), listed)
    for game_id, *piece in turns.order_by("number").values_list("game", "pk", REPORT_BYTES, "published_at"):
        found[game_id].append(Piece("turn", *piece))
    # Press goes with its report, even one that a correction has published again.
    fresh = turns.exclude(pk__in=_ids(issue.already_printed, "turn"))
    report = fresh.filter(game=OuterRef("game"), number=OuterRef("turn_number"))
    in_reports = Q(Exists(report), game__in=fresh.values("game"))
    statements = Q(issue.holds("published_at"), listed, turn_number=None)
    for wanted in (in_reports, statements):
        press = Press.objects.filter(wanted).published()
        for game_id, pk, size, at in press.values_list("game", "pk", PRESS_BYTES, "published_at"):
            found[game_id].append(Piece("letter", pk, size, at if wanted is statements else None))
    ended = Game.objects.listed().filter(issue.holds("finished_at"), status=Game.Status.FINISHED)
    for game_id, at in ended.values_list("pk", "finished_at"):
        found[game_id].append(Piece("end", game_id, 0, at))
    printed = set(issue.already_printed)
    return {
        ("game", game_id): news
        for game_id in sorted(found)
        if (news := [piece for piece in found[game_id] if piece.key not in printed])
    }


def divide(gathered: Gathered) -> list[Part]:
    """An item is split between parts only if it would not fit in one."""
    parts, used = [Part()], 0
    for (kind, pk), pieces in gathered.items():
        whole = HEADING_BYTES + sum(piece.size for piece in pieces)
        is_full = kind == "game" and len(parts[-1].ids("game")) >= GAMES_TO_A_PART
        if parts[-1].entries and (is_full or used + whole > PART_BYTES):
            parts.append(Part())
            used = 0
        parts[-1].entries.append(entry := Entry(kind=kind, id=pk))
        used += HEADING_BYTES
        for piece in pieces:
            if piece.size and used + piece.size > PART_BYTES and (entry.turns or entry.letters):
                entry, used = Entry(kind=kind, id=pk, is_continued=True), HEADING_BYTES
                parts.append(Part([entry]))
            if piece.kind in ("turn", "letter"):
                (entry.turns if piece.kind == "turn" else entry.letters).append(piece.id)
            used += piece.size
    return parts


def key_of(item: tuple[Kind, int]) -> str:
    return f"{item[0]}-{item[1]}"


def _in_order(items: list[tuple[Kind, int]], order: list[str]) -> list[tuple[Kind, int]]:
    """What has come since the editor chose the order follows whatever it would usually follow."""
    places = {key: place for place, key in enumerate(order)}
    last, ranks = -1, {}
    for usual, item in enumerate(sorted(items, key=lambda item: (USUAL_ORDER.index(item[0]), item[1]))):
        last = places.get(key_of(item), last)
        ranks[item] = (last, usual)
    return sorted(items, key=ranks.__getitem__)


def _ids(keys: list[str], kind: str) -> list[int]:
    return [int(key.partition("-")[2]) for key in keys if key.startswith(f"{kind}-")]


def turns_awaited(issue: PublicIssue, until: datetime) -> GameQuerySet:
    """The games on the calendar whose turn for this issue is still to be played, or ruled on."""
    games = Game.objects.listed().filter(follows_calendar=True)
    is_due = Q(turn__deadline__lt=until) | Q(turn__closed_at__isnull=False)
    return games.filter(is_due, turn__opened_at__lt=issue.due_at)
