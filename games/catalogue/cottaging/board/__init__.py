from typing import Any

from games.boards import Board
from games.catalogue.cottaging.board import orders, public
from games.core.published import PublicGame, Report
from games.engine.protocol import Position


class CottagingBoard(Board):
    fills_screen = True

    def position_context(self, game: PublicGame, position: Position, report: Report | None) -> dict[str, Any]:
        return public.position_context(game, position)

    game_context = staticmethod(public.game_context)
    order_context = staticmethod(orders.order_context)
    order_text = staticmethod(orders.order_text)
    fine = staticmethod(orders.fine)
