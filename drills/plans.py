"""The sizes of drill, for each set-up."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Plan:
    seconds: float
    """Of play. It goes on longer if it has yet to meet each fault, or to do each thing that it should."""
    tables: int
    """Each plays one game after another."""
    turn_seconds: tuple[int, int]
    most_changes: int
    """The most orders that a player sends in a turn before the rush."""
    seconds_between_faults: float | None
    """From the start of one to the start of the next, on average. None for no faults."""
    seconds_between_errands: float
    """At each table: a ballot, a proposal, a letter or a look at a page."""
    seconds_between_issues: float
    most_at_once: int
    """Requests. On a slow machine the players wait their turn, and send fewer orders."""
    is_short: bool = False
    """Then only the chief processes are killed, faults are brief, and no retry's delay is waited out."""


FULL = Plan(
    seconds=420,
    tables=33,
    turn_seconds=(15, 30),
    most_changes=6,
    seconds_between_faults=12,
    seconds_between_errands=8,
    seconds_between_issues=150,
    most_at_once=16,
)
HOUR = replace(FULL, seconds=57 * 60, seconds_between_faults=20, seconds_between_issues=400)
SHORT = Plan(
    seconds=0,
    tables=6,
    turn_seconds=(5, 8),
    most_changes=2,
    seconds_between_faults=2.5,
    seconds_between_errands=3,
    seconds_between_issues=40,
    most_at_once=6,
    is_short=True,
)
NO_FAULTS = replace(SHORT, seconds=60, tables=22, most_at_once=32, seconds_between_faults=None)


def for_one_process(plan: Plan) -> Plan:
    """It can use only one core."""
    return plan if plan.is_short else replace(plan, tables=22)
