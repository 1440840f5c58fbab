"""Anti-MC (4.4): the last player to reach Mornington Crescent wins."""

from typing import Literal

from games.catalogue.mornington.rules.actions import HOME, OPENING, WILD
from games.catalogue.mornington.rules.events import EVENTS, Earned
from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.house import CURRENT
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Action, Order, Turn
from games.catalogue.mornington.rules.variants.options import describe
from games.engine.chance import Chance
from games.engine.english import count
from games.engine.errors import Illegal
from games.engine.info import Option
from games.engine.protocol import Event, Position

FARES = Option(
    key="penalty_fares",
    label="Penalty fares from round",
    help=(
        "A house rule that makes sure of a result. From this round there is no income, and each turn "
        "costs more the further you are from Mornington Crescent. Leave it empty for Section 4 as written."
    ),
    default=None,
    offered=CURRENT.fares_round,
)


class PaidFare(Event, frozen=True):
    player: str
    fare: int
    tokens: Tokens

    def describe(self) -> str:
        return f"{self.player} paid a penalty fare of {self.fare}: {self.tokens}."


class AntiMC(Game):
    info = describe(
        slug="anti-mc",
        title="Anti-MC",
        summary="Keep moving, and shunt the others on to Mornington Crescent: whoever gets there is out.",
        extra=(FARES,),
    )
    events = (*EVENTS, PaidFare)
    barred = {
        OPENING: ("Mornington Crescent is open from the start, so leave out [Opening MC].", "rule 4.4.3"),
        HOME: ("In Anti-MC, [Home] is played only on a first Move.", "rule 4.4.6"),
        WILD: ("In Anti-MC, [Wild] is never played.", "rule 4.4.6"),
    }
    shunts_to_goal = True
    numbers = (*Game.numbers, "discount", "head_start")

    @property
    def first_fare(self) -> int | None:
        """The round in which penalty fares begin, if they do."""
        return self.table.house.get("penalty_fares", self.table.options["penalty_fares"]) or None

    def load(self, setup: Position, chance: Chance) -> Turn:
        turn = super().load(setup, chance)
        turn.set(mc_open=True)
        turn.crown_survivor()
        return turn

    def settle(self, turn: Turn, home: str) -> None:
        """Those who play early in a round meet each fare first, and are paid a little for it."""
        super().settle(turn, home)
        size = len(turn.state.players)
        # Not in metal, since a Gold is looted whole.
        tokens = Tokens(blue=self.house.head_start * (size - 1 - turn.state.mover) // size)
        if tokens and self.first_fare:
            turn.gain(tokens)
            turn.tell(Earned(turn.me.name, tokens))

    def list_price(self, action: Action) -> Tokens:
        """Rule 4.4.5."""
        price = super().list_price(action)
        return price - price.first(self.house.discount) if action.aggressive else price

    def check_stay(self, turn: Turn, order: Order) -> None:
        super().check_stay(turn, order)
        # Eating need not be tried: wherever a longer ride is open, so is a shorter one that costs nothing.
        if move := next(self.each_move(turn.start), None):
            message = f"You may not {order.stay} while you have a legal Move, such as {move.order}."
            raise Illegal(message, "rule 4.4.4", [str(move.order)])

    def admission(self, state: State) -> Literal["closed", "open", "by consent"]:
        """Rule 4.4.2."""
        lost = any(player.out for player in state.players)
        return "closed" if lost or super().admission(state) == "closed" else "by consent"

    def pays_income(self, state: State) -> bool:
        return self.fare(state, self.graph.goal) is None

    def fare(self, state: State, station: str) -> int | None:
        """How many tokens it costs to end a turn at the station this round, or None before fares begin."""
        first = self.first_fare
        if first is None or state.round < first:
            return None
        return self.graph.hops(self.graph.goal, station) + state.round - first

    def end_turn(self, turn: Turn) -> None:
        goal = self.graph.goal
        if turn.shunted and turn.state.player(turn.shunted).station == goal:
            turn.put_out(turn.shunted, f"shunted on to {goal}")
        elif goal in (turn.me.station, *turn.passed[-1:]):
            turn.put_out(turn.me.name, f"moved to {goal}")
        turn.crown_survivor()
        if turn.me.station and not turn.state.outcome:
            self._charge_fare(turn, turn.me.station)

    def _charge_fare(self, turn: Turn, station: str) -> None:
        fare, me = self.fare(turn.state, station), turn.me
        if fare is None:
            return
        if me.tokens.total < fare:
            turn.put_out(
                me.name, f"taken to {self.graph.goal}, unable to pay a fare of {count(fare, 'token')}"
            )
            turn.crown_survivor()
        else:
            turn.lose(me.tokens.first(fare))
            turn.tell(PaidFare(me.name, fare, me.tokens.first(fare)))

    def sections(self, state: State) -> dict[str, list[str]]:
        first = self.first_fare
        if first is None:
            return super().sections(state)
        extra = max(state.round - first, 0)
        fares = f"From round {first}: no income, and a token for each hop to {self.graph.goal}"
        return super().sections(state) | {"Penalty fares": [fares + (f", plus {extra}" if extra else "")]}
