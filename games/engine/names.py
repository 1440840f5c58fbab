"""Players' names, which are the same name whatever their case, spacing and style of apostrophe."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.engine.english import quoted
from games.engine.errors import SetupError

NAME_LIMIT = 200
LOOKALIKES = str.maketrans(dict.fromkeys("‘’‛`´ʼ′＇", "'") | dict.fromkeys("‐‑‒–—−", "-"))
# Capitals lose the difference between Turkish's two letters i, and Greek's stress mark.
LOST_IN_CAPITALS = re.compile("(?<=i)\u0307|(?<=[\u03b1-\u03c9\u0308])\u0301")


@lru_cache(maxsize=1024)
def strict_key(name: str) -> str:
    """A name without its case and spacing, which is all that rules version 1 overlooks."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(char for char in folded if not char.isspace() and unicodedata.category(char) != "Cf")


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """What two names share if people would type either for the other."""
    key = strict_key(name.translate(LOOKALIKES))
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFD", key).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    return unicodedata.normalize("NFC", LOST_IN_CAPITALS.sub("", letters))


def find_name_strictly(written: str, names: Iterable[str]) -> str | None:
    """The one of `names` that differs from what is written only in case and spacing."""
    known = tuple(names)
    if written in known:
        return written
    if len(written) > NAME_LIMIT:
        return None
    key = strict_key(written)
    return next((name for name in known if strict_key(name) == key), None)


def find_name(written: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was meant. Where two have one `name_key`, only the closer match will do."""
    known = tuple(names)
    if (name := find_name_strictly(written, known)) is not None or len(written) > NAME_LIMIT:
        return name
    key = name_key(written)
    alike = {name for name in known if name_key(name) == key}
    return alike.pop() if len(alike) == 1 else None


def find_each(written: Iterable[str], players: Sequence[str], where: str) -> list[str]:
    """The player whom each name means. `where` begins the refusal of a stranger or a repeat."""
    found: list[str] = []
    for name in written:
        player = find_name(name, players)
        if player is None:
            raise SetupError(f"{where} names {quoted(name)}, who is not playing.")
        if player in found:
            raise SetupError(f"{where} names {player} twice.")
        found.append(player)
    return found


def check_names(names: Iterable[str], reserved: Iterable[str] = ()) -> None:
    """Stored games may seat both O'Hara and O’Hara, so it is the host that keeps new names further apart."""
    seen: dict[str, str] = {}
    for name in names:
        if len(name) > NAME_LIMIT:
            raise SetupError(f"The name {quoted(name)} is longer than {NAME_LIMIT} characters.")
        key = strict_key(name)
        if not key:
            raise SetupError("A player's name is blank.")
        if find_name_strictly(name, reserved):
            raise SetupError(f"No player of this game may be called {quoted(name)}.")
        if key in seen:
            raise SetupError(
                f"{quoted(seen[key])} and {quoted(name)} are one name, ignoring case and spacing."
            )
        seen[key] = name
