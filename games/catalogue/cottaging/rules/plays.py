"""What can be played, and the published table of scores."""

from typing import NamedTuple

FINGERS, TONGUE, DANGLIES, BUNS = OPTIONS = ("Fingers", "Tongue", "Danglies", "Buns")
WARRANT_CARD, HANDCUFFS = EXTRAS = ("Warrant Card", "Handcuffs")
NO_EXTRA = ""

PAYOFFS = {
    FINGERS: {FINGERS: 0, TONGUE: -1, DANGLIES: 3, BUNS: 1},
    TONGUE: {FINGERS: 0, TONGUE: 3, DANGLIES: 5, BUNS: -5},
    DANGLIES: {FINGERS: 5, TONGUE: 8, DANGLIES: -20, BUNS: 10},
    BUNS: {FINGERS: 0, TONGUE: -2, DANGLIES: 5, BUNS: 0},
}
"""Rule 2: your score, by your option and then your opponent's."""


class Play(NamedTuple):
    option: str
    extra: str = NO_EXTRA

    def __str__(self) -> str:
        return f"{self.option} + {self.extra}" if self.extra else self.option


PLAYS = {
    str(play): play for play in (Play(option, extra) for option in OPTIONS for extra in (NO_EXTRA, *EXTRAS))
}
"""All twelve, by their standard notation. Draws count along this order, so it must not change."""


def is_standoff(play: Play, reply: Play) -> bool:
    return play.option == reply.option == DANGLIES
