"""The club's own rules. They are declared as a game's settings are, and amended in the same way.

The bounds leave a club able to vote again: no quorum or majority needs everyone, and silence makes a member
Inactive in the end.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import Any, Self

from games.engine.adjustments import MOST_AWARD
from games.engine.house import Amendable, value_in
from games.engine.setting import Setting

POSTAL, QUICK = "postal", "quick"
QUORUMS = {"1/4": "a quarter", "1/3": "a third", "1/2": "half", "2/3": "two thirds", "3/4": "three quarters"}
MAJORITIES = {"simple": "more FOR than AGAINST", "double": "at least two FOR to each AGAINST"}
VOTING_TIMES = {
    "5 minutes": timedelta(minutes=5),
    "15 minutes": timedelta(minutes=15),
    "1 hour": timedelta(hours=1),
    "6 hours": timedelta(hours=6),
    "1 day": timedelta(days=1),
    "3 days": timedelta(days=3),
    "7 days": timedelta(days=7),
}

SETTINGS = (
    Setting("quorum", "The quorum is {} of the Active members", "1/2", choices=QUORUMS, group="Voting"),
    Setting("majority", "A proposal needs {}", "simple", choices=MAJORITIES, group="Voting"),
    Setting("pace", "The pace is {}", POSTAL, choices={POSTAL: POSTAL, QUICK: QUICK}, group="Voting"),
    Setting(
        "voting_time",
        "At the quick pace, voting lasts {}",
        "1 day",
        choices={words: words for words in VOTING_TIMES},
        group="Voting",
    ),
    Setting("most_pending", "A member may have {} pending", 3, 1, 10, unit="proposal", group="Members"),
    Setting(
        "silent_weeks", "A member is Inactive after {} of silence", 3, 1, 12, unit="week", group="Members"
    ),
    Setting("kudos_for", "Each other member’s FOR gains the author {} Kudos", 1, most=5, group="Kudos"),
    Setting("kudos_against", "Each AGAINST loses the author {} Kudos", 1, most=5, group="Kudos"),
    Setting(
        "most_award",
        "The Speaker may award or take up to {} tokens or points at once",
        3,
        most=MOST_AWARD,
        group="The Speaker",
    ),
)
PROCEDURE = Amendable(settings=SETTINGS)


@dataclass(frozen=True)
class Procedure:
    quorum: str
    majority: str
    pace: str
    voting_time: str
    most_pending: int
    silent_weeks: int
    kudos_for: int
    kudos_against: int
    most_award: int

    @classmethod
    def of(cls, house: Mapping[str, Any]) -> Self:
        return cls(**{setting.key: value_in(house, setting) for setting in SETTINGS})

    @property
    def is_quick(self) -> bool:
        return self.pace == QUICK

    @property
    def needs(self) -> str:
        quorum, majority = QUORUMS[self.quorum], MAJORITIES[self.majority]
        return f"It needs votes from {quorum} of the Active members, and {majority}."

    def failure(self, yes: int, no: int, passes: int, active: int) -> str:
        """Why these votes do not adopt a proposal. Empty if they do."""
        if yes + no + passes < Fraction(self.quorum) * active:
            return f"The quorum was {QUORUMS[self.quorum]} of the {active} Active members."
        if yes <= no or (self.majority == "double" and yes < 2 * no):
            return f"It needed {MAJORITIES[self.majority]}."
        return ""
