"""A part of an issue, read for a page or a letter."""

from collections import defaultdict
from datetime import datetime

from django.utils.safestring import SafeString
from msgspec import Struct, structs

from games.core import published
from games.core.published import PublicGame, PublishedPress, Report
from games.models import Article, Game, Press, ReaderLetter, Turn, TurnRef
from games.zine.parts import Entry, GameAsPrinted, Part, SeatAsPrinted, WaitingList
from games.zine.queries import PublicIssue, waiting_lists
from nomicweb.players.models import User


class PrintedArticle(Struct, frozen=True):
    id: int
    kind: str
    title: str
    byline: str
    text: str
    html: SafeString
    updated_at: datetime

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.id}"


class PrintedLetter(Struct, frozen=True, kw_only=True):
    """It is empty but for `hidden_because` if an editor has hidden it."""

    id: int
    signature: str = ""
    text: str = ""
    html: SafeString = SafeString()
    answer: str = ""
    answer_html: SafeString = SafeString()
    hidden_because: str = ""


class LetterColumn(Struct, frozen=True):
    letters: list[PrintedLetter]
    is_continued: bool
    kind: str = "letters"
    anchor: str = "letters-0"
    title: str = "Letters"


class GameSection(Struct, frozen=True, kw_only=True):
    """It has no reports if the GM ended the game, or only press is left to print."""

    game: PublicGame
    reports: list[Report]
    letters: list[PublishedPress]
    statements: list[PublishedPress]
    ended: bool
    is_continued: bool
    kind: str = "game"

    @property
    def anchor(self) -> str:
        return f"game-{self.game.id}"

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def turns(self) -> list[Report]:
        return [report for report in self.reports if report.number]

    @property
    def is_last(self) -> bool:
        """Whether nothing had been played since."""
        return not self.reports or self.reports[-1].number == self.game.turns_played


Section = PrintedArticle | LetterColumn | GameSection


class Contents(Struct, frozen=True):
    sections: list[Section]
    waiting: list[WaitingList]
    corrections: list[PrintedArticle]

    @property
    def games(self) -> list[GameSection]:
        return [section for section in self.sections if isinstance(section, GameSection)]


def read(issue: PublicIssue, part: Part) -> Contents:
    found: dict[str, Section] = {section.anchor: section for section in _games(issue, part)}
    found |= {each.anchor: each for each in _articles(pk__in=part.ids("editorial", "article"))}
    for entry in part.entries:
        if entry.kind == "letters":
            found[entry.key] = LetterColumn(_letters(entry.letters), entry.is_continued)
    return Contents(
        [found[entry.key] for entry in part.entries if entry.key in found],
        waiting_now(issue) if part.waiting is None else part.waiting,
        _articles(issue=issue.id, kind=Article.Kind.CORRECTION) if issue.part_count else [],
    )


def waiting_now(issue: PublicIssue) -> list[WaitingList]:
    return [WaitingList.of(game) for game in published.games(waiting_lists(issue))]


def fix(issue: PublicIssue, part: Part) -> None:
    """Write into the part how its games now stand, so that it will read the same for good."""
    gm_ids = defaultdict(list)
    for game_id, gm_id in Game.objects.filter(pk__in=part.ids("game"), gms__isnull=False).values_list(
        "pk", "gms"
    ):
        gm_ids[game_id].append(gm_id)
    entries = {entry.key: entry for entry in part.entries}
    for section in _games(issue, part):
        game = section.game
        entries[section.anchor].as_printed = GameAsPrinted(
            title=game.title,
            status=game.status,
            is_live=game.is_live,
            gm_ids=tuple(gm_ids[game.id]),
            seats=tuple(SeatAsPrinted(seat.name, seat.kind, seat.on_offer) for seat in game.seats),
            turns_played=game.turns_played,
            turn=game.turn.number if game.turn else None,
            to_play=game.to_play,
            deadline=game.deadline,
            awaits_ruling=game.awaits_ruling,
            outcome=game.outcome,
            finished_at=game.finished_at,
            standings=section.reports[-1].standings if section.reports else None,
            notes={report.number: report.note for report in section.reports if report.note},
        )


def _games(issue: PublicIssue, part: Part) -> list[GameSection]:
    entries = {entry.id: entry for entry in part.entries if entry.kind == "game"}
    rows = list(published.listed().filter(pk__in=entries))
    turns: dict[int, list[Turn]] = defaultdict(list)
    wanted = [pk for entry in entries.values() for pk in entry.turns]
    for turn in Turn.objects.filter(pk__in=wanted).order_by("number"):
        turns[turn.game_id].append(turn)
    press = published.published_press(Press.objects.filter(pk__in=part.letter_ids("game")))
    gm_ids = [pk for entry in entries.values() if entry.as_printed for pk in entry.as_printed.gm_ids]
    gms = dict(User.objects.filter(pk__in=gm_ids).values_list("pk", "username"))
    return [
        _section(issue, entries[game.id], game, published.reports(row, turns[game.id], press=()), press, gms)
        for row, game in zip(rows, published.games(rows), strict=True)
    ]


def _section(
    issue: PublicIssue,
    entry: Entry,
    game: PublicGame,
    reports: list[Report],
    press: list[PublishedPress],
    gms: dict[int, str],
) -> GameSection:
    if then := entry.as_printed:
        game = _as_it_was(game, then, gms)
        reports = [structs.replace(report, note=then.notes.get(report.number, "")) for report in reports]
        if reports:
            reports[-1] = structs.replace(reports[-1], standings=then.standings)
    return GameSection(
        game=game,
        reports=reports,
        letters=[each for each in press if each.game_id == game.id and each.turn is not None],
        statements=[each for each in press if each.game_id == game.id and each.turn is None],
        ended=game.finished_at is not None and game.finished_at <= (issue.published_at or game.finished_at),
        is_continued=entry.is_continued,
    )


def _as_it_was(game: PublicGame, then: GameAsPrinted, gms: dict[int, str]) -> PublicGame:
    seats = {seat.name: seat for seat in game.seats}
    same = set(GameAsPrinted.__struct_fields__) - {"gm_ids", "seats", "turn", "standings", "notes"}
    return structs.replace(
        game,
        **{name: getattr(then, name) for name in same},
        gms=tuple(sorted(gms[pk] for pk in then.gm_ids if pk in gms)),
        seats=tuple(
            structs.replace(seats[seat.name], **structs.asdict(seat))
            for seat in then.seats
            if seat.name in seats
        ),
        turn=None if then.turn is None else TurnRef(then.turn),
    )


def _articles(**wanted: object) -> list[PrintedArticle]:
    return [
        PrintedArticle(
            row.pk, row.kind, row.title, row.byline, row.text, SafeString(row.html), row.updated_at
        )
        for row in Article.objects.filter(**wanted)
    ]


def _letters(ids: list[int]) -> list[PrintedLetter]:
    return [printed_letter(row) for row in ReaderLetter.objects.filter(pk__in=ids)]


def printed_letter(row: ReaderLetter) -> PrintedLetter:
    if row.hidden_because:
        return PrintedLetter(id=row.pk, hidden_because=row.hidden_because)
    return PrintedLetter(
        id=row.pk,
        signature=row.signature,
        text=row.text,
        html=SafeString(row.html),
        answer=row.answer,
        answer_html=SafeString(row.answer_html),
    )
