"""What a game says about itself, from which the host makes its lists and the GM's form."""

from typing import Any, Literal

from msgspec import Struct

TEAM_COLOURS = ("Red", "Blue", "Green", "Yellow")


class Option(Struct, frozen=True, kw_only=True):
    """One entry of a record's `options`: a choice if it has `choices`, otherwise a whole number."""

    key: str
    label: str
    help: str
    default: Any
    """What a record that leaves it out means. None also makes null a valid value."""
    offered: Any = None
    """What the GM's form starts with, where that is not `default`."""
    choices: tuple[tuple[str, str], ...] = ()
    """Pairs of value and label."""
    least: int = 1
    most: int = 1000


class Info(Struct, frozen=True, kw_only=True):
    slug: str
    """The record's `game`."""
    title: str
    summary: str
    """One sentence for someone who has never heard of it."""
    credit: str
    family: str
    """Games of one family share templates and a board."""
    sizes: tuple[int, ...]
    usual_size: int
    simultaneous: bool
    """Whether all order at once, in secret. Otherwise a turn resolves as soon as its player is ready."""
    turn_hours: int
    """The turn length that the GM's form offers."""
    versions: tuple[int, ...] = (1,)
    """Every released rules version, the current one last."""
    options: tuple[Option, ...] = ()
    teams: Literal["never", "optional", "always"] = "never"
    """Teams reach the engine as the option `teams`: a colour from TEAM_COLOURS to its players."""
    on_network: bool = False
    reserved_names: tuple[str, ...] = ()
    """Names that no player may have, such as that of an actor with no seat."""
