"""Reports, press and the log, as anyone may see them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

import msgspec
from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.safestring import SafeString
from msgspec import Struct

from games.core.formats import quotation
from games.core.permissions import messages_for_anyone
from games.engine.protocol import Event, Position, Ruling, Standings
from games.engine.registry import read_events
from games.engine.report import position_report, turn_story
from games.models import Game, LogEntry, Press, Turn
from games.models.press import PressQuerySet

MOST_ANNOUNCEMENTS = 10


class PublishedPress(Struct, frozen=True, kw_only=True):
    id: int
    game_id: int
    turn: int | None
    """None for an end-game statement."""
    author: str | None
    """None for anonymous press."""
    dateline: str
    text: str
    """Markdown. It is empty, like the dateline, if the GM has hidden it."""
    html: SafeString
    hidden_because: str
    published_at: datetime


class Report(Struct, frozen=True, kw_only=True):
    game_id: int
    number: int
    """0 is the gamestart."""
    revision: int
    round: int
    superseded: bool
    has_known_rules: bool
    """Not if it may have been taken back, since its number may now be played under other house rules."""
    correction: str
    """Why it was superseded."""
    is_correction: bool
    is_imported: bool
    published_at: datetime
    updated_at: datetime
    """When a waiver, a note or hidden press last changed it."""
    to_play: dict[str, str]
    rulings: tuple[Ruling, ...]
    events: tuple[Event, ...]
    entered_by_gm: tuple[str, ...]
    waived: tuple[str, ...]
    """The actors whose fines have since been given back."""
    before: Position | None
    position: Position
    standings: Standings
    note: str
    next_deadline: datetime | None
    press: tuple[PublishedPress, ...]

    @property
    def heading(self) -> str:
        return f"Turn {self.number}" if self.number else "Gamestart"

    @property
    def origin(self) -> str:
        """What a reader must be told of a turn that was imported."""
        if not self.is_imported:
            return ""
        if self.rulings:
            return f"{self.heading} was imported: it was played elsewhere."
        if self.number:
            return f"{self.heading} was played elsewhere. Only a position was imported, as shown."
        return "The game began elsewhere, and was imported from here on."


class LogLine(Struct, frozen=True, kw_only=True):
    at: datetime
    gm: str | None
    text: str
    is_announcement: bool


class TeamMessage(Struct, frozen=True, kw_only=True):
    at: datetime
    author: str
    text: str


def reports(game: Game, turns: Iterable[Turn], press: Iterable[PublishedPress] | None = None) -> list[Report]:
    """The reports of those turns that have one. One query, or none if the game's `press` is given."""
    readable = [turn for turn in turns if turn.published_at is not None]
    if press is None:
        press = published_press(game.press.filter(turn_number__in={turn.number for turn in readable}))
    by_turn = defaultdict(list)
    for letter in press:
        by_turn[letter.game_id, letter.turn].append(letter)
    return [_report(game, turn, by_turn[game.pk, turn.number]) for turn in readable]


def published_press(press: PressQuerySet) -> list[PublishedPress]:
    """The published ones among some press, of one game or many, in one query."""
    rows = press.published().values_list(
        "pk",
        "game",
        "turn_number",
        "occupant__seat__name",
        "anonymous",
        "dateline",
        "text",
        "html",
        "hidden_because",
        "published_at",
    )
    return [
        PublishedPress(
            id=pk,
            game_id=game_id,
            turn=turn,
            author=None if anonymous else name,
            dateline="" if hidden else dateline,
            text="" if hidden else text,
            html=SafeString("" if hidden else html),
            hidden_because=hidden,
            published_at=at,
        )
        for pk, game_id, turn, name, anonymous, dateline, text, html, hidden, at in rows
        if at is not None
    ]


def press_of(turns: Collection[Turn]) -> list[PublishedPress]:
    """The press of those turns' reports, of one game or many, in one query."""
    same_turn = Turn.objects.filter(
        pk__in=[turn.pk for turn in turns], game=OuterRef("game"), number=OuterRef("turn_number")
    )
    return published_press(Press.objects.filter(Exists(same_turn), game__in={turn.game_id for turn in turns}))


def statements(game: Game) -> list[PublishedPress]:
    return published_press(game.press.filter(turn_number=None))


def log(game: Game, most: int | None = None) -> list[LogLine]:
    """Newest first."""
    return _log_lines(game.log.all()[:most])


def announcements(game: Game) -> list[LogLine]:
    """Newest first: those made since every player last had a turn, however much has been logged since."""
    since = game.turns_played - (0 if game.info.simultaneous else game.size - 1)
    report = game.turns.published().filter(number=since, number__gt=0).values("published_at")
    recent = game.log.filter(is_announcement=True, at__gte=Coalesce(Subquery(report), Value(game.created_at)))
    return _log_lines(recent[:MOST_ANNOUNCEMENTS])


def _log_lines(entries: QuerySet[LogEntry]) -> list[LogLine]:
    rows = entries.values_list("at", "gm__username", "text", "is_announcement")
    return [LogLine(at=at, gm=gm, text=text, is_announcement=loud) for at, gm, text, loud in rows]


def team_channels(game: Game) -> dict[str, list[TeamMessage]]:
    """Each team's messages, once the game is over."""
    channels: dict[str, list[TeamMessage]] = {}
    rows = messages_for_anyone(game).values_list(
        "occupant__seat__team", "created_at", "occupant__seat__name", "text"
    )
    for team, at, author, text in rows:
        channels.setdefault(team, []).append(TeamMessage(at=at, author=author, text=text))
    return channels


def as_text(game: Game, run: list[Report]) -> str:
    """Reports as plain text for mail. Of a run of several, only the last gives the whole position."""
    rules = game.rules(run[-1].number) if run and game.is_installed else None
    parts = []
    for report in run:
        heading = f"{game.title}: {report.heading}" + (" (superseded)" if report.superseded else "")
        parts.append(turn_story(heading, report.rulings, report.events))
        if rules and report is run[-1]:
            parts.append(position_report(rules, rules.restore(report.position)))
        parts += notes_as_text(report)
        parts += _house_rules_link(game, report) if report is run[-1] else []
        parts += map(letter_as_text, report.press)
    return "\n\n".join(parts)


def notes_as_text(report: Report) -> list[str]:
    parts = [report.origin] if report.origin else []
    parts += [f"The GM entered {actor}’s order." for actor in report.entered_by_gm]
    parts += [f"The GM has since waived {actor}’s fine." for actor in report.waived]
    return parts + ([f"GM’s note: {report.note}"] if report.note else [])


def enclosed_reports(keys: list[str]) -> list[str]:
    """The text of each run of reports that a notice refers to. A key is the ids of their turns."""
    runs = [[int(pk) for pk in key.split(",")] for key in keys]
    turns = Turn.objects.prefetch_related("game").in_bulk([pk for run in runs for pk in run])
    press = press_of(turns.values())
    found = [[turns[pk] for pk in run if pk in turns] for run in runs]
    return [as_text(run[0].game, reports(run[0].game, run, press)) if run else "" for run in found]


def _house_rules_link(game: Game, report: Report) -> list[str]:
    if not report.has_known_rules or not game.options_in(report.number).get("house"):
        return []
    page = settings.SITE_URL + reverse("games:own_rules", args=[game.pk])
    return [f"House rules: {page}?turn={report.number}"]


def letter_as_text(letter: PublishedPress) -> str:
    if letter.hidden_because:
        return f"[Press hidden by the GM: {letter.hidden_because}]"
    source = ", ".join(filter(None, [letter.author or "an anonymous writer", letter.dateline]))
    return f"Press from {source}:\n{quotation(letter.text)}"


def _report(game: Game, turn: Turn, press: list[PublishedPress]) -> Report:
    assert turn.published_at is not None
    return Report(
        game_id=game.pk,
        number=turn.number,
        revision=turn.revision,
        round=turn.round,
        superseded=turn.status == Turn.Status.SUPERSEDED,
        has_known_rules=turn.status != Turn.Status.SUPERSEDED or game.info.simultaneous,
        correction=turn.correction,
        is_correction=turn.is_correction,
        is_imported=turn.is_imported,
        published_at=turn.published_at,
        updated_at=turn.updated_at or turn.published_at,
        to_play=game.in_order_of_play(turn.to_play),
        rulings=msgspec.convert(turn.rulings, tuple[Ruling, ...]),
        events=read_events(game.rules_class, turn.events) if game.is_installed else (),
        entered_by_gm=tuple(
            actor for actor in game.in_order_of_play(turn.to_play) if actor in turn.entered_by_gm
        ),
        waived=tuple(turn.waived),
        before=turn.before,
        position=turn.position or {},
        standings=msgspec.convert(turn.standings, Standings),
        note=turn.note,
        next_deadline=turn.next_deadline,
        press=tuple(press),
    )
