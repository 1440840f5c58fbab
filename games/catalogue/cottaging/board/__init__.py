from typing import Any

from games.boards import Board
from games.catalogue.cottaging.board import orders, public, rulebook
from games.core.published import PublicGame, Report
from games.engine.house import House
from games.engine.info import Info
from games.engine.protocol import Position


class CottagingBoard(Board):
    fills_screen = True

    def position_context(self, game: PublicGame, position: Position, report: Report | None) -> dict[str, Any]:
        return public.position_context(game, position)

    def rules_context(self, info: Info) -> dict[str, Any]:
        return rulebook.rules_context({})

    def table_rules_context(self, game: PublicGame, house: House) -> dict[str, Any]:
        return rulebook.rules_context(house)

    game_context = staticmethod(public.game_context)
    order_context = staticmethod(orders.order_context)
    order_text = staticmethod(orders.order_text)
    fine = staticmethod(orders.fine)
