"""Counting NMRs, and offering a deserted seat to the standbys."""

from collections.abc import Container, Iterator, Set

from django.db.models import F, Min

from games.actions import tell
from games.actions.locking import Held
from games.models import Occupant, Seat, Turn
from nomicweb.players.models import User

NMRS_TO_LOSE_SEAT = 3


def count(held: Held, turn: Turn, excused: Set[str]) -> None:
    """Add a turn that has just been played to its players' figures."""
    sent: list[Occupant] = []
    missed: list[Occupant] = []
    for player, is_nmr in _counted(turn, excused):
        if occupant := held.seat_named(player).occupant:
            _add(occupant, is_nmr)
            (missed if is_nmr else sent).append(occupant)
    _update(sent, turns=F("turns") + 1, nmrs_in_a_row=0)
    _update(missed, turns=F("turns") + 1, nmrs=F("nmrs") + 1, nmrs_in_a_row=F("nmrs_in_a_row") + 1)


def recount(held: Held) -> None:
    """Work every figure out again from the reports that stand, since a correction can join or split a run."""
    seated = [seat.occupant for seat in held.seats if seat.occupant]
    occupants = [*held.game.occupants.exclude(left_at=None).order_by("pk"), *seated]
    for occupant in occupants:
        occupant.turns = occupant.nmrs = occupant.nmrs_in_a_row = 0
    # A turn that is run again keeps its opening time, whereas one that is taken back opens anew.
    runs = held.game.turns.readable().values_list("number", "opened_at").annotate(at=Min("published_at"))
    first_played = {(number, opened_at): at for number, opened_at, at in runs}
    excuses = held.game.excuses()
    for turn in held.game.turns.published().defer("before", "position", "events").order_by("number"):
        at = first_played[turn.number, turn.opened_at]
        for player, is_nmr in _counted(turn, excuses.get(turn.number, frozenset())):
            seat = held.seat_named(player)
            spells = [each for each in occupants if each.seat_id == seat.pk and each.joined_at <= at]
            if spells and (spells[-1].left_at is None or at <= spells[-1].left_at):
                _add(spells[-1], is_nmr)
    Occupant.objects.bulk_update(occupants, ["turns", "nmrs", "nmrs_in_a_row"])


def review_offers(held: Held, players: Container[str]) -> None:
    """Withdraw the offers that have lapsed, and offer the seats of those `players` who have deserted.

    A run of NMRs can end with no new order: by a correction, or by an order sent long ago.
    """
    if held.game.turn is None:
        return
    for seat in held.seats:
        if seat.on_offer and held.is_out(seat):
            _withdraw_offer(held, seat, f"{seat.name} is out of the game, so the seat is no longer on offer.")
        elif seat.occupant and seat.occupant.nmrs_in_a_row < NMRS_TO_LOSE_SEAT:
            is_back(held, seat)
        elif seat.name in players and not seat.on_offer and not held.is_out(seat):
            if seat.occupant is None:
                offer(held, seat, f"{seat.name} has no player")
                continue
            offer(held, seat, f"{seat.name} has missed {NMRS_TO_LOSE_SEAT} turns in a row")
            body = "You have missed three turns in a row. Send an order before a standby takes your seat."
            tell.about_orders(held, [seat], tell.Kind.SEAT, "your seat is on offer", body)


def offer(held: Held, seat: Seat, why: str) -> None:
    if held.is_out(seat):
        held.log(f"{why}. The seat is out of the game, so no standby is needed.")
        return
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
        _withdraw_offer(held, seat, f"{seat.name} keeps the seat, which is no longer on offer.")


def _withdraw_offer(held: Held, seat: Seat, news: str) -> None:
    seat.on_offer = False
    seat.save(update_fields=["on_offer"])
    held.log(news)
    standbys = User.objects.filter(standbys__game=held.game)
    tell.users(held, standbys, tell.Kind.SEAT, "the seat is no longer free", news)


def _counted(turn: Turn, excused: Set[str]) -> Iterator[tuple[str, bool]]:
    """Each player whose turn it was, and whether they missed it."""
    for ruling in turn.rulings:
        if ruling["actor"] not in excused:
            yield turn.to_play[ruling["actor"]], ruling["ruling"] == "nmr"


def _add(occupant: Occupant, is_nmr: bool) -> None:
    occupant.turns += 1
    occupant.nmrs += is_nmr
    occupant.nmrs_in_a_row = occupant.nmrs_in_a_row + 1 if is_nmr else 0


def _update(occupants: list[Occupant], **values: object) -> None:
    if occupants:
        Occupant.objects.filter(pk__in=[occupant.pk for occupant in occupants]).update(**values)
