"""Players' names, which are the same name whatever their case and spacing."""

import unicodedata
from collections.abc import Iterable

from games.engine.english import quoted
from games.engine.errors import SetupError

NAME_LIMIT = 200


def name_key(name: str) -> str:
    """What two names share if a reader could not tell them apart but for case and spacing."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")


def find_name(written: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was meant."""
    known = tuple(names)
    if written in known:
        return written
    if len(written) > NAME_LIMIT:
        return None
    key = name_key(written)
    return next((name for name in known if name_key(name) == key), None)


def check_names(names: Iterable[str], reserved: Iterable[str] = ()) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if len(name) > NAME_LIMIT:
            raise SetupError(f"The name {quoted(name)} is longer than {NAME_LIMIT} characters.")
        key = name_key(name)
        if not key:
            raise SetupError("A player's name is blank.")
        if find_name(name, reserved):
            raise SetupError(f"No player of this game may be called {quoted(name)}.")
        if key in seen:
            raise SetupError(
                f"{quoted(seen[key])} and {quoted(name)} are one name, ignoring case and spacing."
            )
        seen[key] = name
