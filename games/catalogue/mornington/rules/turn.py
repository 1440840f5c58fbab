"""A turn, the order that is played in it, and the actions in that order. These types refer to one another."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, ClassVar, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.catalogue.mornington.rules.events import BlockLifted, ChangedLV, Ended, WentOut
from games.catalogue.mornington.rules.house import House
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import FREE, Tokens
from games.catalogue.mornington.rules.wording import fill, pattern
from games.engine.errors import Illegal
from games.engine.protocol import Event, Outcome
from network.graph import Graph, Ride

T = TypeVar("T")
Args = tuple[str, ...]
Source = Literal["published", "archive", "house"]
COMMUTER = "C"
# A bracket in a player's name would end the action early.
ROUND_BRACKETS = str.maketrans("[{［｛]}］｝", "(((())))")


class Act(Struct, frozen=True):
    """One action with its arguments."""

    action: "Action"
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"[{self.action.text(*self.args).translate(ROUND_BRACKETS)}]"


class Order(Struct, frozen=True, kw_only=True):
    """One turn: `to` a station, or else `stay`. With neither it is a draft whose Move is not yet chosen."""

    piece: str = ""
    """Czech Variant only."""
    before: tuple[Act, ...] = ()
    to: str = ""
    stay: Literal["", "Pass", "Farkle"] = ""
    line: str = ""
    via: tuple[str, ...] = ()
    after: tuple[Act, ...] = ()

    @property
    def acts(self) -> tuple[Act, ...]:
        return self.before + self.after

    def first(self, act: Act) -> "Order":
        """This order with one more action before its Move."""
        return replace(self, before=(*self.before, act))

    def then(self, act: Act) -> "Order":
        """This order with one more action at its end."""
        return replace(self, after=(*self.after, act))

    def __str__(self) -> str:
        words = [f"({self.piece})"] if self.piece else []
        words += map(str, self.before)
        if move := self.to or self.stay:
            words.append(move)
        if self.line:
            words.append(f"({self.line})")
        if self.via:
            words.append(f"via {', '.join(self.via)}")
        words += map(str, self.after)
        return " ".join(words)


PASS = Order(stay="Pass")
FARKLE = Order(stay="Farkle")


class ActionRules(Protocol):
    """The part of `base.BaseRules` that a turn and its actions use."""

    graph: Graph
    house: House
    teams: Mapping[str, list[str]]
    last_round: int
    opening: Act
    garments: ClassVar[tuple[str, ...]]
    shunts_to_goal: ClassVar[bool]

    @property
    def shop(self) -> Mapping[str, int]: ...
    def list_price(self, action: "Action") -> Tokens: ...
    def changed_hands(self, turn: "Turn", item: str) -> None: ...
    def origin(self, turn: "Turn") -> str: ...
    def straddle_height(self, turn: "Turn") -> int: ...
    def check_landing(self, turn: "Turn", station: str) -> None: ...
    def put(self, turn: "Turn", station: str, line: str) -> None: ...


class Turn(Struct):
    """A turn in progress. It is mutable but holds only immutable values, so `fork` is a cheap copy."""

    game: ActionRules
    start: State
    state: State
    piece: str = ""
    events: tuple[Event, ...] = ()
    acts: tuple[Act, ...] = ()
    acts_before: int = 0
    """How many of them came before the Move."""
    minutes: int = 0
    spent: Tokens = FREE
    extra_steps: int = 0
    special: "SpecialMove | None" = None
    moved: bool = False
    """Whether the Move, Pass or Farkle is over."""
    ride: Ride | None = None
    shunted: str | None = None
    """The player who was shunted."""
    order: Order | None = None
    """The whole order in its standard form, once it has been played."""

    def fork(self) -> "Turn":
        return copy(self)

    @property
    def me(self) -> Player:
        state = self.state
        return state.players[state.mover]

    @property
    def here(self) -> str:
        """The station of the player's own piece, which is on the map whenever an action is played."""
        station = self.me.station
        assert station is not None
        return station

    @property
    def is_own_piece(self) -> bool:
        """Whether the piece that moves is the one with the LV and the tokens (4.2.1)."""
        return self.piece in ("", COMMUTER)

    @property
    def passed(self) -> tuple[str, ...]:
        """The stations that the Move passed or ended at."""
        return self.ride.path[1:] if self.ride else ()

    def played(self, action: "Action") -> bool:
        return any(act.action.name == action.name for act in self.acts)

    def tell(self, event: Event) -> None:
        self.events += (event,)

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def update(self, name: str | None = None, /, **changes: Any) -> None:
        """Change a player: by default, the one to play."""
        state = self.state
        seat = state.mover if name is None else state.seat(name)
        players = list(state.players)
        players[seat] = replace(players[seat], **changes)
        self.state = replace(state, players=tuple(players))

    def gain(self, tokens: Tokens, name: str | None = None) -> None:
        self.update(name, tokens=self._player(name).tokens + tokens)

    def lose(self, tokens: Tokens, name: str | None = None) -> None:
        self.update(name, tokens=self._player(name).tokens - tokens)

    def pack(self, item: str, name: str | None = None) -> None:
        self.update(name, luggage=(*self._player(name).luggage, item))

    def unpack(self, item: str, name: str | None = None) -> None:
        self.update(name, luggage=less_one(self._player(name).luggage, item))

    def hand_over(self, item: str, giver: str, taker: str) -> None:
        self.unpack(item, giver)
        self.pack(item, taker)
        self.game.changed_hands(self, item)

    def set_lv(self, lv: int, name: str | None = None) -> None:
        player = self._player(name)
        if lv != player.lv:
            self.update(name, lv=lv)
            self.tell(ChangedLV(player.name, player.lv, lv))

    def lift_blocks(self, name: str) -> None:
        blocks = self.state.blocks
        if name in blocks.values():
            self.set(blocks={station: by for station, by in blocks.items() if by != name})
            self.events += tuple(BlockLifted(name, at) for at in sorted(blocks) if blocks[at] == name)

    def put_out(self, name: str, reason: str) -> None:
        """Take a player out of the game, with everything that they have."""
        self.update(name, out=True, station=None, line=None, home=None, lv=0, tokens=FREE)
        self.update(name, luggage=(), wearing=(), pieces={}, unmoved=frozenset())
        self.tell(WentOut(name, reason))
        self.lift_blocks(name)

    def end(self, winners: tuple[str, ...], reason: str) -> None:
        # A finished position names nobody to play, so `mover` is put where reading that position puts it.
        mover = next(seat for seat, player in enumerate(self.state.players) if not player.out)
        self.set(
            outcome=Outcome(winners, reason), mover=mover, round=min(self.state.round, self.game.last_round)
        )
        self.tell(Ended(winners, reason))

    def win(self, player: Player, how: str) -> None:
        """End the game for the player's side. `how` follows "wins"."""
        side = f"The {player.team} team" if player.team else player.name
        self.end(self.state.side(player), f"{side} wins {how}.")

    def crown_survivor(self) -> None:
        """End the game if only one side is left in it."""
        first, *rest = (player for player in self.state.players if not player.out)
        if not self.state.outcome and all(first.allied_with(player) for player in rest):
            self.win(first, "as the last left in")

    def _player(self, name: str | None) -> Player:
        return self.me if name is None else self.state.player(name)


class Action:
    """What the referee, the reader, the order form and the rules page know of an action."""

    name: str
    """Actions of one name count as one, for the price list and for the limit of once a turn."""
    forms: tuple[str, ...]
    """How it may be written, the standard way first. Each {placeholder} is an `ArgumentReader` method."""
    phase: Literal["Pre", "Neut", "Post"]
    minutes = 0
    summary: str
    rule = "Actions"
    source: Source = "house"
    """Section 4, the Nomic's archives (with details by the house), or the house alone."""
    aggressive = False
    essential = False
    """Whether the game needs it so much that no house rule may bar it."""
    repeats = False
    """Whether it may be played again in one turn, for a different thing."""
    shapes_move = False
    """Whether it is chosen as part of the Move, as LV changes and Special Moves are."""
    cost: Tokens | None = None
    """A price fixed by Section 4. Otherwise the house's list has it."""
    cost_note = ""
    """What it costs, where that depends on the arguments."""

    effect: Callable[..., None]
    """Checks and plays it, given the turn and the arguments, once paid for. Raises Illegal."""

    def __call__(self, *args: str) -> Act:
        return Act(self, args)

    def __repr__(self) -> str:
        return self.notation

    @property
    def notation(self) -> str:
        return f"[{pattern(self.forms[0])}]"

    @property
    def title(self) -> str:
        """Its name in a house rule."""
        return self.name

    @property
    def has_list_price(self) -> bool:
        """Whether it has one price, which a house rule could change."""
        return type(self).price is Action.price and not self.cost_note

    def text(self, *args: str) -> str:
        return fill(self.forms[0], args)

    def describe_cost(self, game: ActionRules) -> str:
        price = game.list_price(self)
        return self.cost_note or (str(price) if price else "free")

    def price(self, turn: Turn, args: Args) -> Tokens:
        return turn.game.list_price(self) if turn.is_own_piece or self.cost else FREE

    def candidates(self, turn: Turn) -> Iterable[Args]:
        """Possible arguments, including all the legal ones. The referee rejects the rest."""
        return [()]

    def refuse(self, message: str) -> Illegal:
        return Illegal(message, self.rule)

    def need_item(self, turn: Turn, item: str) -> None:
        if item not in turn.me.luggage:
            held = ", ".join(dict.fromkeys(turn.me.luggage)) or "nothing"
            raise self.refuse(f"You have no {item} in your luggage, which holds {held}.")

    def need_passed(self, turn: Turn, station: str) -> None:
        if station not in turn.passed:
            those = f": {', '.join(turn.passed)}" if turn.passed else ", and you made no Move"
            raise self.refuse(f"{station} is not a station that your Move passed or ended at{those}.")


class SpecialMove(Action):
    """A jump that replaces the ride."""

    phase = "Pre"
    minutes = 20
    rule = "Special Moves"
    shapes_move = True

    def destinations(self, turn: Turn) -> tuple[str, ...]:
        """Where it leads from here. Raises Illegal if it cannot be played from here at all."""
        raise NotImplementedError

    def effect(self, turn: Turn) -> None:
        if turn.special:
            raise self.refuse("A turn has room for only one Special Move.")
        if turn.me.lv != turn.start.me.lv:
            raise self.refuse(f"LV cannot be changed in the turn of a Special Move such as {self.notation}.")
        self.destinations(turn)
        turn.special = self


def less_one(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def without(mapping: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: value for other, value in mapping.items() if other != key}
