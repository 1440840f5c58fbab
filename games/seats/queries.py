"""A player's own seats. Give them to nobody else."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from games.models import Seat
from games.orders.queries import illegal_orders


class SeatSummary(Struct, frozen=True, kw_only=True):
    name: str
    team: str
    duty: str
    on_offer: bool
    actor: str | None
    """Whose order they write in the open turn, if anyone's."""
    fault: str
    """Why their order on file would be amended and fined."""
    game_id: int
    title: str
    resolves_early: bool
    outcome: str
    turn: int | None
    """The open one, to which `to_play` and `deadline` belong."""
    to_play: tuple[str, ...]
    deadline: datetime | None
    awaits_ruling: bool

    @property
    def is_due(self) -> bool:
        return self.duty == Seat.Duty.AWAITED or bool(self.fault)


def seat_summaries(seats: Sequence[Seat]) -> list[SeatSummary]:
    """One query at most, if each seat's game and turn were selected with it."""
    faults = illegal_orders(seats)
    return [
        SeatSummary(
            name=seat.name,
            team=seat.team,
            duty=seat.duty,
            on_offer=seat.on_offer,
            actor=turn.actor_of(seat.name) if (turn := seat.game.turn) else None,
            fault=str(faults.get(seat.pk, "")),
            game_id=seat.game_id,
            title=seat.game.title,
            resolves_early=seat.game.resolves_early,
            outcome=seat.game.outcome,
            turn=turn.number if turn else None,
            to_play=tuple(seat.game.in_order_of_play(turn.to_play)) if turn else (),
            deadline=turn.deadline if turn else None,
            awaits_ruling=seat.game.awaits_ruling,
        )
        for seat in seats
    ]
