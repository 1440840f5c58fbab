"""Tags for showing a game without knowing which game it is."""

from collections.abc import Sequence

from django import template
from django.utils.html import escape

from games import boards
from games.core.formats import ILLEGAL_LIST, minus
from games.core.published import PublicGame, PublicSeat, Report
from games.engine.english import listed
from games.engine.info import Info
from games.engine.protocol import Standings
from games.engine.registry import GAMES
from games.engine.report import is_number
from games.practice.tutorials import tutorial_of

register = template.Library()
register.filter("listed", listed)


@register.filter
def slot(info: Info, name: str) -> list[str]:
    """For `include`: the game's own template, else its family's, else the default."""
    return boards.templates(info, name)


@register.filter
def sizes(info: Info) -> str:
    """As in "2 to 6 players"."""
    least, most = min(info.sizes), max(info.sizes)
    return f"{least} players" if least == most else f"{least} to {most} players"


@register.filter
def places_left(game: PublicGame) -> int:
    return game.size - len(game.seats)


@register.filter
def seat(game: PublicGame | None, name: str) -> PublicSeat | None:
    return next((seat for seat in game.seats if seat.name == name), None) if game else None


@register.filter
def ruled(standings: Standings) -> dict[str, Sequence[object]]:
    """The headings and rows of a table, each cell paired with whether its column holds numbers."""
    numeric = [
        all(is_number(row.cells[place]) for row in standings.rows) for place in range(len(standings.columns))
    ]

    def marked(cells: Sequence[str]) -> list[tuple[str, bool]]:
        return [(minus(cell) if num else cell, num) for cell, num in zip(cells, numeric, strict=True)]

    return {
        "columns": list(zip(standings.columns, numeric, strict=True)),
        "rows": [(row, marked(row.cells)) for row in standings.rows],
    }


@register.filter
def fills_screen(info: Info) -> bool:
    return boards.board_for(info).fills_screen


@register.filter
def counts_rounds(game: PublicGame) -> bool:
    """Where players take turns they count in rounds, even if a whole one is played at each deadline."""
    return game.info.whole_rounds or not game.info.simultaneous


@register.filter
def turn_name(game: PublicGame) -> str:
    assert game.turn
    return f"Round {game.round}" if counts_rounds(game) else f"Turn {game.turn.number}"


@register.filter
def report_name(report: Report, game: PublicGame) -> str:
    """As in "Turn 3" or "Round 2: Ann"."""
    if not counts_rounds(game) or not report.number:
        return report.heading
    if game.info.whole_rounds:
        return f"Round {report.round}"
    return f"Round {report.round}: {listed(list(report.to_play))}"


@register.filter
def illegal_list_warning(info: Info) -> str:
    """Empty where an illegal order is simply amended and fined."""
    return ILLEGAL_LIST if info.whole_rounds else ""


@register.filter
def has_tutorial(info: Info) -> bool:
    return tutorial_of(info.slug) is not None


@register.filter(is_safe=True)
def in_names_of(html: str, game: PublicGame) -> str:
    """A game's own HTML, with its network's names."""
    return GAMES[game.kind].reword(html, game.graph, escape) if game.graph else html
