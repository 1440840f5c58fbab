"""Publishing a ruling, correcting one, and taking an entry after its deadline."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.urls import reverse

from games.core import notify, permissions, validation
from games.core.errors import Refused, Stale
from games.core.locking import LockedGame, lock_as_gm
from games.corrections.actions import latest_turn, run_again
from games.engine.protocol import Verdict
from games.models import Message, Order, Turn, TurnRef
from games.models.press import MESSAGE_LIMIT
from games.orders.steps import file_order
from games.seats.steps import keep_seat
from games.turns.actions import play_turn
from nomicweb.players.models import DOUBLE_CLICK, User


def publish_ruling(
    game_id: int, gm: User, ref: TurnRef, verdict: Verdict, results: Mapping[str, str]
) -> None:
    """Play the turn that has closed. `results` is what each player, by pseudonym, is told in private."""
    with _lock_to_rule(game_id, gm) as locked:
        turn = _closed_turn(locked, ref)
        locked.log(f"Ruled on turn {turn.number}.")
        play_turn(locked, validation.ruling(verdict))
        _send_results(locked, turn.number, results, "result")


def correct_ruling(
    game_id: int, gm: User, ref: TurnRef, verdict: Verdict, results: Mapping[str, str], reason: str
) -> None:
    """Replace the latest ruling. If only private results are given, its report stands."""
    with _lock_to_rule(game_id, gm) as locked:
        old, verdict, reason = latest_turn(locked, ref), validation.ruling(verdict), validation.reason(reason)
        if verdict != locked.game.verdict_on(old.number):
            locked.log(f"Corrected the ruling on turn {old.number}. Reason: {reason}")
            news = f"The ruling on turn {old.number} has been corrected. The GM’s reason: {reason}"
            run_again(locked, old, {}, verdict, reason, news)
        elif any(text.strip() for text in results.values()):
            locked.log(f"Corrected private results of turn {old.number}. Reason: {reason}")
        else:
            raise Refused("That is the ruling as it stands, so nothing was corrected.")
        _send_results(locked, old.number, results, "corrected result")


def enter_late(game_id: int, gm: User, ref: TurnRef, seat_id: int, text: str) -> None:
    """Take an entry for a player who has none in the turn that has closed, such as one that came by post."""
    with _lock_to_rule(game_id, gm) as locked:
        turn, seat = _closed_turn(locked, ref), locked.seat(seat_id)
        if seat.occupant is None or seat.name not in turn.to_play or seat.name in turn.played_orders:
            raise Refused(f"{seat.name} has an entry already, or is not playing.")
        text = validation.order(text, locked.game.info)
        turn.played_orders[seat.name] = file_order(locked, seat, ref, text, text, True, Order.Source.GM).pk
        turn.save(update_fields=["played_orders"])
        keep_seat(locked, seat)
        locked.log(f"Took an entry for {seat.name} after turn {turn.number} had closed.")


@contextmanager
def _lock_to_rule(game_id: int, gm: User) -> Iterator[LockedGame]:
    with lock_as_gm(game_id, gm) as locked:
        if not locked.game.info.hand_run:
            raise Refused("This game’s rules settle every turn, so it takes no rulings.")
        permissions.check_may_rule(gm, locked.game)
        yield locked


def _closed_turn(locked: LockedGame, ref: TurnRef) -> Turn:
    turn = locked.named_turn(ref)
    if not turn.awaits_ruling:
        raise Stale(f"The entries for turn {turn.number} are sealed until its deadline.")
    return turn


def _send_results(locked: LockedGame, number: int, results: Mapping[str, str], what: str) -> None:
    """Each goes to whoever has the seat now, as a message from the GM."""
    seats = {seat.name: seat for seat in locked.seats}
    path = reverse("games:orders", args=[locked.game.pk])
    for name, written in results.items():
        if not (text := validation.paragraphs(written, f"result for {name}", MESSAGE_LIMIT, required=False)):
            continue
        if name not in seats or (occupant := seats[name].occupant) is None:
            raise Refused(f"{name}’s seat is empty, so nobody could read a private result.")
        text = f"Your {what} for turn {number}:\n{text}"
        if occupant.messages.filter(text=text, created_at__gt=locked.now - DOUBLE_CLICK).exists():
            continue
        message = Message.objects.create(
            game=locked.game,
            occupant=occupant,
            channel=Message.Channel.FROM_GM,
            turn_number=number,
            text=text,
            created_at=locked.now,
        )
        subject = f"your private {what} for turn {number}"
        notify.users(locked, [occupant.user], notify.Kind.MESSAGE, subject, "", f"{path}#gm", message=message)
