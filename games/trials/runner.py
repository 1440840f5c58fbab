"""One slice of a trial, as a process of its own at the lowest priority.

In a thread it would share the interpreter's lock with the deadlines. It reads a `Job` as JSON, and prints a
line for each pair of games, which have the same seed: one without the proposal and one with it.
"""

import os
import sys
import time
from typing import Any

import msgspec
from msgspec import Struct

from games.computers import selfplay


class Job(Struct, frozen=True):
    game: str
    size: int
    options: list[dict[str, Any]]
    numbers: list[int]
    seconds: float
    """Of processor time, after which it begins no other pair."""


class Played(Struct, frozen=True):
    rounds: int
    winners: tuple[str, ...]


class Pair(Struct, frozen=True):
    games: list[Played]
    seconds: float
    """The processor time of the slice so far."""


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    for number in job.numbers:
        trials = [selfplay.Trial(job.game, job.size, options, "proposal") for options in job.options]
        results = [selfplay.play(trial, number, False, time.process_time) for trial in trials]
        if crash := next((result.crash for result in results if result.crash), None):
            sys.exit(crash)
        pair = Pair([Played(result.rounds, result.winners) for result in results], time.process_time())
        print(msgspec.json.encode(pair).decode(), flush=True)
        if pair.seconds >= job.seconds:
            return


if __name__ == "__main__":
    main()
