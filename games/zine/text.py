"""An issue as plain text, and as subscribers are sent it."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from games.core.formats import quotation
from games.core.page_cache import cached, editions
from games.core.published.writings import letter_as_text, notes_as_text
from games.core.responses import key_of
from games.engine.english import listed
from games.engine.report import plain, standings_table, turn_story, underlined
from games.models import Game, Issue
from games.schedule import spell_out
from games.zine import queries, sections
from games.zine.parts import WaitingList
from games.zine.queries import PublicIssue
from games.zine.sections import Contents, GameSection, LetterColumn, PrintedArticle, PrintedLetter, Section
from nomicweb import identity
from nomicweb.notices import typesetting


def as_text(issue: PublicIssue, contents: Contents, part: int, parts: int) -> str:
    """With its masthead, for reading by itself."""
    zine = identity.current()
    which = f", part {part} of {parts}" if parts > 1 else ""
    dated = f"{issue.last_day.day} {issue.last_day:%B %Y}" if issue.published_at else "so far"
    masthead = "\n".join(
        filter(None, [underlined(f"{zine.name} {issue.number}", "="), zine.tagline, dated + which])
    )
    more = (
        f"Part {part + 1} is at:\n{settings.SITE_URL}{issue.text_url}?page={part + 1}" if part < parts else ""
    )
    return _paragraphs(masthead, _body(issue, contents), more)


def enclosed_texts(keys: list[str]) -> list[str]:
    """For the outbox. A key is an issue's id."""
    return [_for_mail(int(key))[0] for key in keys]


def enclosed_html(keys: list[str]) -> list[str]:
    return [_for_mail(int(key))[1] for key in keys]


def with_whole_links(html: str) -> str:
    """For a letter or a feed, where a link cannot start from the site."""
    return html.replace('<a href="/', f'<a href="{settings.SITE_URL}/').replace(
        f'"{settings.SITE_URL}//', '"https://'
    )


def _for_mail(issue_id: int) -> tuple[str, str]:
    """Its first part, as text and HTML. Press that is hidden while the letters go out is not in the rest."""
    issue = PublicIssue.of(Issue.objects.get(pk=issue_id))
    part = queries.stored_part(issue, 1)

    def make() -> tuple[str, str]:
        contents, more = sections.read(issue, part), ""
        if issue.part_count > 1:
            more = f"This is part 1 of {issue.part_count}. Read on at:\n{settings.SITE_URL}{issue.url}?page=2"
        ending = _paragraphs(_waiting(contents.waiting), more)
        context = {
            "corrections": contents.corrections,
            "sections": [
                (each, _html(_game(issue, each)) if isinstance(each, GameSection) else "")
                for each in contents.sections
            ],
            "ending": _html(ending),
        }
        html = with_whole_links(render_to_string("games/zine/mail.html", context))
        return _paragraphs(_body(issue, contents), more), html

    shown = editions(Game.objects.filter(pk__in=part.ids("game")).order_by("pk"))
    return cached(f"issue-mail:{key_of({'issue': issue, 'games': shown})}", make)


def _html(text: str) -> str:
    return typesetting.as_html(text, settings.SITE_URL)


def _body(issue: PublicIssue, contents: Contents) -> str:
    zone = ZoneInfo(issue.zone)
    corrections = [
        f"Correction, {spell_out(each.updated_at, zone)}:\n{each.text}" for each in contents.corrections
    ]
    printed = [_paragraphs(underlined(each.title, "="), _section(issue, each)) for each in contents.sections]
    return _paragraphs(*corrections, *printed or ["No turn has been played."], _waiting(contents.waiting))


def _section(issue: PublicIssue, section: Section) -> str:
    match section:
        case PrintedArticle():
            return _paragraphs(section.byline and f"By {section.byline}", section.text)
        case LetterColumn():
            return _paragraphs(*map(_letter, section.letters))
    return _game(issue, section)


def _letter(letter: PrintedLetter) -> str:
    if letter.hidden_because:
        return f"[Letter hidden by the editor: {letter.hidden_because}]"
    words = f"From {letter.signature}:\n{quotation(letter.text)}"
    return _paragraphs(words, letter.answer and f"The editor replies: {letter.answer}")


def _game(issue: PublicIssue, section: GameSection) -> str:
    game = section.game
    parts = [
        game.info.title
        + (f", GM {listed(game.gms)}" if game.gms else "")
        + ", continued" * section.is_continued
    ]
    for report in section.reports:
        if report.number:
            heading = report.heading + " (corrected)" * report.is_correction
            parts.append(turn_story(heading, report.rulings, report.events))
        else:
            parts.append(f"Gamestart. A welcome to {listed(seat.name for seat in game.seats)}.")
        if report.superseded:
            parts.append(f"Correction: this report has since been superseded. {report.correction}")
        parts += notes_as_text(report)
    if section.turns:
        last = section.reports[-1]
        parts += [f"Standings after turn {last.number}:", standings_table(last.standings)]
    if section.turns and game.info.hand_run and game.is_installed:
        rules = game.rules()  # Its position is what the GM has set for the next turn.
        parts.append(rules.document(rules.restore(section.reports[-1].position)))
    parts += map(letter_as_text, section.letters)
    parts.append(plain(_what_next(section, ZoneInfo(issue.zone))))
    parts += map(letter_as_text, section.statements)
    return _paragraphs(*parts, _address(game.id))


def _what_next(section: GameSection, zone: ZoneInfo) -> str:
    game = section.game
    if section.ended:
        return game.outcome
    if not section.is_last or game.turn is None:
        return ""
    if game.awaits_ruling:
        return f"Turn {game.turn.number} awaits the GM’s ruling."
    if game.deadline is None:
        return f"The {game.authority} has paused the game in turn {game.turn.number}."
    who = "everyone" if len(game.to_play) == len(game.seats) else listed(game.to_play.values())
    wanted = [f" Standby wanted for {seat.name}." for seat in game.seats if seat.on_offer]
    return f"Turn {game.turn.number}: {who} to play by {spell_out(game.deadline, zone)}.{''.join(wanted)}"


def _waiting(games: list[WaitingList]) -> str:
    lines = [
        f"{game.title} ({game.info.title}): {game.size - len(game.seats)} of {game.size} places free"
        f"{', by invitation' * game.by_invitation}.\n{_address(game.id)}"
        for game in games
    ]
    return _paragraphs(underlined("Waiting lists", "="), *lines) if games else ""


def _address(game_id: int) -> str:
    return settings.SITE_URL + reverse("games:detail", args=[game_id])


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
