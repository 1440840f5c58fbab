"""Holds what a host published against a replay of the same orders."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from games.engine.adjustments import Reseed
from games.engine.chance import commitment
from games.engine.protocol import Ruling
from games.engine.record import Published, Record, RecordError
from games.engine.replay import Replay

ABSENT = object()
SHOWN = 200


def verify(record: Record) -> str | None:
    """The first difference as a sentence, or None if there is none.

    Raises RecordError if the record holds nothing to check, or if its game cannot be set up.
    """
    if record.published is None or record.seed_hash is None:
        missing = "published" if record.published is None else "seed_hash"
        raise RecordError(
            f'The record has no "{missing}" to check against. Download it from the finished game.'
        )
    game = Replay(record)
    try:
        return next(_differences(game, record.seed_hash, record.published), None)
    except RecordError as error:
        return str(error)


def _differences(game: Replay, seed_hash: str, published: Published) -> Iterator[str]:
    yield from _seeds(game.record, [seed_hash, *published.later_seed_hashes])
    for stage in game.stages():
        if stage.turn > len(published.rulings):
            yield f"Turn {stage.turn} is in the record, but was not published."
        elif stage.turn and not stage.adjustment:
            yield from _turn(stage.turn, published.rulings[stage.turn - 1], stage.step.rulings)
    if len(game.rulings) < len(published.rulings):
        yield f"Turn {len(game.rulings) + 1} was published, but is not in the record."
    yield from _compare(
        "The final position", published.position, msgspec.to_builtins(game.rules.position(game.state))
    )
    yield from _compare("The winners", sorted(published.winners), sorted(game.winners))


def _seeds(record: Record, hashes: Sequence[str]) -> Iterator[str]:
    seeds = [record.seed, *(change.seed for change in record.adjustments if isinstance(change, Reseed))]
    for number, (seed, promised) in enumerate(zip(seeds, hashes, strict=False), 1):
        if commitment(seed) != promised.lower():
            which = "The seed" if number == 1 else f"Seed {number}"
            yield f"{which} has the hash {commitment(seed)}, but {_shown(promised)} was published."
    if len(seeds) != len(hashes):
        yield f"The number of seeds is {len(seeds)}, but the number of published hashes is {len(hashes)}."


def _turn(number: int, published: Sequence[Ruling], replayed: Sequence[Ruling]) -> Iterator[str]:
    theirs, ours = _by_actor(published), _by_actor(replayed)
    yield from _compare(
        f"Turn {number}, those who played", sorted(ruling.actor for ruling in published), sorted(ours)
    )
    # An altered order changes the opponent's points too, so every order is compared before any result.
    # The reason is left out, so that its wording can improve.
    for field in ("ordered", "ruling", "played", "points", "fines"):
        for actor, ruling in ours.items():
            yield from _compare(
                f"Turn {number}, {actor}, {field}", getattr(theirs[actor], field), getattr(ruling, field)
            )


def _by_actor(rulings: Sequence[Ruling]) -> dict[str, Ruling]:
    return {ruling.actor: ruling for ruling in rulings}


def _compare(where: str, published: Any, replayed: Any) -> Iterator[str]:
    if isinstance(published, dict) and isinstance(replayed, dict):
        for key in replayed | published:
            yield from _compare(f"{where}, {key}", published.get(key, ABSENT), replayed.get(key, ABSENT))
    elif _json(published) != _json(replayed):
        yield f"{where}: {_shown(published)} was published, but the replay has {_shown(replayed)}."


def _json(value: Any) -> str:
    return "nothing" if value is ABSENT else json.dumps(value, ensure_ascii=False, sort_keys=True)


def _shown(value: Any) -> str:
    text = _json(value)
    return f"{text[:SHOWN]}..." if len(text) > SHOWN else text
