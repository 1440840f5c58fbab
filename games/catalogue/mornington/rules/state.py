"""A position. States share their unchanged parts, so nothing in one may ever be altered."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from games.catalogue.mornington.rules.tokens import Tokens
from games.engine.protocol import Outcome


class Player(Struct, frozen=True, kw_only=True):
    name: str
    lv: int
    tokens: Tokens
    team: str | None = None
    station: str | None = None
    """None before the first Move and once out. In the Czech Variant, the Commuter's."""
    line: str | None = None
    home: str | None = None
    """In Capture the Flag, the team's HQ from the moment that it has one."""
    out: bool = False
    luggage: tuple[str, ...] = ()
    wearing: tuple[str, ...] = ()
    termini: tuple[str, ...] = ()
    """Those that will pay the player no more Gold, in order of name."""

    pecked: bool = False
    """Hunt the Ostrich: may not Pounce until the end of their next turn."""
    quadrant: str | None = None
    pieces: Mapping[str, str] = {}
    """Czech Variant: the station of each piece but the Commuter."""
    unmoved: frozenset[str] = frozenset()
    """Czech Variant: the Tourists that still have their first Move."""

    def allied_with(self, other: "Player") -> bool:
        return self.name == other.name or (self.team is not None and self.team == other.team)


class State(Struct, frozen=True, kw_only=True):
    players: tuple[Player, ...]
    """In the order of play."""
    mover: int = 0
    """The index of the player to play."""
    round: int = 1
    mc_open: bool = False
    wild: tuple[str, ...] = ()
    blocks: Mapping[str, str] = {}
    """Each Blocked station, with its blocker."""
    stacks: Mapping[str, tuple[str, ...]] = {}
    """Token codes, bottom first."""
    outcome: Outcome | None = None

    flags: Mapping[str, str] = {}
    """Capture the Flag: the station of each resting Flag, by its team."""
    stick_settled: bool = False
    """Hunt the Ostrich: the holder has carried the Stick since the end of their previous turn."""
    stick_claimable: bool = False
    """Hunt the Ostrich: the Ostrich has played since the Stick went to its present holder."""

    @property
    def me(self) -> Player:
        """The player to play."""
        return self.players[self.mover]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def player(self, name: str) -> Player:
        return self.players[self.seat(name)]

    def seat(self, name: str) -> int:
        for seat, player in enumerate(self.players):
            if player.name == name:
                return seat
        raise KeyError(name)

    def others(self) -> Iterator[Player]:
        """Everyone still in but the player to play."""
        return (player for seat, player in enumerate(self.players) if seat != self.mover and not player.out)

    def side(self, player: Player) -> tuple[str, ...]:
        """The player's team, or the player alone."""
        return tuple(other.name for other in self.players if other.allied_with(player))
