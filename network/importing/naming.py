"""Names for stations and lines that orders can tell apart."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count, cycle

from network.graph.checks import LONGEST_CODE, RESERVED
from network.graph.rows import Line
from network.graph.spelling import key, plain, run_together

LONGEST = 50
"""Which leaves room to tell namesakes apart."""
PLATFORM = re.compile(
    r"[\s,(-]+(platform|track|gleis|quai|voie|and[eé]n|binario|spoor)\s+\w{1,3}\)?$"
    r"|[\s,(-]+(north|south|east|west|in|out)bound\)?$|\s+\([0-9A-Z]{1,2}\)$",
    re.IGNORECASE,
)
STATION = re.compile(r"\s+((underground|metro|subway|train|railway|(light )?rail) )?station$", re.IGNORECASE)
COLOURS = (
    *("#DC241F", "#0019A8", "#007229", "#E8A400", "#9B0058", "#00A0E2"),
    *("#B26300", "#00AFAD", "#F3709B", "#6950A1", "#76BC21", "#6A7278"),
)


def tidy(name: str, longest: int = LONGEST) -> str:
    """Without the characters that a name may not have."""
    name = "".join(char if char.isprintable() else " " for char in unicodedata.normalize("NFC", name))
    return " ".join(name.translate(str.maketrans("[]|", "()/")).split())[:longest].strip()


def station_name(stop_name: str) -> str:
    """A stop's name without its platform, and not all in capitals."""
    name = PLATFORM.sub("", " ".join(unicodedata.normalize("NFC", stop_name[:200]).split()))
    if name.isupper() and len(name) > 4:
        name = re.sub(r"[^\W\d_]+('S\b)?", lambda word: word[0].capitalize(), name)
    return tidy(name) or tidy(stop_name)


def without_the_word_station(names: Sequence[str]) -> list[str]:
    """Only where most have it. Elsewhere it is part of a name, as in Penn Station."""
    bare = [STATION.sub("", name) for name in names]
    return (
        bare
        if 2 * sum(one != other for one, other in zip(names, bare, strict=True)) > len(names)
        else list(names)
    )


def tell_apart(names: Mapping[int, str], *qualifiers: Mapping[int, str]) -> dict[int, str]:
    """Namesakes get the first qualifier that differs among them, or else a number."""
    groups: dict[str, list[int]] = {}
    for station, name in names.items():
        groups.setdefault(key(name), []).append(station)
    found, taken = {}, set(RESERVED)
    for group in groups.values():
        telling = (
            each for each in qualifiers if len({key(each[station]) for station in group}) == len(group)
        )
        qualifier = next(telling, None) if len(group) > 1 else None
        for station in group:
            name = f"{names[station]} ({qualifier[station][:24].strip()})" if qualifier else names[station]
            found[station] = _first_free(chain([name], (f"{name} {number}" for number in count(2))), taken)
    return found


def lines_for(drafts: Sequence[tuple[str, str, str]]) -> list[Line]:
    """From each line's short name, long name and colour, any of which may be empty."""
    taken: set[str] = set()
    lines = []
    for (short, long, colour), spare in zip(drafts, cycle(COLOURS), strict=False):
        short, long = (name if key(name) else "" for name in (tidy(short), tidy(long)))
        stem = _code(short or long)
        others = (f"{stem[: LONGEST_CODE - len(str(end))]}{end}" for end in chain("BCDEF", count(2)))
        earlier = set(taken)  # A line's name may read the same as its own code.
        code = _first_free(chain([stem], others), taken)
        names = [f"Line {short}"] if 0 < len(short) <= 2 else [short]
        names += [long, f"{short or long} line".strip()]
        name = _first_free(
            chain(filter(None, names), (f"Line {code} {number}" for number in count(2))), earlier
        )
        taken |= earlier
        digits = colour.strip().removeprefix("#").upper()
        is_usable = re.fullmatch("[0-9A-F]{6}", digits) and digits != "FFFFFF"
        lines.append(Line(code, name, f"#{digits}" if is_usable else spare))
    return lines


def _code(name: str) -> str:
    words: list[str] = [word for word in re.findall("[A-Z0-9]+", plain(name).upper()) if word != "LINE"]
    if len(whole := "".join(words)) < LONGEST_CODE:
        return whole or "L"
    if numbered := [word for word in words if len(word) <= LONGEST_CODE and not word.isalpha()]:
        return numbered[0]
    return (
        words[0][:2]
        if len(words) == 1
        else "".join(word if word.isdigit() else word[0] for word in words)[:3]
    )


def _first_free(names: Iterable[str], taken: set[str]) -> str:
    name = next(name for name in names if not {key(name), run_together(name)} & taken)
    taken |= {key(name), run_together(name)}
    return name
