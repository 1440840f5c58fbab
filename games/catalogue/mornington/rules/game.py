"""A Mornington game behind the engine's protocol, with a typed API for order forms and computer players.

The typed methods act for the player to play. For a waiting player, pass `as_if_to_play(state, name)`.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from msgspec.structs import replace

from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.events import Admitted, Refunded, WildDrawn
from games.catalogue.mornington.rules.house import CURRENT, HOUSES, MOST_FINE, MOST_PLAYERS, WILD_STATIONS
from games.catalogue.mornington.rules.local_names import line_title
from games.catalogue.mornington.rules.move import Move
from games.catalogue.mornington.rules.notation import document, reader
from games.catalogue.mornington.rules.notation.arguments import ArgumentReader
from games.catalogue.mornington.rules.notation.position import print_position, read_position
from games.catalogue.mornington.rules.refereeing import choices, referee
from games.catalogue.mornington.rules.refereeing.choices import Offer
from games.catalogue.mornington.rules.refereeing.missed import fine, substitute
from games.catalogue.mornington.rules.refereeing.seating import draw_seats
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import PASS, Act, Order, Turn
from games.engine.chance import Chance
from games.engine.english import capitalised, quoted
from games.engine.errors import Illegal, OrderError, SetupError
from games.engine.names import check_names
from games.engine.protocol import Filing, Outcome, Position, Ruling, Standings, Step
from network.graph import Graph


class Game(BaseRules):
    blanks: ClassVar[type[ArgumentReader]] = ArgumentReader
    """Reads the arguments of this game's actions."""
    idle_order = str(PASS)

    # The typed API

    @cached_property
    def newest(self) -> Self:
        """This table under the newest rules version, by which text that is not yet filed is parsed."""
        return type(self)(replace(self.table, version=self.info.versions[-1]))

    def moves(
        self, state: State, before: Sequence[Act] = (), paid: bool = True, to: str | None = None
    ) -> list[Move]:
        """Every Move after the acts `before`, for each piece, station, line and LV change or Special Move.

        Without `paid`, only the free ones and the affordable Takings. Raises Illegal if `before` is.
        """
        return list(self.each_move(state, before, paid, to))

    def each_move(
        self, state: State, before: Sequence[Act] = (), paid: bool = True, to: str | None = None
    ) -> Iterator[Move]:
        if not state.outcome:
            yield from choices.own_moves(self, referee.begin(self, state, "", before), paid, to)

    def routes(self, state: State, move: Move) -> list[Move]:
        """Every route and line by which the Move's station can be reached at the same price."""
        return choices.routes(self, state, move)

    def offers(self, state: State, draft: Order) -> list[Offer]:
        """The actions that could be added to a legal draft. With no Move chosen, those that go before one."""
        return choices.offers(self, state, self.tidy(state, draft))

    def parse(self, state: State, text: str, draft: bool = False) -> Order:
        """The order as written, legal or not. Only a `draft` may lack its Move. Raises OrderError."""
        return reader.parse(self.blanks(self, state), text, draft)

    def check(self, state: State, order: Order) -> Turn:
        """The turn, not yet judged: its standard `order`, `ride`, `minutes` and `spent`. Raises Illegal."""
        if state.outcome:
            raise Illegal("The game is over.", "Turns")
        return referee.play(self, state, order)

    def allows(self, state: State, order: Order) -> bool:
        try:
            self.check(state, order)
        except Illegal:
            return False
        return True

    def apply(self, state: State, order: Order, chance: Chance | None = None) -> Step[State]:
        """Play a whole turn, or raise Illegal. With no `chance` it is a preview, and makes no draw."""
        turn = self.check(state, order)
        referee.close(self, turn, chance)
        return Step(turn.state, turn.events)

    def sections(self, state: State) -> dict[str, list[str]]:
        """The Game State Document's headings, each with its entries, of which there may be none."""
        return document.sections(self, state) | self._closures() | self._older_rules()

    def _closures(self) -> dict[str, list[str]]:
        graph = self.graph
        lines = [capitalised(line_title(graph.lines[code].name)) for code in sorted(graph.closed_lines)]
        barred = [
            self.reword(action.title, graph)
            for action in self.known_actions
            if action.name in self.house.barred
        ]
        headed = {"Closed": [*sorted(graph.closed), *lines], "Barred": sorted(set(barred))}
        return {heading: entries for heading, entries in headed.items() if entries}

    def _older_rules(self) -> dict[str, list[str]]:
        """The rules pages describe the current version, so a game under other house rules says so."""
        if HOUSES.get(self.table.version) == CURRENT:
            return {}
        return {"Rules": [f"Version {self.table.version}: the house rules of later versions do not apply"]}

    # What a variant may override, besides the methods of BaseRules

    def load(self, setup: Position, chance: Chance) -> Turn:
        """The position that `setup` describes, before its first turn begins."""
        state = read_position(self, setup)
        turn = Turn(self, state, state)
        if "wild" not in setup:
            pool = [station for station in self.graph.stations if station != self.graph.goal]
            pool = [station for station in pool if self.graph.open_lines_at(station)]
            draws = range(min(WILD_STATIONS, len(pool)))
            turn.set(wild=tuple(sorted(pool.pop(chance.below(f"wild/{n}", len(pool))) for n in draws)))
            if stations := self.wild_stations(turn.state):
                turn.tell(WildDrawn(stations))
        return turn

    # The protocol

    @classmethod
    def most_turns(cls, size: int, options: Mapping[str, Any]) -> int:
        usual = next(option.default for option in cls.info.options if option.key == "rounds")
        each = 1 if cls.info.at_table(options).whole_rounds else size + len(cls.seatless)
        return each * int((options.get("house") or {}).get("rounds") or options.get("rounds") or usual)

    @classmethod
    def offered_on(cls, graph: Graph) -> bool:
        """There must be a Home for each of two players."""
        return len(graph.stations) > min(cls.info.sizes)

    @classmethod
    def seating(cls, players: Sequence[str], options: Mapping[str, Any], chance: Chance) -> Sequence[str]:
        return draw_seats(players, options.get("teams") or {}, chance)

    def set_up(self, setup: Position, chance: Chance) -> Step[State]:
        turn = self.load(setup, chance)
        turn.start = turn.state
        if not turn.state.outcome:
            referee.open_next(self, turn, chance)
        return Step(turn.state, turn.events)

    def carry_over(self, state: State) -> Step[State]:
        """The turn begins again, since new rules may lower the top LV, end the game, or complete a mate."""
        turn = Turn(self, state, state)
        if not state.outcome:
            referee.open_next(self, turn, None)
        return Step(turn.state, turn.events)

    def position(self, state: State) -> Position:
        return print_position(state)

    def to_play(self, state: State) -> Mapping[str, str]:
        return {} if state.outcome else {state.me.name: self.writer(state)}

    def rest_of_round(self, state: State) -> Mapping[str, str]:
        turns = {name: self.as_if_to_play(state, name) for name in state.names[state.mover :]}
        return {name: self.writer(turn) for name, turn in turns.items() if name in self.to_play(turn)}

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def round(self, state: State) -> int:
        return state.round

    def standings(self, state: State) -> Standings:
        return document.token_table(self, state)

    def document(self, state: State) -> str:
        return document.document(self, state, self.sections(state))

    def pieces(self, state: State) -> Mapping[str, str | None]:
        return {player.name: player.station for player in state.players}

    def read(self, state: State, actor: str, text: str) -> str:
        if actor not in self.to_play(state):
            raise Illegal("The game is over." if state.outcome else f"It is {state.me.name}'s turn.", "Turns")
        return str(self.check(state, self.parse(state, text)).order)

    def for_filing(self, state: State, actor: str, text: str, ahead: int = 0) -> Filing:
        if self.table.version > 1 or actor not in self.to_play(state):
            return Filing(text)
        try:
            taken = self.parse(state, text)
        except OrderError:
            taken = None
        try:
            meant = self.newest.parse(state, text)
        except OrderError as refusal:
            # No version knows this action, so an order that is insisted on is amended and not misread.
            return Filing(f"[Unclear] {text}" if taken else text, refusal)
        return Filing(text if taken == meant else str(meant))

    def mentions_order(self, state: State, text: str) -> bool:
        return reader.mentions_order(self.newest, text)

    def legal(self, state: State, actor: str) -> Sequence[str]:
        if actor not in self.to_play(state):
            return []
        orders = [str(move.order) for move in choices.distinct(self.each_move(state, paid=False))]
        return [*orders, str(PASS)] if self.allows(state, PASS) else orders

    def resolve(
        self, state: State, orders: Mapping[str, str | None], chance: Chance, excused: Set[str] = frozenset()
    ) -> Step[State]:
        if state.outcome:
            return Step(state)
        actor = state.me.name
        text, reason, paid = orders.get(actor), None, 0
        try:
            turn = None if text is None else self.check(state, self.parse(state, text))
        except OrderError as error:
            turn, reason = None, str(error)
        if turn is None:
            fined = Turn(self, state, state)
            if text is not None or actor not in excused:
                paid = fine(self, fined, missed=text is None)
            turn = self.check(fined.state, substitute(self, fined.state, chance))
            turn.events = fined.events + turn.events
        referee.close(self, turn, chance)
        ruling = Ruling(
            actor=actor,
            ruling="nmr" if text is None else "amended" if reason else "accepted",
            ordered=text,
            played=str(turn.order),
            reason=reason,
            fines=paid,
        )
        return Step(turn.state, turn.events, (ruling,))

    def refund(self, state: State, player: str, amount: int) -> Step[State]:
        if player not in state.names or not 0 < amount <= MOST_FINE:
            raise SetupError(f"{quoted(player)} has paid no fine of {amount}.")
        turn = Turn(self, state, state)
        turn.gain(Tokens(bronze=amount), player)
        return Step(turn.state, (Refunded(player, amount),))

    award_units = ("Bronze", "Red", "Black", "Blue", "Green")

    def award(self, state: State, player: str, amount: int, unit: str) -> State:
        tokens, turn = Tokens(**{unit.lower(): amount}), Turn(self, state, state)
        if not state.player(player).tokens.covers(tokens * -1):
            raise SetupError(f"{player} does not have {-amount} {unit}.")
        turn.gain(tokens, player)
        if self.to_play(self.carry_over(turn.state).state) != self.to_play(state):
            raise SetupError(f"That would leave {state.me.name} with no legal order.")
        return turn.state

    def as_if_to_play(self, state: State, actor: str) -> State:
        if state.outcome or actor == state.me.name or actor not in state.names or state.player(actor).out:
            return state
        turn = Turn(self, state, state)
        seat = state.seat(actor)
        turn.set(mover=seat, round=state.round + (seat < state.mover))
        self.prepare(turn)
        return turn.state

    def admission(self, state: State) -> Literal["closed", "open", "by consent"]:
        full = len(state.players) - len(self.seatless) >= MOST_PLAYERS
        return "closed" if state.outcome or self.teams or full else "open"

    def admit(self, state: State, player: str) -> Step[State]:
        if self.admission(state) == "closed":
            raise SetupError(f"This game of {self.info.title} cannot take a newcomer now.")
        seat = len(state.players) - len(self.seatless)
        check_names((*state.names[:seat], player), self.info.reserved_names)
        players = (*state.players[:seat], self.newcomer(player), *state.players[seat:])
        joined = replace(state, players=players, mover=state.mover + (state.mover >= seat))
        return Step(joined, (Admitted(player),))
