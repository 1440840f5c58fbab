"""A turn in progress: the state so far, and what the turn has used up."""

from collections.abc import Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.catalogue.mornington.rules.events import BlockLifted, ChangedLV, Ended, WentOut
from games.catalogue.mornington.rules.orders import Act, Order
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import FREE, Tokens
from games.engine.protocol import Event, Outcome
from network.graph import Ride

if TYPE_CHECKING:
    from games.catalogue.mornington.rules.actions.action import Action, SpecialMove
    from games.catalogue.mornington.rules.game import Game

T = TypeVar("T")
COMMUTER = "C"


class Turn(Struct):
    """Mutable, but it holds only immutable values, so `fork` is cheap and a failed try leaves no trace."""

    game: "Game"
    start: State
    state: State
    piece: str = ""
    events: tuple[Event, ...] = ()
    acts: tuple[Act, ...] = ()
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


def less_one(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def without(mapping: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: value for other, value in mapping.items() if other != key}
