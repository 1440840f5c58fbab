"""Filling a seat, counting NMRs, and offering a deserted seat to the standbys."""

from collections.abc import Container, Iterator, Set

from django.db.models import F, Min

from games.core import notify, permissions
from games.core.errors import Refused
from games.core.locking import LockedGame
from games.models import Occupant, Seat, Turn
from games.models.seats import NMRS_TO_LOSE_SEAT
from nomicweb.players.models import User


def add_seat(
    locked: LockedGame, name: str, kind: Occupant.Kind, user: User | None = None, *, guest_key: str = ""
) -> Seat:
    seats = locked.seats
    seat = Seat.objects.create(game=locked.game, name=name)
    seats.append(seat)
    occupy(locked, seat, kind, user, guest_key=guest_key)
    return seat


def occupy(
    locked: LockedGame, seat: Seat, kind: Occupant.Kind, user: User | None = None, *, guest_key: str = ""
) -> None:
    if kind == Occupant.Kind.COMPUTER and locked.game.info.hand_run:
        raise Refused("A computer cannot play a hand-run game.")
    seat.occupant = Occupant.objects.create(
        game=locked.game, seat=seat, kind=kind, user=user, guest_key=guest_key, joined_at=locked.now
    )
    seat.on_offer = False
    seat.save()
    locked.changed = True


def count_nmrs(locked: LockedGame, turn: Turn, excused: Set[str]) -> None:
    """Add a turn that has just been played to its players' figures."""
    sent: list[Occupant] = []
    missed: list[Occupant] = []
    for player, is_nmr in _counted(turn, excused):
        occupant = locked.seat_named(player).occupant
        if occupant and not (turn.closed_at and occupant.joined_at > turn.closed_at):
            _add(occupant, is_nmr)
            (missed if is_nmr else sent).append(occupant)
    _update(sent, turns=F("turns") + 1, nmrs_in_a_row=0)
    _update(missed, turns=F("turns") + 1, nmrs=F("nmrs") + 1, nmrs_in_a_row=F("nmrs_in_a_row") + 1)


def recount_nmrs(locked: LockedGame) -> None:
    """Work every figure out again from the reports that stand, since a correction can join or split a run."""
    seated = [seat.occupant for seat in locked.seats if seat.occupant]
    occupants = [*locked.game.occupants.exclude(left_at=None).order_by("pk"), *seated]
    for occupant in occupants:
        occupant.turns = occupant.nmrs = occupant.nmrs_in_a_row = 0
    # A turn that is run again keeps its opening time, whereas one that is taken back opens anew.
    runs = locked.game.turns.readable().values_list("number", "opened_at").annotate(at=Min("published_at"))
    first_played = {(number, opened_at): at for number, opened_at, at in runs}
    excuses = locked.game.excuses()
    for turn in locked.game.turns.published().defer("before", "position", "events").order_by("number"):
        at = turn.closed_at or first_played[turn.number, turn.opened_at]
        for player, is_nmr in _counted(turn, excuses.get(turn.number, frozenset())):
            seat = locked.seat_named(player)
            spells = [each for each in occupants if each.seat_id == seat.pk and each.joined_at <= at]
            if spells and (spells[-1].left_at is None or at <= spells[-1].left_at):
                _add(spells[-1], is_nmr)
    Occupant.objects.bulk_update(occupants, ["turns", "nmrs", "nmrs_in_a_row"])


def is_deserted(locked: LockedGame) -> bool:
    """Whether no person is playing, or is out and watching the computers finish."""
    in_play = [seat for seat in locked.seats if not seat.is_computer and not locked.is_out(seat)]
    if not in_play:
        return not any(seat.user for seat in locked.seats)
    return all(seat.occupant is None or seat.occupant.nmrs_in_a_row >= NMRS_TO_LOSE_SEAT for seat in in_play)


def review_offers(locked: LockedGame, players: Container[str]) -> None:
    """Withdraw the offers that have lapsed, and offer the seats of those `players` who have deserted.

    A run of NMRs can end with no new order: by a correction, or by an order sent long ago.
    """
    if locked.game.turn is None:
        return
    for seat in locked.seats:
        if seat.on_offer and locked.is_out(seat):
            _withdraw_offer(
                locked, seat, f"{seat.name} is out of the game, so the seat is no longer on offer."
            )
        elif seat.occupant and seat.occupant.nmrs_in_a_row < NMRS_TO_LOSE_SEAT:
            keep_seat(locked, seat)
        elif seat.name in players and not seat.on_offer and not locked.is_out(seat):
            if seat.occupant is None:
                offer_seat(locked, seat, f"{seat.name} has no player")
                continue
            offer_seat(locked, seat, f"{seat.name} has missed {NMRS_TO_LOSE_SEAT} turns in a row")
            body = "You have missed three turns in a row. Send an order before a standby takes your seat."
            notify.about_orders(locked, [seat], notify.Kind.SEAT, "your seat is on offer", body)


def offer_seat(locked: LockedGame, seat: Seat, why: str) -> None:
    if locked.is_out(seat):
        locked.log(f"{why}. The seat is out of the game, so no standby is needed.")
        return
    seat.on_offer = True
    seat.save(update_fields=["on_offer"])
    news = f"{why}, so the seat is offered to the standbys."
    locked.log(news)
    standbys = User.objects.filter(standbys__game=locked.game)
    notify.users(locked, standbys, notify.Kind.SEAT, "a seat is free", f"{news} The first to take it has it.")
    notify.gms(locked, "a seat is on offer", news)
    if locked.game.run_by_players:
        others = (other.user for other in locked.seats if not other.on_offer)
        body = f"{why}. Send a friend the game’s link, or propose that a computer takes over."
        notify.users(locked, others, notify.Kind.SEAT, "a seat is on offer", body)


def keep_seat(locked: LockedGame, seat: Seat) -> None:
    """A player who turns up before a standby does keeps the seat."""
    if seat.on_offer:
        _withdraw_offer(locked, seat, f"{seat.name} keeps the seat, which is no longer on offer.")


def _withdraw_offer(locked: LockedGame, seat: Seat, news: str) -> None:
    seat.on_offer = False
    seat.save(update_fields=["on_offer"])
    locked.log(news)
    standbys = User.objects.filter(standbys__game=locked.game)
    notify.users(locked, standbys, notify.Kind.SEAT, "the seat is no longer free", news)


def _counted(turn: Turn, excused: Set[str]) -> Iterator[tuple[str, bool]]:
    """Each player whose turn it was, and whether they missed it."""
    for ruling in turn.rulings:
        if ruling["actor"] not in excused and not turn.is_imported:
            yield turn.to_play[ruling["actor"]], ruling["ruling"] == "nmr"


def _add(occupant: Occupant, is_nmr: bool) -> None:
    occupant.turns += 1
    occupant.nmrs += is_nmr
    occupant.nmrs_in_a_row = occupant.nmrs_in_a_row + 1 if is_nmr else 0


def _update(occupants: list[Occupant], **values: object) -> None:
    if occupants:
        Occupant.objects.filter(pk__in=[occupant.pk for occupant in occupants]).update(**values)


def check_may_sit(locked: LockedGame, user: User, invitation: str) -> None:
    permissions.check_may_join(user, locked.game, invitation)
    if locked.is_seated(user):
        raise Refused("You already have a seat in this game.")
