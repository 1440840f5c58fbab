"""Tokens: four colours, and three metals that make one purse."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple

from games.engine.english import listed

COLOURS = {
    "Re": "Red",
    "Bk": "Black",
    "Bu": "Blue",
    "Gr": "Green",
    "Br": "Bronze",
    "Si": "Silver",
    "Go": "Gold",
}
METALS = ("Br", "Si", "Go")
SILVER, GOLD = 4, 8


class Tokens(Struct, frozen=True, omit_defaults=True, gc=False):
    """A holding or a price. `bronze` is the worth of all three metals."""

    red: int = 0
    black: int = 0
    blue: int = 0
    green: int = 0
    bronze: int = 0

    @classmethod
    def from_coins(cls, coins: Mapping[str, int]) -> Self:
        red, black, blue, green, bronze, silver, gold = (coins.get(code, 0) for code in COLOURS)
        return cls(red, black, blue, green, bronze + SILVER * silver + GOLD * gold)

    @property
    def coins(self) -> dict[str, int]:
        """The count of each colour by its code, with the metals as the fewest coins."""
        gold, rest = divmod(self.bronze, GOLD)
        silver, bronze = divmod(rest, SILVER)
        counts = (self.red, self.black, self.blue, self.green, bronze, silver, gold)
        return dict(zip(COLOURS, counts, strict=True))

    @property
    def total(self) -> int:
        """How many tokens, with the metals counted in Bronze."""
        return self.red + self.black + self.blue + self.green + self.bronze

    def covers(self, price: "Tokens") -> bool:
        return (
            self.red >= price.red
            and self.black >= price.black
            and self.blue >= price.blue
            and self.green >= price.green
            and self.bronze >= price.bronze
        )

    def part_of(self, price: "Tokens") -> "Tokens":
        """As much of the price as these can pay."""
        return Tokens(*map(min, astuple(self), astuple(price)))

    def times(self, price: "Tokens", most: int) -> int:
        """How often these could pay the price, up to `most`."""
        pairs = zip(astuple(self), astuple(price), strict=True)
        return min([most, *(held // due for held, due in pairs if due)])

    def first(self, count: int) -> "Tokens":
        """Up to `count` of these: metals first, then Green, Blue, Black and Red."""
        taken = []
        for held in (self.bronze, self.green, self.blue, self.black, self.red):
            taken.append(min(held, count))
            count -= taken[-1]
        return Tokens(*reversed(taken))

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.red + other.red,
            self.black + other.black,
            self.blue + other.blue,
            self.green + other.green,
            self.bronze + other.bronze,
        )

    def __mul__(self, times: int) -> "Tokens":
        return Tokens(
            self.red * times, self.black * times, self.blue * times, self.green * times, self.bronze * times
        )

    def __sub__(self, other: "Tokens") -> "Tokens":
        return self + other * -1

    def __bool__(self) -> bool:
        return self.total > 0

    def __str__(self) -> str:
        parts = [f"{count} {COLOURS[code]}" for code, count in self.coins.items() if count]
        return listed(parts) or "nothing"


FREE = Tokens()
ONE = {code: Tokens.from_coins({code: 1}) for code in COLOURS}
"""One token of each colour."""
