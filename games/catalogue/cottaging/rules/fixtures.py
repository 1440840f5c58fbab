"""Rule 1: the fixture list, in which everyone meets everyone else once."""

from collections.abc import Sequence
from itertools import chain

from games.engine.chance import Chance
from games.engine.english import listed
from games.engine.errors import SetupError
from games.engine.names import find_each

Pair = tuple[str, str]
Pairings = tuple[tuple[Pair, ...], ...]


def draw_pairings(players: Sequence[str], chance: Chance) -> Pairings:
    """The circle method: one player stays put while the others move round one place each turn."""
    fixed, *circle = chance.shuffled("pairings", players)
    turns = []
    for turn in range(len(circle)):
        ring = [fixed, *circle[turn:], *circle[:turn]]
        turns.append(tuple((ring[place], ring[-1 - place]) for place in range(len(ring) // 2)))
    return tuple(turns)


def check_pairings(players: Sequence[str], written: Pairings) -> Pairings:
    if len(written) != len(players) - 1:
        raise SetupError(
            f"{len(players)} players need pairings for {len(players) - 1} turns, not {len(written)}."
        )
    met: set[frozenset[str]] = set()
    turns = []
    for number, pairs in enumerate(written, 1):
        turns.append(_check_turn(players, pairs, number))
        for pair in turns[-1]:
            if frozenset(pair) in met:
                raise SetupError(f"The pairings have {listed(pair)} meet for a second time in turn {number}.")
            met.add(frozenset(pair))
    return tuple(turns)


def _check_turn(players: Sequence[str], pairs: Sequence[Pair], number: int) -> tuple[Pair, ...]:
    paired = find_each(chain.from_iterable(pairs), players, f"Turn {number} of the pairings")
    if unpaired := [player for player in players if player not in paired]:
        raise SetupError(f"The pairings for turn {number} leave out {listed(unpaired)}.")
    return tuple(zip(paired[::2], paired[1::2], strict=True))
