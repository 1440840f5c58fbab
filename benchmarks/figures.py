"""What a section reports, and the table that it is printed in."""

import math
import statistics
import time
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True

    def __str__(self):
        verdict = "" if not self.target else "met" if self.met else "MISSED"
        return f"{self.name:50} {self.measured:46} {self.target:24} {verdict}".rstrip()


def percentile(values, share):
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * share) - 1]


def time_calls(name, calls, target_ms=None, *, before=lambda: None):
    """The processor time of each call, as the median of three tries. The target is for the slowest call."""
    times = [statistics.median(_milliseconds(call, before) for _ in range(3)) for call in calls]
    measured = f"median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms"
    if target_ms is None:
        return Figure(name, measured)
    return Figure(name, measured, f"under {target_ms} ms", max(times) < target_ms)


def _milliseconds(call, before):
    before()
    began = time.process_time()
    call()
    return (time.process_time() - began) * 1000
