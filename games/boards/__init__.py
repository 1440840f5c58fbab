"""How games are shown. The host knows a board only as a `Board`, which its game's declaration names."""

from django.utils.module_loading import import_string

from games.boards.base import Board
from games.boards.order_form import FiledOrder, OrderFormContext
from games.engine.info import Info
from games.engine.registry import GAMES

__all__ = ["Board", "FiledOrder", "OrderFormContext", "board_for", "templates"]


def board_for(info: Info) -> Board:
    """The game's own board, else its family's, else the plain one."""
    games = sorted(GAMES.declarations.values(), key=lambda game: game.rules.info.slug != info.slug)
    path = next((game.board for game in games if game.board and game.rules.info.family == info.family), "")
    board: Board = import_string(path)() if path else Board()
    return board


def templates(info: Info, name: str) -> list[str]:
    """The candidates for a game's template, most particular first."""
    return [f"games/{folder}/{name}" for folder in (info.slug, info.family, "default")]
