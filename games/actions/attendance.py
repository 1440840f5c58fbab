"""Counting NMRs, and offering a deserted seat to the standbys."""

from collections.abc import Set
from datetime import datetime

from django.db.models import F, Min
from django.db.models.functions import Greatest

from games.actions import tell
from games.actions.locking import Held
from games.models import Occupant, Seat, Turn
from nomicweb.players.models import User

NMRS_TO_LOSE_SEAT = 3


def count(held: Held, turn: Turn, excused: Set[str]) -> None:
    sent, missed = _occupants(held, turn, excused)
    for occupant in sent:
        occupant.nmrs_in_a_row = 0
    for occupant in missed:
        occupant.nmrs_in_a_row += 1
    _update(sent, turns=F("turns") + 1, nmrs_in_a_row=0)
    _update(missed, turns=F("turns") + 1, nmrs=F("nmrs") + 1, nmrs_in_a_row=F("nmrs_in_a_row") + 1)


def discount(held: Held, turn: Turn, excused: Set[str]) -> None:
    """Undo `count` for a turn that a correction replaces."""
    sent, missed = _occupants(held, turn, excused)
    for occupant in missed:
        occupant.nmrs_in_a_row = max(occupant.nmrs_in_a_row - 1, 0)
    less = {field: Greatest(F(field) - 1, 0) for field in ("turns", "nmrs", "nmrs_in_a_row")}
    _update(sent, turns=less["turns"])
    _update(missed, **less)


def withdraw_lapsed_offers(held: Held) -> None:
    """A run of NMRs can end with no new order: by a correction, or by an order sent long ago."""
    for seat in held.seats:
        if held.game.turn and seat.occupant and seat.occupant.nmrs_in_a_row < NMRS_TO_LOSE_SEAT:
            is_back(held, seat)


def offer_deserted_seats(held: Held, turn: Turn) -> None:
    withdraw_lapsed_offers(held)
    for seat in map(held.seat_named, turn.to_play.values()):
        deserted = seat.occupant is not None and seat.occupant.nmrs_in_a_row >= NMRS_TO_LOSE_SEAT
        if deserted and held.game.turn is not None and not seat.on_offer:
            offer(held, seat, f"{seat.name} has missed {NMRS_TO_LOSE_SEAT} turns in a row")
            body = "You have missed three turns in a row. Send an order before a standby takes your seat."
            tell.about_orders(held, [seat], tell.Kind.SEAT, "your seat is on offer", body)


def offer(held: Held, seat: Seat, why: str) -> None:
    seat.on_offer = True
    seat.save(update_fields=["on_offer"])
    news = f"{why}, so the seat is offered to the standbys."
    held.log(news)
    standbys = User.objects.filter(standbys__game=held.game)
    tell.users(held, standbys, tell.Kind.SEAT, "a seat is free", f"{news} The first to take it has it.")
    tell.gms(held, "a seat is on offer", news)


def is_back(held: Held, seat: Seat) -> None:
    """A player who turns up before a standby does keeps the seat."""
    if seat.on_offer:
        seat.on_offer = False
        seat.save(update_fields=["on_offer"])
        held.log(f"{seat.name} keeps the seat, which is no longer on offer.")


def _occupants(held: Held, turn: Turn, excused: Set[str]) -> tuple[list[Occupant], list[Occupant]]:
    """Who sent an order for a published turn and who did not, leaving out anyone seated since."""
    sent: list[Occupant] = []
    missed: list[Occupant] = []
    played_at = _first_played(held, turn)
    for ruling in turn.rulings:
        occupant = held.seat_named(turn.to_play[ruling["actor"]]).occupant
        if occupant and occupant.joined_at <= played_at and ruling["actor"] not in excused:
            (missed if ruling["ruling"] == "nmr" else sent).append(occupant)
    return sent, missed


def _first_played(held: Held, turn: Turn) -> datetime:
    """A turn that is run again keeps its opening time, whereas one that is taken back opens anew."""
    first = None
    if turn.revision:
        runs = held.game.turns.readable().filter(number=turn.number, opened_at=turn.opened_at)
        first = runs.aggregate(at=Min("published_at"))["at"]
    return first or turn.published_at or held.now


def _update(occupants: list[Occupant], **values: object) -> None:
    if occupants:
        Occupant.objects.filter(pk__in=[occupant.pk for occupant in occupants]).update(**values)
