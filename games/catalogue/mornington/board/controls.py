"""What one step of the order form shows, and how a press of one of its buttons asks for the next."""

from typing import Literal
from urllib.parse import urlencode

from msgspec import Struct, json, structs

from games.catalogue.mornington.board.scene import Scene


class Ask(Struct, frozen=True):
    """The whole state of the form, so that the server keeps none."""

    order: str = ""
    """The draft, in notation."""
    action: str = ""
    """The key of an action whose blanks are being filled."""
    at: str = ""
    """The station just tapped, or picked from the list."""

    def __str__(self) -> str:
        return urlencode(
            {key: value for key, value in structs.asdict(self).items() if value or key == "order"}
        )


class Verdict(Struct, frozen=True):
    tone: Literal["win", "lose", "good", "warn"]
    text: str


class Button(Struct, frozen=True):
    label: str
    ask: Ask
    cost: str = ""
    help: str = ""
    tone: str = ""
    """That of a Verdict, or "chosen"."""


class Menu(Struct, frozen=True):
    title: str
    buttons: tuple[Button, ...]
    folded: bool = False


class Preview(Struct, frozen=True):
    """What a tap on a target shows at once, before the site has answered."""

    words: str
    path: tuple[str, ...]
    lines: tuple[str, ...]
    """Empty for a jump."""


class Purse(Struct, frozen=True):
    owner: str
    """Empty for the reader's own."""
    lv: int
    coins: tuple[tuple[str, int], ...]
    """Each colour's name, with its number."""
    luggage: str


class Target(Struct, frozen=True, omit_defaults=True):
    """A station that can be tapped."""

    station: str
    kind: Literal["free", "paid", "take", "lose", "win", "pick", "piece", "any"]
    """With "any", so many can be that marking them would only hide the map."""
    tag: str = ""
    """A word or a price, written under its name."""
    coin: tuple[str, int] | None = None
    """The colour and number of the tokens that it costs, or of the first kind of them."""
    preview: Preview | None = None
    group: str = ""
    """Its heading in the list of stations."""


class Step(Struct, frozen=True, kw_only=True):
    prompt: str
    """What to do next."""
    ask: Ask
    """To which a tap adds its station."""
    scene: Scene
    targets: tuple[Target, ...] = ()
    pick: str = ""
    """The label of the list of targets. Empty if the menus already offer them all."""
    help: str = ""
    lead: tuple[Button, ...] = ()
    """What this turn has made possible, shown before all else."""
    menus: tuple[Menu, ...] = ()
    own: tuple[str, ...] = ()
    """The stations of the player's Czech pieces, any of which can be picked up at any step."""
    focus: tuple[str, ...] = ()
    """The stations that the view must hold."""
    near: tuple[str, ...] = ()
    """Those that it should hold next, before the rest of the contest."""
    chosen: str = ""
    """The station of the Czech piece in hand."""
    undo: Ask | None = None
    complete: bool = False
    """Whether the draft is a legal order as it stands."""
    report: tuple[str, ...] = ()
    purse: Purse | None = None
    verdict: Verdict | None = None
    problem: str = ""
    """Why what was typed or tapped is refused."""
    refused: str = ""
    """The typed order that was refused, so that it stays in its field."""
    controlled: frozenset[str] = frozenset()
    """Czech Variant: the stations that an opponent controls."""
    mover: str = ""
    """The station of the piece that a target would move."""

    @property
    def written(self) -> str:
        return self.refused or self.ask.order

    @property
    def drawing(self) -> str:
        """What order.js needs besides the scene, as JSON."""
        fields = ("targets", "focus", "near", "chosen", "own", "mover", "written", "complete")
        parts = {field: getattr(self, field) for field in fields}
        return json.encode(parts | {"ask": str(self.ask), "controlled": sorted(self.controlled)}).decode()
