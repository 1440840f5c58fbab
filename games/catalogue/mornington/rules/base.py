"""The base game's rules, as the attributes and methods that a variant may override."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, ClassVar

from games.catalogue.mornington.rules import amending, local_names
from games.catalogue.mornington.rules.actions import BASE_ACTIONS, OPENING, WILD
from games.catalogue.mornington.rules.events import EVENTS
from games.catalogue.mornington.rules.house import HAT, HOUSES
from games.catalogue.mornington.rules.move import Move
from games.catalogue.mornington.rules.reach import Reach, first_moves, jumps, rides
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import FREE, Tokens
from games.catalogue.mornington.rules.turn import Act, Action, Order, Turn
from games.catalogue.mornington.rules.wording import find_item
from games.engine.chance import Chance
from games.engine.english import count
from games.engine.errors import Illegal, SetupError
from games.engine.house import HOUSE_RULE, TRIGGERS, Amendable
from games.engine.protocol import Rules, Table
from network.graph import Graph, Ride


class BaseRules(Rules[State]):
    events = EVENTS
    own_actions: ClassVar[tuple[Action, ...]] = ()
    barred: ClassVar[Mapping[Action, tuple[str, str]]] = {}
    """Base actions that this game forbids, each with the refusal and its rule."""
    numbers: ClassVar[tuple[str, ...]] = (
        *("fine", "starting_lv", "terminus_spacing", "turn_minutes", "top_lv", "stack_height", "most_stacks"),
    )
    """Those of `amending.NUMBERS` that a house rule may change in this game."""
    wares: ClassVar[Mapping[str, int]] = {}
    """What this game adds to the shops."""
    garments: ClassVar[tuple[str, ...]] = (HAT,)
    seatless: ClassVar[tuple[str, ...]] = ()
    """Actors who play after the players, and whose orders a player writes."""
    shunts_to_goal: ClassVar[bool] = False
    setup_keys: ClassVar[tuple[str, ...]] = ()
    player_keys: ClassVar[tuple[str, ...]] = ()
    """The keys that this game adds to a position, and to each player in it."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        assert table.graph is not None
        # Its lists would be read through `for_filing`, and so replay differently after each new version.
        if table.version == 1 and self.info.at_table(table.options).whole_rounds:
            raise SetupError("Whole rounds need rules version 2 or later.")
        graph = table.graph.ignoring_marks if table.version == 1 else table.graph
        self.graph = graph.closing(table.house.get("closed", ()), table.house.get("closed_lines", ()))
        self.house = amending.with_house_rules(HOUSES[table.version], table.house)
        self.teams: Mapping[str, list[str]] = table.options.get("teams") or {}
        self.last_round: int = table.house.get("rounds", table.options["rounds"])
        # Earlier versions write "[Opening MC]" on every network.
        self.opening = OPENING() if local_names.is_london(graph) or table.version < 3 else OPENING(graph.goal)
        # The variant's forms are the more exact, so the reader tries them first.
        self.known_actions = self.own_actions + BASE_ACTIONS
        self.actions = tuple(
            action
            for action in BASE_ACTIONS + self.own_actions
            if action not in self.barred and action.name not in self.house.barred
        )

    @classmethod
    def reword(cls, text: str, graph: Graph, quote: Callable[[str], str] = str) -> str:
        return local_names.reword(text, graph, quote)

    @classmethod
    def amendable(cls, version: int, graph: Graph | None, options: Mapping[str, Any]) -> Amendable:
        """Base actions that this game forbids are among them, so that one rule can suit all the games."""
        assert graph is not None
        house, actions = HOUSES[version], BASE_ACTIONS + cls.own_actions
        prices = amending.prices(
            graph, house, actions, {**house.shop, **cls.wares}, "discount" in cls.numbers
        )
        return Amendable(
            settings=(*prices, *amending.settings(house, cls.numbers, options)),
            bans=amending.bans(graph, actions),
            triggers=amending.triggers(graph, actions),
            effects=amending.EFFECTS,
        )

    @cached_property
    def triggers(self) -> list[tuple[dict[str, Any], str]]:
        """The table's "when, if, then" rules, each with its sentence."""
        table = self.table
        if TRIGGERS not in table.house:
            return []
        say = self.amendable(table.version, table.graph, table.options).say
        return [(rule, say({"kind": "trigger", **rule}).sentence) for rule in table.house[TRIGGERS]]

    @abstractmethod
    def each_move(
        self, state: State, before: Sequence[Act] = (), paid: bool = True, to: str | None = None
    ) -> Iterator[Move]:
        """`Game.moves`, one at a time."""

    @abstractmethod
    def allows(self, state: State, order: Order) -> bool:
        """Whether the order is legal."""

    # Items and prices

    @cached_property
    def shop(self) -> Mapping[str, int]:
        """What is for sale, priced in Bronze. Every other item is Cursed."""
        added = {item: price for item, price in self.wares.items() if item not in self.house.shop}
        return {**self.house.shop, **added}

    @cached_property
    def items(self) -> tuple[str, ...]:
        return tuple(self.shop)

    def find_item(self, text: str) -> str | None:
        return find_item(text, self.items)

    def list_price(self, action: Action) -> Tokens:
        if action.name in self.house.house_prices:
            return self.house.house_prices[action.name]
        return action.cost or self.house.prices.get(action.name, FREE)

    def affords(self, action: Action, tokens: Tokens) -> bool:
        """Whether it is allowed at this table, and those tokens would pay for it."""
        return action in self.actions and tokens.covers(self.list_price(action))

    def changed_hands(self, turn: Turn, item: str) -> None:
        """Called when an item has been given, looted or claimed."""

    def pays_income(self, state: State) -> bool:
        return True

    def wild_stations(self, state: State) -> tuple[str, ...]:
        """Those to show: none in a game where nobody may go Wild."""
        return state.wild if WILD in self.actions else ()

    # Players

    def newcomer(self, name: str) -> Player:
        team = next((colour for colour, members in self.teams.items() if name in members), None)
        return Player(name=name, team=team, lv=self.house.starting_lv, tokens=self.house.starting_tokens)

    def writer(self, state: State) -> str:
        """The player who writes this turn's order, and pays any fine."""
        return state.me.name

    def passes_when_missed(self, state: State) -> bool:
        return bool(self.table.options["nmr"] == "pass")

    def read_flags(self, written: Mapping[str, str]) -> Mapping[str, str]:
        if written:
            raise SetupError(f"{self.info.title} has no Flags.")
        return {}

    # Moving

    def piece_name(self, piece: str) -> str:
        return piece

    def origin(self, turn: Turn) -> str:
        """The station of the piece that is to move."""
        return turn.here

    def top_lv(self, turn: Turn) -> int:
        return self.house.top_lv

    def steps(self, turn: Turn) -> int:
        """How long this turn's ride is."""
        lv = turn.me.lv
        return min(lv + turn.extra_steps, self.top_lv(turn)) if lv else 0

    def straddle_height(self, turn: Turn) -> int:
        return len(turn.state.stacks.get(turn.here, ()))

    def reach(self, turn: Turn) -> Reach:
        """Where the Move could go on an empty map."""
        if turn.me.station is None:
            return first_moves(self.graph)
        if turn.special:
            return jumps(self.graph, self.origin(turn), turn.special.destinations(turn))
        return rides(self.graph, turn.here, self.steps(turn))

    def obstacles(self, turn: Turn) -> Set[str]:
        """The stations that the Move may not pass."""
        return turn.state.blocks.keys()

    def obstruction(self, turn: Turn, station: str) -> tuple[str, str]:
        """Why a way through this obstacle is shut, and the rule."""
        return f"The way passes {station}, which {turn.state.blocks[station]} has Blocked.", "Blocking"

    def out_of_reach(self, turn: Turn, station: str) -> tuple[str, str]:
        """Why no LV would take the piece there, and the rule."""
        away = f"{station} is {count(self.graph.hops(turn.here, station), 'hop')} from {turn.here}"
        return f"{away}, and no open ride of up to {self.top_lv(turn)} steps gets there as written.", "Riding"

    def put(self, turn: Turn, station: str, line: str) -> None:
        turn.update(station=station, line=line)

    def settle(self, turn: Turn, home: str) -> None:
        """Declare a Home."""
        turn.update(home=home)

    # Checks, each of which raises Illegal

    def tidy(self, state: State, order: Order) -> Order:
        """The order with whatever it leaves unsaid filled in."""
        return order

    def check_action(self, turn: Turn, act: Act) -> None:
        """A variant's check, made before the action's own."""

    def check_landing(self, turn: Turn, station: str) -> None:
        """Whether the Move, or a walk, may end at the station."""
        state = turn.state
        if not self.graph.open_lines_at(station):
            closed = station if station in self.graph.closed else f"every line at {station}"
            raise Illegal(f"A house rule has closed {closed}.", HOUSE_RULE)
        if state.me.station is None:
            self.check_home(turn, station)
        if station in state.blocks:
            raise Illegal(f"{state.blocks[station]} has Blocked {station} until their next turn.", "Blocking")
        if station == self.graph.goal and not state.mc_open:
            price = self.list_price(OPENING)
            raise Illegal(f"{station} is closed until someone plays {self.opening}, for {price}.", "Riding")

    def check_home(self, turn: Turn, station: str) -> None:
        rule, home = "The first Move", turn.me.home
        if home and station != home:
            raise Illegal(f"Your Home is {home}, so your first Move goes there.", rule, [f"{home} [Home]"])
        if station == self.graph.goal:
            raise Illegal(f"{station} cannot be a Home. Any station that is nobody else's Home can.", rule)
        for other in turn.state.players:
            if other.home == station and not home:
                raise Illegal(f"{station} is {other.name}'s Home. Choose another station.", rule)

    def check_stay(self, turn: Turn, order: Order) -> None:
        """Whether the player may Pass or Farkle."""
        if turn.me.station is None and (move := next(self.each_move(turn.start), None)):
            message = f"A first turn places your piece on its Home, as in {move.order}."
            raise Illegal(message, "The first Move")

    def check_move(self, turn: Turn, order: Order, ride: Ride) -> None:
        """A variant's check of a route that is otherwise legal."""

    def check_end(self, turn: Turn) -> None:
        """Whether the turn may end like this."""

    # Between turns

    def end_turn(self, turn: Turn) -> None:
        """Judge the turn just played: who is out, and who has won."""

    def end_round(self, turn: Turn, chance: Chance | None) -> None:
        """`chance` is None in a preview."""

    def prepare(self, turn: Turn) -> None:
        """What happens to a player as their turn begins."""
        turn.lift_blocks(turn.me.name)
        turn.set_lv(min(turn.me.lv, self.house.top_lv))

    def begin_turn(self, turn: Turn, chance: Chance | None) -> bool:
        """Begin the next turn, and say whether its player has one to play."""
        self.prepare(turn)
        return True
