"""A hand-run game's pages: the GM's words, and a box for the entry."""

from typing import Any

from django.http import QueryDict

from games.boards import Board, OrderFormContext
from games.core.published import PublicGame, Report
from games.engine.protocol import FREE_TEXT_LIMIT, Position


class HandRunBoard(Board):
    def position_context(self, game: PublicGame, position: Position, report: Report | None) -> dict[str, Any]:
        rules = game.rules()
        state = rules.restore(position)
        return {"brief": state.brief if rules.to_play(state) else "", "brief_for": rules.round(state)}

    def order_context(self, form_context: OrderFormContext) -> dict[str, Any]:
        game = form_context.game
        return self.position_context(game, game.position, None) | {"limit": f"{FREE_TEXT_LIMIT:,}"}

    def order_text(self, posted: QueryDict) -> str:
        """Browsers send CRLF, and the page compares this with the entry on file."""
        return "\n".join(posted.get("order", "").splitlines()).strip()
