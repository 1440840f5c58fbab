"""The protocol that every game implements. The host knows a game by nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from games.engine.chance import Chance
from games.engine.errors import OrderError, SetupError
from games.engine.house import Amendable
from games.engine.info import Info
from network.graph import Graph

State = TypeVar("State")
Position = dict[str, Any]
"""A state as JSON. Databases reorder keys, so nothing may depend on their order."""

ORDER_LIMIT = 1000
"""The most characters in an order."""
FREE_TEXT_LIMIT = 10_000
"""And in one that is free text."""
MOST_CHOICES_SHOWN = 40

Points = int | float


class Table(Struct, frozen=True, kw_only=True):
    """What is fixed at gamestart."""

    players: tuple[str, ...]
    """In the order of play. Newcomers are in the state, not here."""
    options: Mapping[str, Any]
    version: int
    graph: Graph | None = None

    @property
    def house(self) -> Mapping[str, Any]:
        """The house rules, checked. An amendment makes a new table."""
        house: Mapping[str, Any] = self.options.get("house", {})
        return house


class Event(Struct, frozen=True, tag=True):
    """Something that happened. Events are stored, so a released name or field stays as it is."""

    def describe(self) -> str:
        """One plain English sentence."""
        raise NotImplementedError

    def text_lines(self) -> list[str]:
        """As a plain-text report prints it."""
        return [self.describe()]


class Ruling(Struct, frozen=True, kw_only=True):
    """What became of one actor's order."""

    actor: str
    ruling: Literal["accepted", "amended", "nmr"]
    ordered: str | None
    played: str
    reason: str | None = None
    points: Points | None = None
    fines: int = 0


class Verdict(Struct, frozen=True, kw_only=True):
    """What the GM of a hand-run game has made of one turn. All of it is public."""

    report: str = ""
    """Markdown, as is `brief`."""
    scores: dict[str, Points] = {}
    """For this turn. A player who is left out scores nothing."""
    out: tuple[str, ...] = ()
    """The players whom this turn puts out of the game."""
    brief: str = ""
    """What to send in the next turn."""
    ends: bool = False


class Step(Struct, Generic[State], frozen=True):
    """A new state, and how it came about."""

    state: State
    events: tuple[Event, ...] = ()
    rulings: tuple[Ruling, ...] = ()


class Outcome(Struct, frozen=True):
    winners: tuple[str, ...]
    """Empty after a draw."""
    reason: str
    """A whole sentence."""


class Standing(Struct, frozen=True):
    player: str
    cells: tuple[str, ...]
    out: bool = False


class Standings(Struct, frozen=True):
    """A table of the players; `columns` heads the cells after the name."""

    columns: tuple[str, ...]
    rows: tuple[Standing, ...]


class Filing(NamedTuple):
    """An order as the host should store it."""

    text: str
    refusal: OrderError | None = None
    """Why the order cannot be read. If `text` is filed all the same, it will be amended."""


class Rules(ABC, Generic[State]):
    """One game's rules at one table. States are immutable and hold nothing secret."""

    info: ClassVar[Info]
    events: ClassVar[tuple[type[Event], ...]]
    """Every kind of event that the game yields, so that stored ones can be read back."""
    award_units: ClassVar[tuple[str, ...]] = ()
    """What a club's Speaker can give or take through `award`, such as "points"."""
    idle_order: ClassVar[str] = ""
    """What is played, if it is legal, when the moves of a whole round have left a list with no choice."""

    def __init__(self, table: Table) -> None:
        """Take a table that `registry.open_table` has checked against `info`; may raise SetupError."""
        self.table = table

    @abstractmethod
    def set_up(self, setup: Position, chance: Chance) -> Step[State]:
        """Start a game, drawing whatever `setup` does not fix. Raises SetupError for any bad `setup`."""

    @abstractmethod
    def to_play(self, state: State) -> Mapping[str, str]:
        """Each actor who is to play, with the player who writes its order. Empty once the game is over."""

    @abstractmethod
    def read(self, state: State, actor: str, text: str) -> str:
        """The order in standard notation, or an OrderError and never any other."""

    @abstractmethod
    def legal(self, state: State, actor: str) -> Sequence[str]:
        """The record format's `legal`: orders that would be accepted as they stand."""

    @abstractmethod
    def resolve(
        self, state: State, orders: Mapping[str, str | None], chance: Chance, excused: Set[str] = frozenset()
    ) -> Step[State]:
        """Play a turn, whatever the orders say. An actor in `excused` is not fined for an NMR."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    @abstractmethod
    def position(self, state: State) -> Position:
        """The whole state, such that `set_up` continues from it with no draw."""

    @abstractmethod
    def standings(self, state: State) -> Standings:
        """The table that heads the game's page."""

    @abstractmethod
    def round(self, state: State) -> int:
        """The round that the next turn belongs to. In a simultaneous game a round is one turn."""

    @abstractmethod
    def refund(self, state: State, player: str, amount: int) -> Step[State]:
        """Give a player back a fine that they paid, even after the end."""

    @classmethod
    @abstractmethod
    def most_turns(cls, size: int, options: Mapping[str, Any]) -> int:
        """How many turns a game could last."""

    # The rest have defaults that suit a simple game.

    def restore(self, position: Position) -> State:
        """The state that `position` printed."""
        return self.set_up(position, Chance("")).state

    @classmethod
    def amendable(cls, version: int, graph: Graph | None, options: Mapping[str, Any]) -> Amendable:
        """What house rules may change, with the defaults at such a table. They arrive as `table.house`."""
        return Amendable()

    def carry_over(self, state: State) -> Step[State]:
        """Take up a state that other house rules led to. Whoever is then to play must have a legal order."""
        return Step(state)

    @classmethod
    def offered_on(cls, graph: Graph) -> bool:
        """Whether the game can be played on this network."""
        return True

    @classmethod
    def withheld_on(cls, graph: Graph) -> str:
        """Why no new game is offered on this network, if none is. Stored games need only `offered_on`."""
        return (
            ""
            if cls.offered_on(graph)
            else "The network is too small for it, or lacks something that it needs."
        )

    @classmethod
    def reword(cls, text: str, graph: Graph, quote: Callable[[str], str] = str) -> str:
        """The game's own words with this network's names in them, each passed through `quote`."""
        return text

    @classmethod
    def seating(cls, players: Sequence[str], options: Mapping[str, Any], chance: Chance) -> Sequence[str]:
        """The order of play, drawn at gamestart."""
        return players

    @classmethod
    def players_in(cls, position: Position) -> Sequence[str]:
        """The players whom a position names, in the order of play. It has not been checked."""
        names = position.get("order") or position.get("players")
        if not isinstance(names, list | dict):
            return []
        return [name for name in names if isinstance(name, str) and name not in cls.info.reserved_names]

    def document(self, state: State) -> str:
        """Whatever a plain-text reader needs to know of the position besides the standings."""
        return ""

    def choices(self, state: State, actor: str) -> list[str]:
        """What the actor may order, as paragraphs for a letter."""
        legal = self.legal(state, actor)
        if len(legal) > MOST_CHOICES_SHOWN:
            some = legal[:: len(legal) // 10]
            return [f"You have at least {len(legal)} choices, among them: {'; '.join(some)}."]
        return [f"Your choices include: {'; '.join(legal)}."] if legal else []

    def turns_ahead(self, state: State) -> int:
        """For how many turns after this one orders may be sent now."""
        return 0

    def review(self, state: State, actor: str, plan: Sequence[str | None]) -> list[str | OrderError | None]:
        """Read orders for this turn and those after it, each as if the ones before had been played."""
        readings: list[str | OrderError | None] = []
        for text in plan:
            try:
                readings.append(None if text is None else self.read(state, actor, text))
            except OrderError as error:
                readings.append(error)
        return readings

    def for_filing(self, state: State, actor: str, text: str, ahead: int = 0) -> Filing:
        """A newly written order, for `ahead` turns after this one, in words that this table will not mistake.

        A table under an old rules version keeps its old reader. Where that would differ from the newest,
        the order is put in a plain form on which the two agree.
        """
        return Filing(text)

    def mentions_order(self, state: State, text: str) -> bool:
        """Whether any of the text could be an order, or part of one, and so must not be passed over."""
        orders = [order for actor in self.to_play(state) for order in self.legal(state, actor)]
        return any(order.casefold() in text.casefold() for order in orders)

    def pieces(self, state: State) -> Mapping[str, str | None]:
        """Each piece that a conditional order can name, with the station where it stands."""
        return {}

    def as_if_to_play(self, state: State, actor: str) -> State:
        """The state if the actor's turn began now, against which a waiting player's orders are shown."""
        return state

    def rest_of_round(self, state: State) -> Mapping[str, str]:
        """As `to_play`, with everyone who follows in this round. A game that offers `PACE` needs it."""
        return self.to_play(state)

    @property
    def in_turn(self) -> "Rules[State]":
        """The game's own rules, for its board and computer, even at a table that plays whole rounds."""
        return self

    def resolve_as_ruled(
        self, state: State, orders: Mapping[str, str | None], verdict: Verdict
    ) -> Step[State]:
        """Play a turn of a hand-run game. Raises SetupError if the verdict does not fit the game."""
        raise SetupError(f"{self.info.title} is not run by hand, so it takes no ruling from a GM.")

    def award(self, state: State, player: str, amount: int, unit: str) -> State:
        """Give a player who is not out one of `award_units`, or take it. May raise SetupError."""
        raise SetupError(f"{self.info.title} has nothing to award.")

    def admission(self, state: State) -> Literal["closed", "open", "by consent"]:
        """Whether a newcomer may join now."""
        return "closed"

    def admit(self, state: State, player: str) -> Step[State]:
        """Add a newcomer, last in the order of play."""
        raise SetupError(f"{self.info.title} takes no newcomers.")
