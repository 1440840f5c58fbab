"""What house rules may change in Cottaging, and how plays score under them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from games.catalogue.cottaging.rules.plays import (
    EXTRAS,
    HANDCUFFS,
    OPTIONS,
    PAYOFFS,
    PLAYS,
    WARRANT_CARD,
    Play,
    is_standoff,
)
from games.engine.house import TRIGGERS, Amendable, Trigger, value_in
from games.engine.setting import Setting

NONE = "None"

NUMBERS = (
    Setting("nmr_fine", "The fine for an NMR is {}", 10, unit="point", group="Fines"),
    Setting("amendment_fine", "The fine for an illegal order is {}", 10, unit="point", group="Fines"),
    Setting("trap_fine", "The fine for being trapped by a Standoff is {}", 20, unit="point", group="Fines"),
    Setting(
        "card_factor", "The Warrant Card multiplies the opponent's score by {}", 0, most=5, group="Extras"
    ),
    Setting("cuffs_factor", "The Handcuffs multiply the player's own score by {}", 2, most=5, group="Extras"),
    Setting("cuffed_factor", "The Handcuffs multiply the opponent's score by {}", 3, most=5, group="Extras"),
)
TABLE = tuple(
    Setting(f"payoffs/{own}/{other}", f"{own} against {other} scores {{}}", points, -50, 50, group="Payoffs")
    for own, row in PAYOFFS.items()
    for other, points in row.items()
)

_OPTIONS = {option: option for option in OPTIONS}
_EXTRAS = {**{extra: f"the {extra}" for extra in EXTRAS}, NONE: "no extra"}
_WITH_EXTRAS = (
    Setting("extra", "they add {}", choices=_EXTRAS),
    Setting("their_extra", "the opponent adds {}", choices=_EXTRAS),
)
_ANY_PLAY = (
    Setting("option", "they play {}", choices=_OPTIONS),
    Setting("their_option", "the opponent plays {}", choices=_OPTIONS),
    *_WITH_EXTRAS,
)

AMENDABLE = Amendable(
    settings=NUMBERS + TABLE,
    # Rule 4 needs every option, so only an extra can be barred.
    bans=(Setting("barred", "No {}", choices={extra: extra for extra in EXTRAS}, group="Bar an extra"),),
    triggers=(
        Trigger("encounter", "a player meets an opponent", _ANY_PLAY),
        Trigger("match", "a player picks the same option as their opponent", (_ANY_PLAY[0], *_WITH_EXTRAS)),
        Trigger("standoff", "a player is in a Standoff", _WITH_EXTRAS),
    ),
    effects=(
        Setting("gains", "the player gains {}", least=1, most=20, unit="point"),
        Setting("loses", "the player loses {}", least=1, most=20, unit="point"),
    ),
)


class Bonus(NamedTuple):
    """A "when, if, then" rule."""

    facts: frozenset[tuple[str, str]]
    """What must all hold of the encounter."""
    points: int
    sentence: str


@dataclass(frozen=True)
class House:
    """The rules at one table. It is hashable, so that it can be part of a cache's key."""

    nmr_fine: int
    amendment_fine: int
    trap_fine: int
    card_factor: int
    cuffs_factor: int
    cuffed_factor: int
    table: tuple[int, ...]
    barred: tuple[str, ...]
    bonuses: tuple[Bonus, ...]

    @classmethod
    def of(cls, house: Mapping[str, Any]) -> "House":
        return cls.build(house) if house else STANDARD

    @classmethod
    def build(cls, house: Mapping[str, Any]) -> "House":
        return cls(
            **{setting.key: value_in(house, setting) for setting in NUMBERS},
            table=tuple(value_in(house, setting) for setting in TABLE),
            barred=tuple(house.get("barred", ())),
            bonuses=tuple(map(_bonus, house.get(TRIGGERS, ()))),
        )

    def payoff(self, option: str, reply: str) -> int:
        return self.table[OPTIONS.index(option) * len(OPTIONS) + OPTIONS.index(reply)]

    def factor(self, play: Play, reply: Play) -> tuple[int, str]:
        """Rules 5 and 6: what the extras multiply the table score of `play` by, and why."""
        if reply.extra == WARRANT_CARD:
            return self.card_factor, "opponent's Warrant Card"
        if reply.extra == HANDCUFFS:
            return self.cuffed_factor, "opponent's Handcuffs"
        return (self.cuffs_factor, "own Handcuffs") if play.extra == HANDCUFFS else (1, "")

    def bonuses_for(self, play: Play, reply: Play) -> list[Bonus]:
        facts = {
            ("when", "encounter"),
            ("when", "match" if play.option == reply.option else ""),
            ("when", "standoff" if is_standoff(play, reply) else ""),
            ("option", play.option),
            ("their_option", reply.option),
            ("extra", play.extra or NONE),
            ("their_extra", reply.extra or NONE),
        }
        return [bonus for bonus in self.bonuses if bonus.facts <= facts]

    def score(self, play: Play, reply: Play) -> int:
        """All that `play` earns against `reply`, before fines."""
        return self._scores[play, reply]

    @cached_property
    def _scores(self) -> dict[tuple[Play, Play], int]:
        return {
            (play, reply): self.payoff(play.option, reply.option) * self.factor(play, reply)[0]
            + sum(bonus.points for bonus in self.bonuses_for(play, reply))
            for play in PLAYS.values()
            for reply in PLAYS.values()
        }


def _bonus(rule: dict[str, Any]) -> Bonus:
    points = rule["then"].get("gains", 0) - rule["then"].get("loses", 0)
    sentence = AMENDABLE.say({"kind": "trigger", **rule}).sentence
    return Bonus(frozenset({("when", rule["when"]), *rule["if"].items()}), points, sentence)


STANDARD = House.build({})
score = STANDARD.score
"""With no house rules."""
