"""Who meets whom. Each pair is in order of play, and a bye is a pair with None."""

from collections.abc import Container, Sequence

from games.engine.chance import Chance

Pair = tuple[str, str | None]


def knockout_round(
    names: Sequence[str], had_a_bye: Container[str], number: int, chance: Chance
) -> list[Pair]:
    """Drawn at random. The bye goes to the last drawn who has not had one."""
    drawn = chance.shuffled(f"round {number}", names)
    byes: list[Pair] = []
    if len(drawn) % 2:
        odd = next((name for name in reversed(drawn) if name not in had_a_bye), drawn[-1])
        drawn.remove(odd)
        byes.append((odd, None))
    return [*zip(drawn[::2], drawn[1::2], strict=True), *byes]


def league_rounds(names: Sequence[str], chance: Chance) -> list[list[Pair]]:
    """Everyone meets everyone once, and plays first in half of their games, as nearly as can be."""
    circle = chance.shuffled("league", names)
    extra = None if len(circle) % 2 else circle.pop()
    size, rounds = len(circle), []
    for number in range(size):
        pairs: list[Pair] = []
        for gap in range(1, size // 2 + 1):
            one, other = circle[(number + gap) % size], circle[(number - gap) % size]
            pairs.append((one, other) if gap % 2 else (other, one))
        if extra:
            pairs.append((extra, circle[number]) if number % 2 else (circle[number], extra))
        rounds.append(pairs)
    return rounds
