"""Mornington Crescent itself: the base game, won by ending a turn there."""

from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.turn import Turn
from games.catalogue.mornington.rules.variants.options import describe


class Mornington(Game):
    info = describe(
        slug="mornington",
        title="Mornington Crescent",
        summary="Ride the Underground, earn the Gold that opens Mornington Crescent, and get there first.",
        credit="House rules, after the Mornington Nomic Team, 1997-9",
    )

    def end_turn(self, turn: Turn) -> None:
        if turn.me.station == self.graph.goal and turn.state.mc_open:
            turn.win(turn.me, f"by reaching {self.graph.goal}")
