"""The host's inputs to a game besides orders. They are stored in sequence, so that every game replays."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.protocol import Outcome, Rules, State, Step, Verdict

MOST_AWARD = 10


class _Adjustment(Struct, frozen=True, kw_only=True, tag_field="kind"):
    after: int
    """How many turns had been played."""


class Admission(_Adjustment, frozen=True, kw_only=True, tag="admit"):
    player: str


class Refund(_Adjustment, frozen=True, kw_only=True, tag="refund"):
    """A waived fine: `player` gets back the `amount` that `actor` was fined in `turn`."""

    player: str
    actor: str
    turn: int
    amount: int


class Excuse(_Adjustment, frozen=True, kw_only=True, tag="excuse"):
    """These actors are not fined for an NMR in the next turn."""

    actors: tuple[str, ...]


class Reseed(_Adjustment, frozen=True, kw_only=True, tag="reseed"):
    """Later turns draw from a new seed, because the old one had been published."""

    seed: str


class Ending(_Adjustment, frozen=True, kw_only=True, tag="end"):
    result: Literal["drawn", "abandoned"]

    @property
    def outcome(self) -> Outcome:
        return Outcome((), f"The GM ended the game as {self.result}.")


class GMRuling(_Adjustment, frozen=True, kw_only=True, tag="ruling"):
    """The next turn of a hand-run game is played by this verdict."""

    verdict: Verdict


class Draw(_Adjustment, frozen=True, kw_only=True, tag="draw"):
    """A draw of the next turn that was made elsewhere, and so does not come from the seed."""

    label: str
    result: str


class Skip(_Adjustment, frozen=True, kw_only=True, tag="skip"):
    """The next turns are in the position already. They are listed empty, to keep the later ones' numbers."""

    turns: int


class Import(_Adjustment, frozen=True, kw_only=True, tag="import"):
    """The game so far was played elsewhere, and came to a site at this point."""

    def describe(self) -> str:
        turns = {0: "The starting position was", 1: "Turn 1 was"}.get(
            self.after, f"Turns 1 to {self.after} were"
        )
        return f"{turns} imported from elsewhere."


class Amendment(_Adjustment, frozen=True, kw_only=True, tag="amend"):
    """Later turns are played under this `house`, in place of the whole of the one before."""

    house: dict[str, Any]


class Award(_Adjustment, frozen=True, kw_only=True, tag="award"):
    """A club's Speaker gives a player tokens or points, or takes them if `amount` is negative."""

    player: str
    amount: Annotated[int, Meta(ge=-MOST_AWARD, le=MOST_AWARD)]
    unit: str

    def describe(self) -> str:
        unit = self.unit.removesuffix("s") if abs(self.amount) == 1 else self.unit
        return f"{self.player} {'gains' if self.amount > 0 else 'loses'} {abs(self.amount)} {unit}"


Adjustment = (
    Admission | Refund | Excuse | Reseed | Ending | GMRuling | Draw | Skip | Import | Amendment | Award
)


def adjust(rules: Rules[State], state: State, adjustment: Adjustment) -> Step[State]:
    """The adjustment's effect on the position. The other kinds act on the turns that follow.

    For an amendment, `rules` are those that it makes.
    """
    match adjustment:
        case Amendment():
            return rules.carry_over(state)
        case Admission():
            return rules.admit(state, adjustment.player)
        case Refund():
            return rules.refund(state, adjustment.player, adjustment.amount)
        case Award():
            return _award(rules, state, adjustment)
    return Step(state)


def _award(rules: Rules[State], state: State, award: Award) -> Step[State]:
    if award.unit not in rules.award_units:
        raise SetupError(f"An award in this game is of {listed(rules.award_units, 'or') or 'nothing'}.")
    if not any(row.player == award.player and not row.out for row in rules.standings(state).rows):
        raise SetupError(f"{quoted(award.player)} is not in the game.")
    return Step(rules.award(state, award.player, award.amount, award.unit))
