"""A clock that the drill can step, for its own processes alone. The machine's is never touched.

Each process adds the same offset, which is in a file that they all map, so they all step at once.
"""

import mmap
import os
import time
from pathlib import Path

import time_machine

VARIABLE = "DRILL_CLOCK"
STARTUP = Path(__file__).with_name("startup")


def follow(path: Path) -> memoryview:
    """Put this process on that clock. Gives its offset, as one number of nanoseconds."""
    with path.open("r+b") as file:
        offset = memoryview(mmap.mmap(file.fileno(), 8)).cast("q")
    true_time = time_machine.escape_hatch.time.time_ns
    time_machine.travel(time.time()).start().time_ns = lambda: true_time() + offset[0]
    return offset


class Clock:
    """`variables` put a new process on it."""

    def __init__(self, folder: Path) -> None:
        path = folder / "clock"
        path.write_bytes(bytes(8))
        self.offset = follow(path)
        self.variables = {VARIABLE: path, "PYTHONPATH": f"{STARTUP}{os.pathsep}{STARTUP.parents[1]}"}
        self.peaks: list[tuple[float, float]] = []

    def step(self, seconds: float) -> None:
        self.peaks.append((time.monotonic() + 1, time.time()))
        self.offset[0] += round(seconds * 10**9)

    def latest(self, since: float = 0) -> float:
        """The latest that it has read since that monotonic time: now, unless it has been put back."""
        return max([time.time(), *(reading for at, reading in self.peaks if at >= since)])
