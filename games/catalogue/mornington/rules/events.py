"""What can happen in any Mornington game. A variant's own events are beside its rules."""

from games.catalogue.mornington.rules.local_names import line_title
from games.catalogue.mornington.rules.tokens import COLOURS, Tokens
from games.engine.english import listed
from games.engine.protocol import Event


def whose(player: str, piece: str) -> str:
    return f"{player}'s {piece}" if piece else player


class WildDrawn(Event, frozen=True):
    stations: tuple[str, ...]

    def describe(self) -> str:
        return f"The Wild stations are {listed(self.stations)}."


class Placed(Event, frozen=True):
    """A first Move."""

    player: str
    station: str
    line: str

    def describe(self) -> str:
        return f"{self.player} started from Home at {self.station}."


class Rode(Event, frozen=True):
    """`path` includes both ends, and `lines[i]` is the code of the line from `path[i]`."""

    player: str
    piece: str
    """The name of a Czech piece, such as "Driver"; otherwise empty."""
    path: tuple[str, ...]
    lines: tuple[str, ...]
    legs: tuple[tuple[str, str], ...]
    """The name of each line taken, with the station where it was left."""

    def describe(self) -> str:
        legs = ", then ".join(f"{line_title(line)} to {station}" for line, station in self.legs)
        return f"{whose(self.player, self.piece)} rode from {self.path[0]} on {legs}."


class Jumped(Event, frozen=True):
    player: str
    piece: str
    path: tuple[str, ...]
    """The station left and the station reached."""
    line: str
    special: str

    def describe(self) -> str:
        how = {"Home": "went Home", "Wild": "went Wild", "Straddle": "Straddled"}.get(self.special)
        how = how or f"took a {self.special}"
        return f"{whose(self.player, self.piece)} {how} from {self.path[0]} to {self.path[-1]}."


class Stayed(Event, frozen=True):
    player: str
    how: str

    def describe(self) -> str:
        return f"{self.player} {'Passed' if self.how == 'Pass' else 'Farkled, staying put'}."


class ChangedLV(Event, frozen=True):
    player: str
    was: int
    now: int

    def describe(self) -> str:
        way = "up" if self.now > self.was else "down"
        return f"{self.player}'s LV went {way} from {self.was} to {self.now}."


class Paid(Event, frozen=True):
    player: str
    tokens: Tokens
    action: str

    def describe(self) -> str:
        return f"{self.player} paid {self.tokens} for {self.action}."


class Earned(Event, frozen=True):
    player: str
    tokens: Tokens
    terminus: str | None = None

    def describe(self) -> str:
        why = f" for setting off from {self.terminus}" if self.terminus else ""
        return f"{self.player} earned {self.tokens}{why}."


class Triggered(Event, frozen=True):
    """A "when, if, then" rule has acted. `effect` follows the player's name."""

    player: str
    effect: str
    rule: str

    def describe(self) -> str:
        return f"{self.player} {self.effect}, by a house rule: {self.rule}."


class Opened(Event, frozen=True):
    player: str
    station: str

    def describe(self) -> str:
        return f"{self.player} opened {self.station} to all."


class Handled(Event, frozen=True):
    """Something done with an item; `verb` is "ate", "bought", "put on" or "discarded"."""

    player: str
    verb: str
    item: str

    def describe(self) -> str:
        return f"{self.player} {self.verb} the {self.item}."


class Gave(Event, frozen=True):
    player: str
    item: str
    to: str

    def describe(self) -> str:
        return f"{self.player} gave the {self.item} to {self.to}."


class Walked(Event, frozen=True):
    player: str
    path: tuple[str, ...]
    line: str

    def describe(self) -> str:
        return f"{self.player} walked from {self.path[0]} to {self.path[-1]}."


class Blocked(Event, frozen=True):
    player: str
    station: str

    def describe(self) -> str:
        return f"{self.player} Blocked {self.station}."


class BlockLifted(Event, frozen=True):
    player: str
    station: str

    def describe(self) -> str:
        return f"{self.player}'s Block on {self.station} was lifted."


class Shunted(Event, frozen=True):
    player: str
    target: str
    """A player, "the Token Stack" or a Flag."""
    path: tuple[str, ...]
    lines: tuple[str, ...]

    def describe(self) -> str:
        return f"{self.player} shunted {self.target} from {self.path[0]} to {self.path[-1]}."


class Looted(Event, frozen=True):
    player: str
    victim: str
    thing: str
    """An item, or a token's code."""

    def describe(self) -> str:
        thing = f"a {COLOURS[self.thing]} Token" if self.thing in COLOURS else f"the {self.thing}"
        return f"{self.player} looted {thing} from {self.victim}."


class Stacked(Event, frozen=True):
    player: str
    token: str
    station: str
    height: int

    def describe(self) -> str:
        return f"{self.player} put a {COLOURS[self.token]} Token on {self.station}, a stack of {self.height}."


class Collected(Event, frozen=True):
    player: str
    token: str
    station: str

    def describe(self) -> str:
        return f"{self.player} collected a {COLOURS[self.token]} Token from {self.station}."


class Fined(Event, frozen=True):
    """`player` paid `amount` in Bronze for `actor`'s turn."""

    player: str
    actor: str
    amount: int
    missed: bool

    def describe(self) -> str:
        fault = "a missed turn" if self.missed else "an illegal order"
        behalf = "" if self.actor == self.player else f" for the {self.actor}"
        if not self.amount:
            return f"{self.player} had no Bronze to pay the fine for {fault}{behalf}."
        return f"{self.player} was fined {self.amount} Bronze for {fault}{behalf}."


class Refunded(Event, frozen=True):
    player: str
    amount: int

    def describe(self) -> str:
        return f"{self.player} got back a fine of {self.amount} Bronze."


class Admitted(Event, frozen=True):
    player: str

    def describe(self) -> str:
        return f"{self.player} joined the game."


class WentOut(Event, frozen=True):
    player: str
    reason: str

    def describe(self) -> str:
        return f"{self.player} is out: {self.reason}."


class LeftToChance(Event, frozen=True):
    """Only in a preview, which is never given the seed."""

    what: str

    def describe(self) -> str:
        return f"{self.what} will be drawn at random."


class Ended(Event, frozen=True):
    winners: tuple[str, ...]
    reason: str

    def describe(self) -> str:
        return self.reason


EVENTS: tuple[type[Event], ...] = (
    *(WildDrawn, Placed, Rode, Jumped, Stayed, ChangedLV, Paid, Earned, Opened, Handled, Gave, Walked),
    *(Blocked, BlockLifted, Shunted, Looted, Stacked, Collected),
    *(Fined, Refunded, Admitted, WentOut, LeftToChance, Ended, Triggered),
)
