"""The notices that the use cases queue. They hold only what is published, or is the reader's own."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.conf import settings
from django.urls import reverse

from games.core import news
from games.core.formats import ILLEGAL_LIST
from games.core.locking import LockedGame
from games.core.permissions import owner_and_gms_of
from games.core.reply_keys import SeatKey, open_turn
from games.engine.errors import OrderError
from games.models import Ballot, Game, Message, Order, Seat, Turn, TurnRef
from games.schedule import spell_out
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

Kind = Notice.Kind
Text = str | Callable[[User], str]
"""A function is called for each reader, once the use case has made all its changes."""


def users(
    locked: LockedGame,
    people: Iterable[User | None],
    kind: Kind,
    subject: str,
    body: Text,
    path: str = "",
    *,
    reports: Iterable[Turn] = (),
    message: Message | None = None,
    postscript: Text = "",
    ref: TurnRef | None = None,
    about: Ballot | Message | None = None,
) -> None:
    """Queue a notice for each. Any `reports` or `message` go between the body and the postscript.

    A player's reply answers the turn `ref`, or else the one that is open as the notice is written, and
    any ballot or message that it is `about`.
    """
    turns = ",".join(str(turn.pk) for turn in reports)
    enclosure = f"message:{message.pk}" if message else turns and f"reports:{turns}"

    def write(user: User) -> Notice:
        return Notice(
            user_id=user.pk,
            kind=kind,
            subject=f"{locked.game.title}: {subject}",
            body=body if isinstance(body, str) else body(user),
            enclosure=enclosure,
            postscript=postscript if isinstance(postscript, str) else postscript(user),
            path=path or locked.game.get_absolute_url(),
            topic=locked.game.topic,
            is_live=locked.game.is_live and kind not in (Kind.GM, Kind.ANSWER) and not user.postal_address,
            reply_key="" if path.startswith("/admin/") else reply_key(locked, user, ref, about or message),
        )

    locked.notices += [partial(write, user) for user in people if user is not None]


def reply_key(
    locked: LockedGame, user: User, ref: TurnRef | None = None, about: Ballot | Message | None = None
) -> str:
    """Empty for someone with no seat."""
    occupant_id = next((seat.occupant_id for seat in locked.seats if seat.is_held_by(user)), None)
    return str(SeatKey(occupant_id, ref or open_turn(locked.game)).about(about)) if occupant_id else ""


def everyone(locked: LockedGame, kind: Kind, subject: str, body: Text, path: str = "") -> None:
    users(locked, (seat.user for seat in locked.seats), kind, subject, body, path)


def with_reports(locked: LockedGame, subject: str, body: str, turns: Sequence[Turn]) -> None:
    """Tell every player, with those turns' reports and then the call for the next orders."""
    path = reverse("games:report", args=[locked.game.pk, turns[-1].number]) if turns else ""
    players = (seat.user for seat in locked.seats)
    users(
        locked, players, Kind.REPORT, subject, body, path, reports=turns, postscript=call_for_orders(locked)
    )


def gms(locked: LockedGame, subject: str, body: str) -> None:
    users(locked, locked.gms, Kind.GM, subject, body, reverse("admin:index"))


def owner_and_gms(locked: LockedGame, subject: str, body: str) -> None:
    """For a fault of the site's, whose cause only the owner can look up."""
    people = owner_and_gms_of(locked.game)
    users(locked, people, Kind.GM, subject, body, reverse("admin:index"))


def about_orders(locked: LockedGame, seats: Iterable[Seat], kind: Kind, subject: str, body: str) -> None:
    """A notice that ends with the deadline and leads to the order page."""
    path = reverse("games:orders", args=[locked.game.pk])
    users(
        locked,
        (seat.user for seat in seats),
        kind,
        subject,
        lambda user: f"{body} {deadline_sentence(locked, user)}",
        path,
    )


def deadline_sentence(locked: LockedGame, user: User) -> str:
    turn = locked.game.turn
    if turn is None:
        return ""
    if turn.awaits_ruling:
        return f"Turn {turn.number} has closed, and awaits the GM’s ruling."
    if turn.deadline is None:
        return "The game is paused, so there is no deadline yet."
    if locked.all_ready:
        return f"Everyone is ready for turn {turn.number}, so it is played now."
    return f"The deadline for turn {turn.number} is {spell_out(turn.deadline, user.zone)}."


def call_for_orders(locked: LockedGame) -> Callable[[User], str]:
    """For each reader: the deadline, and where to order if the turn awaits them."""
    called = {seat.user for seat in awaited_seats(locked)}
    link = settings.SITE_URL + reverse("games:orders", args=[locked.game.pk])
    return lambda user: (
        deadline_sentence(locked, user) + (f"\n\nSend your order here:\n{link}" if user in called else "")
    )


def awaited_seats(locked: LockedGame) -> list[Seat]:
    return [seat for seat in locked.seats if seat.duty == Seat.Duty.AWAITED]


def gamestart(locked: LockedGame) -> None:
    name = "The game" if locked.game.info.hand_run else locked.game.info.title
    started = f"{name} has started. The players are {', '.join(locked.game.players)}."
    news.post(locked, started)
    call = call_for_orders(locked)
    everyone(
        locked,
        Kind.GAMESTART,
        "gamestart",
        lambda user: f"{started} You are {locked.seat_of(user).name}. {call(user)}",
    )
    your_turn(locked, unless_told_by=Kind.GAMESTART)


def your_turn(locked: LockedGame, *, unless_told_by: Kind | None = None) -> None:
    """In a simultaneous game the gamestart or report already calls for orders, and one mail is enough."""
    for seat in awaited_seats(locked):
        if seat.user is None:
            continue
        muted = (*seat.user.muted_kinds, *seat.user.muted_push_kinds)
        if locked.game.info.simultaneous and unless_told_by and unless_told_by not in muted:
            continue
        actor = locked.turn.actor_of(seat.name)
        whose = "your turn" if actor == seat.name else f"your turn to order for the {actor}"
        body = f"{news.since_last_turn(locked.game, seat.name)}\n\nIt is {whose}, {seat.name}.".lstrip()
        about_orders(locked, [seat], Kind.YOUR_TURN, whose, body)


def receipt(locked: LockedGame, seat: Seat, order: Order, reading: str | OrderError) -> None:
    """That for an order by mail is part of the one answer to its reply."""
    if seat.user is None or order.source == Order.Source.MAIL:
        return
    users(
        locked,
        [seat.user],
        Kind.ORDER_TROUBLE if order.source == Order.Source.GM else Kind.RECEIPT,
        f"receipt for turn {order.turn_number}"
        + (" (illegal order)" if isinstance(reading, OrderError) else ""),
        receipt_text(locked, order, reading, seat.user),
        reverse("games:orders", args=[locked.game.pk]),
        ref=TurnRef(order.turn_number, order.revision),
    )


def receipt_text(locked: LockedGame, order: Order, reading: str | OrderError, user: User) -> str:
    own = "Your order is on file."
    how = {
        Order.Source.GM: "The GM entered an order for you. You may replace it until the deadline.",
        Order.Source.STANDING: "Your turn came, and one of your waiting orders applied.",
    }.get(Order.Source(order.source), own)
    if locked.turn.awaits_ruling:
        how = "The GM has taken this as your entry, though the turn had closed."
    if isinstance(reading, OrderError):
        how = "Your order is on file, but it is illegal." if how == own else how
        threat = (
            f"{ILLEGAL_LIST} The fault"
            if locked.game.info.whole_rounds
            else "As it stands this will be amended, with a fine"
        )
        reading = f"{order.text}\n{threat}: {reading}"
    earlier = locked.game.orders.filter(
        occupant=order.occupant, turn_number=order.turn_number, pk__lt=order.pk
    )
    codes = list(earlier.values_list("receipt", flat=True))
    # Mail can arrive out of order, and two receipts can bear the same minute.
    which = f"This is order {len(codes) + 1} for the turn" + (f", in place of {codes[-1]}" if codes else "")
    return (
        f"{how}\n\nTurn {order.turn_number}: {reading}\n"
        f"Receipt {order.receipt}, {spell_out(order.created_at, user.zone)}\n"
        f"{which}. The one with the highest number stands."
    )


def deadline_moved(locked: LockedGame, why: str) -> None:
    seats = [seat for seat in locked.seats if seat.duty != Seat.Duty.NONE]
    about_orders(locked, seats, Kind.DEADLINE_MOVED, "the deadline has moved", why)
    news.post(locked, why)


def report(locked: LockedGame, turn: Turn) -> None:
    """One report a round, which in a simultaneous game is every turn."""
    game = locked.game
    news.post(locked, lambda: news.in_brief(game, turn))
    round_goes_on = game.turn is not None and game.turn.round == turn.round
    if not round_goes_on and any(seat.user for seat in locked.seats):
        if game.info.simultaneous:
            with_reports(locked, f"turn {turn.number} report", "", [turn])
        else:
            turns = game.turns.published().filter(round=turn.round, number__gt=0).order_by("number")
            with_reports(locked, f"round {turn.round} report", "", list(turns.only("game", "number")))
    what_next(locked, unless_told_by=Kind.REPORT)


def what_next(locked: LockedGame, *, unless_told_by: Kind | None = None) -> None:
    if locked.game.status == Game.Status.FINISHED:
        body = f"{locked.game.outcome}\n\nThe seed is now public, and you may add an end-game statement."
        everyone(locked, Kind.GAME_OVER, "the game is over", body)
    else:
        your_turn(locked, unless_told_by=unless_told_by)
