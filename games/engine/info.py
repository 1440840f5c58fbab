"""What a game says about itself, from which the host makes its lists and the GM's form."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.english import listed

TEAM_COLOURS = ("Red", "Blue", "Green", "Yellow")


class Option(Struct, frozen=True, kw_only=True):
    """One entry of a record's `options`: a choice if it has `choices`, a text, or a whole number."""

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
    is_text: bool = False
    """Markdown of up to `most` characters, for the game's own rules page. It must affect no result."""


PACE = Option(
    key="pace",
    label="At each deadline",
    help="For a whole round, everyone sends a ranked list of orders, and the lists are played in turn.",
    default="move",
    choices=(("move", "One player moves"), ("round", "A whole round is played")),
)
"""A game that is played in turn offers whole rounds by listing this among its options."""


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
    free_text: bool = False
    """Whether an order is any text at all. It is filed as written, lines and all, and is never illegal."""
    hand_run: bool = False
    """Whether a GM rules on each turn after its deadline, through `Rules.resolve_as_ruled`."""
    whole_rounds: bool = False
    """Whether an order is a ranked list, and a turn is a round of them. Only `at_table` sets it."""

    def at_table(self, options: Mapping[str, Any]) -> "Info":
        """As one table plays it, which may be a whole round at each deadline."""
        if options.get(PACE.key) == "round" and PACE in self.options:
            return replace(self, simultaneous=True, whole_rounds=True)
        return self

    @property
    def usual_options(self) -> dict[str, Any]:
        return {option.key: option.offered for option in self.options if option.offered is not None}

    @property
    def sizes_in_words(self) -> str:
        """As in "6, 8 or 10", or "2 to 60"."""
        least, most = min(self.sizes), max(self.sizes)
        is_long_run = 10 < len(self.sizes) == most - least + 1
        return f"{least} to {most}" if is_long_run else listed(self.sizes, "or")
