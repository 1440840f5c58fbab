"""A game as the admin's templates get it: plain values, with who is missing but no order."""

from datetime import datetime

from msgspec import Struct

from games.core.gm.game_view import GMGameView
from games.engine.info import Info
from games.models import Seat, TurnRef


class DeskSeat(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    team: str
    kind: str
    """The occupant's, or "" for an empty seat."""
    by_mail: bool
    """Whether it is a postal player who has agreed to letters."""
    duty: str
    duty_in_words: str
    on_offer: bool
    nmrs: int
    nmrs_in_a_row: int


class DeskGame(Struct, frozen=True, kw_only=True):
    id: int
    title: str
    info: Info
    size: int
    by_invitation: bool
    start_when_full: bool
    outcome: str
    ref: TurnRef
    deadline: datetime | None
    waiting: bool
    paused: bool
    in_play: bool
    full: bool
    set_aside: bool
    awaits_ruling: bool
    may_rule: bool
    failures: int
    can_chase: bool
    has_message: bool
    has_newcomer: bool
    seats: list[DeskSeat]
    own_seat: DeskSeat | None
    to_play: list[DeskSeat]
    missing: list[DeskSeat]
    on_offer: list[DeskSeat]


def desk_game(gm_view: GMGameView) -> DeskGame:
    game = gm_view.game
    return DeskGame(
        id=game.pk,
        title=game.title,
        info=game.info,
        size=game.size,
        by_invitation=bool(game.invitation),
        start_when_full=game.start_when_full,
        outcome=game.outcome,
        ref=gm_view.ref,
        deadline=gm_view.deadline,
        waiting=gm_view.waiting,
        paused=gm_view.paused,
        in_play=gm_view.in_play,
        full=gm_view.full,
        set_aside=gm_view.set_aside,
        awaits_ruling=game.awaits_ruling,
        may_rule=game.awaits_ruling and gm_view.may_rule,
        failures=game.turn.failures if game.turn else 0,
        can_chase=gm_view.can_chase,
        # Only the desk's list of decisions asks for these two.
        has_message=getattr(game, "has_message", False),
        has_newcomer=getattr(game, "has_newcomer", False),
        seats=[_seat(seat) for seat in gm_view.seats],
        own_seat=_seat(gm_view.own_seat) if gm_view.own_seat else None,
        to_play=[_seat(seat) for seat in gm_view.to_play],
        missing=[_seat(seat) for seat in gm_view.missing],
        on_offer=[_seat(seat) for seat in gm_view.on_offer],
    )


def _seat(seat: Seat) -> DeskSeat:
    occupant = seat.occupant
    return DeskSeat(
        id=seat.pk,
        name=seat.name,
        team=seat.team,
        kind=occupant.kind if occupant else "",
        by_mail=occupant is not None and occupant.kind == "postal" and not occupant.plays_through_gm,
        duty=seat.duty,
        duty_in_words=seat.get_duty_display(),
        on_offer=seat.on_offer,
        nmrs=occupant.nmrs if occupant else 0,
        nmrs_in_a_row=occupant.nmrs_in_a_row if occupant else 0,
    )
