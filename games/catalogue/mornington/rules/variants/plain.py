"""Mornington Crescent itself: the base game, won by ending a turn there."""

from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.turn import Turn
from games.catalogue.mornington.rules.variants.options import describe
from network.graph import Graph


class Mornington(Game):
    info = describe(
        slug="mornington",
        title="Mornington Crescent",
        summary="Ride the Underground, earn the Gold that opens Mornington Crescent, and get there first.",
        credit="House rules, after the Mornington Nomic Team, 1997-9",
    )

    @classmethod
    def withheld_on(cls, graph: Graph) -> str:
        if not graph.gold_termini - {graph.goal}:
            return "It has no terminus at which to earn the Gold that wins."
        return super().withheld_on(graph)

    def end_turn(self, turn: Turn) -> None:
        if turn.me.station == self.graph.goal and turn.state.mc_open:
            turn.win(turn.me, f"by reaching {self.graph.goal}")
