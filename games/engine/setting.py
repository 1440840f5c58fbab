"""One value that a rule can set: its meaning, its bounds, its default, and how it is said."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.english import count, listed, quoted
from games.engine.errors import SetupError
from games.engine.names import NAME_LIMIT, find_name

MOST_LISTED = 20
"""A refusal lists the choices only if there are no more than this."""


@dataclass(frozen=True)
class Setting:
    """A choice if it has `choices`, an amount of tokens if it has `tokens`, and otherwise a whole number."""

    key: str
    """Its place in a record's `house`. A slash goes one level down, as in "prices/Opening MC"."""
    wording: str
    """A sentence with no full stop, and {} for the value: "Opening MC costs {}"."""
    default: Any = None
    least: int = 0
    most: int = 100
    """For an amount, the most of each token."""
    unit: str = ""
    """What a number counts, in the singular. It must form its plural with an s."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each value, with its words."""
    tokens: Mapping[str, str] = field(default_factory=dict)
    """Each token's code, with its name. A value is an object from code to count."""
    group: str = ""
    """The heading that a form lists it under."""
    find: Callable[[str], str | None] | None = None
    """Reads a choice that is written in some other way, such as a station's short name."""

    @property
    def label(self) -> str:
        """The wording with a blank for the value."""
        return self.wording.format(f"… {self.unit}s" if self.unit else "…")

    def check(self, value: Any) -> Any:
        """The value in its standard form. Raises SetupError."""
        if self.choices:
            return self._choice(value)
        if self.tokens:
            return self._amount(value)
        if type(value) is int and self.least <= value <= self.most:
            return value
        raise self._refusal(f"a whole number from {self.least} to {self.most}", value)

    def words(self, value: Any) -> str:
        """A checked value, as in "1 Gold", "−5" or "two thirds"."""
        if self.choices:
            return self.choices[value]
        if self.tokens:
            held = [f"{value[code]} {name}" for code, name in self.tokens.items() if code in value]
            return listed(held) or "nothing"
        return (count(value, self.unit) if self.unit else str(value)).replace("-", "−", value < 0)

    def say(self, value: Any) -> str:
        return self.wording.format(self.words(value))

    def _choice(self, value: Any) -> str:
        if isinstance(value, str) and len(value) <= NAME_LIMIT:
            found = _named(value, self.choices) or (self.find(value) if self.find else None)
            if found in self.choices:
                return str(found)
        few = len(self.choices) <= MOST_LISTED
        wanted = listed(map(quoted, self.choices), "or") if few else "a name that this game lets a rule use"
        raise self._refusal(wanted, value)

    def _amount(self, value: Any) -> dict[str, int]:
        wanted = f"from 0 to {self.most} each of {listed(self.tokens)}"
        if not isinstance(value, dict):
            raise self._refusal(wanted, value)
        counts: dict[str, int] = {}
        for name, number in value.items():
            code = _named(name, self.tokens)
            if code is None or code in counts or type(number) is not int or not 0 <= number <= self.most:
                raise self._refusal(wanted, f"{number} {name}")
            counts[code] = number
        return {code: counts[code] for code in self.tokens if counts.get(code)}

    def _refusal(self, wanted: str, value: Any) -> SetupError:
        return SetupError(f"{quoted(self.key)} ({self.label}) must be {wanted}, not {quoted(value)}.")


def _named(written: str, named: Mapping[str, str]) -> str | None:
    """The key that was meant, whether it or its words were written."""
    if key := find_name(written, named):
        return key
    words = find_name(written, named.values())
    return next((key for key in named if named[key] == words), None)
