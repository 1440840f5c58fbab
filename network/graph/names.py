"""Reading the names of stations and lines as people type them. A misspelling is never guessed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Literal, NamedTuple

from network.graph.rows import Line, Station
from network.graph.spelling import SHORT, key, plain, run_together, short_words, words

LONGEST_TYPED = 200
MOST_SUGGESTIONS = 5
LEAST_LIKENESS = 0.74
NEAR_THE_BEST = 0.08
SHORTEST_ABBREVIATION = 3


class Reading(NamedTuple):
    """`names` has the one match, the candidates, the suggestions (best first), or nothing."""

    kind: Literal["match", "ambiguous", "suggest", "unknown"]
    names: tuple[str, ...] = ()

    @property
    def match(self) -> str | None:
        return self.names[0] if self.kind == "match" else None


class Names:
    """An index of (spelling, name) pairs. `derived` spellings give way to `given` ones."""

    def __init__(
        self,
        given: list[tuple[str, str]],
        derived: Iterable[tuple[str, str]],
        padding: str,
        word: re.Pattern[str],
    ) -> None:
        self._given = given
        self._padding = re.compile(rf"^\W*the\s+|(\s({padding}))+\W*$")
        self._word = word
        self._key, self._joined = partial(key, word=word), partial(run_together, word=word)
        exact = _index(given, self._joined) | _index(given, self._key)
        self._index = _index(derived, self._key) | exact
        self.all_distinct = all(len(names) == 1 for names in exact.values())

    def find(self, typed: str) -> str | None:
        names = self._spelt(typed)
        return names[0] if len(names) == 1 else None

    def read(self, typed: str) -> Reading:
        if names := self._spelt(typed):
            return Reading("match" if len(names) == 1 else "ambiguous", names)
        if len(typed) > LONGEST_TYPED or not self._key(typed):
            return Reading("unknown")
        typed = self._unpadded(typed)
        if len(names := self._beginning(typed)) > 1:
            return Reading("ambiguous", names)
        names = names or self._alike(typed) or self._abbreviated(typed) or self._within(typed)
        return Reading("suggest", names[:MOST_SUGGESTIONS]) if names else Reading("unknown")

    def _spelt(self, typed: str) -> tuple[str, ...]:
        if len(typed) > LONGEST_TYPED:
            return ()
        for text in (typed, self._unpadded(typed)):
            if names := self._index.get(self._key(text)) or self._index.get(self._joined(text)):
                return names
        return self._cut_short(typed) if "." in typed else ()

    def _unpadded(self, typed: str) -> str:
        return self._padding.sub("", plain(typed))

    @cached_property
    def _worded(self) -> list[tuple[list[str], list[str], str]]:
        return [
            (words(spelling, self._word), short_words(spelling, self._word), name)
            for spelling, name in self._given
        ]

    def _cut_short(self, typed: str) -> tuple[str, ...]:
        """Names of several words, some cut short with a full stop, as in "Picc. Circus"."""
        parts = re.findall(rf"({self._word.pattern})(\.?)", plain(typed))
        return self._word_for_word([(part, bool(stop)) for part, stop in parts if part != "and"])

    def _abbreviated(self, typed: str) -> tuple[str, ...]:
        """Names of several words, some cut short with no full stop, as in "Tott Ct Rd"."""
        parts = [(part, len(part) >= SHORTEST_ABBREVIATION) for part in words(typed, self._word)]
        return self._word_for_word(parts)

    def _word_for_word(self, parts: list[tuple[str, bool]]) -> tuple[str, ...]:
        """The names with one word for each (typed word, whether it may be cut short)."""
        return _distinct(
            name
            for whole, _, name in self._worded
            if 1 < len(parts) == len(whole) and all(map(_stands_for, parts, whole))
        )

    def _beginning(self, typed: str) -> tuple[str, ...]:
        start = short_words(typed, self._word)
        return _distinct(name for _, short, name in self._worded if short[: len(start)] == start)

    def _within(self, typed: str) -> tuple[str, ...]:
        """Names typed among other words, longest first."""
        said = f" {' '.join(short_words(typed, self._word))} "
        found = [(text, name) for _, short, name in self._worded if (text := f" {' '.join(short)} ") in said]
        return _distinct(name for _, name in sorted(found, key=lambda pair: -len(pair[0])))

    def _alike(self, typed: str) -> tuple[str, ...]:
        # Imported late: adjudicating well-spelt orders should not pay for it.
        from rapidfuzz.distance.OSA import normalized_similarity

        said = {"".join(words(typed, self._word)), self._key(typed)}
        scores: dict[str, float] = defaultdict(float)
        for part, weight, name in self._parts:
            for text in said:
                begun = 0.8 if len(text) > 2 and part.startswith(text) else 0
                scores[name] = max(scores[name], weight * max(normalized_similarity(text, part), begun))
        least = max(LEAST_LIKENESS, max(scores.values(), default=0) - NEAR_THE_BEST)
        return tuple(sorted((n for n in scores if scores[n] >= least), key=lambda n: (-scores[n], n)))

    @cached_property
    def _parts(self) -> list[tuple[str, float, str]]:
        """What a misspelling may be aimed at: a whole name or, less likely, its first or last words."""
        parts = set()
        for whole, short, name in self._worded:
            parts |= {("".join(whole), 1.0, name), ("".join(short), 1.0, name)}
            for cut in range(1, len(whole)):
                parts |= {("".join(whole[:cut]), 0.95, name), ("".join(whole[cut:]), 0.9, name)}
        return list(parts)


def _stands_for(part: tuple[str, bool], word: str) -> bool:
    typed, may_be_cut = part
    if SHORT.get(typed, typed) == SHORT.get(word, word):
        return True
    # One letter short is a slip before a full stop, not an abbreviation.
    return may_be_cut and word.startswith(typed) and len(word) - len(typed) > 1


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _index(pairs: Iterable[tuple[str, str]], form: Callable[[str], str]) -> dict[str, tuple[str, ...]]:
    found = defaultdict(list)
    for spelling, name in pairs:
        found[form(spelling)].append(name)
    return {text: _distinct(names) for text, names in found.items()}


def _line_spellings(line: Line) -> Iterator[str]:
    yield from (line.code, line.name, *line.aliases)


def station_names(
    stations: Iterable[Station], serving: Mapping[str, list[Line]], word: re.Pattern[str]
) -> Names:
    """Stations told apart only by a bracket can also be told apart by a line that serves just one."""
    given = [(spelling, s.name) for s in stations for spelling in (s.name, *s.aliases)]
    namesakes = _index(((name.partition("(")[0], name) for name in serving if "(" in name), str.strip)
    derived = [
        (f"{stem} {label}{suffix}", name)
        for stem, names in namesakes.items()
        if len(names) > 1
        for name in names
        for line in serving[name]
        for label in _line_spellings(line)
        for suffix in ("", " line")
    ]
    return Names(given, derived, padding="underground|tube|station|stn", word=word)


def line_names(lines: tuple[Line, ...], word: re.Pattern[str]) -> Names:
    given = [(spelling, line.code) for line in lines for spelling in _line_spellings(line)]
    initials = [("".join(part[0] for part in words(line.name, word)), line.code) for line in lines]
    return Names(given, [pair for pair in initials if len(pair[0]) > 1], padding="line", word=word)
