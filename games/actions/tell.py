"""The notices that the use cases queue. They hold only what is published, or is the reader's own."""

from collections.abc import Callable, Iterable

from django.conf import settings
from django.urls import reverse

from games import published
from games.actions.locking import Held
from games.models import Game, Order, Seat, Turn
from games.schedule import spell_out
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

Kind = Notice.Kind


def users(
    held: Held,
    people: Iterable[User | None],
    kind: Kind,
    subject: str,
    body: str | Callable[[User], str],
    path: str = "",
) -> None:
    path = path or held.game.get_absolute_url()
    held.notices += [
        Notice(
            user_id=user.pk,
            kind=kind,
            subject=f"{held.game.title}: {subject}",
            body=body if isinstance(body, str) else body(user),
            path=path,
        )
        for user in people
        if user is not None
    ]


def everyone(held: Held, kind: Kind, subject: str, body: str | Callable[[User], str], path: str = "") -> None:
    users(held, (seat.user for seat in held.seats), kind, subject, body, path)


def gms(held: Held, subject: str, body: str) -> None:
    users(held, held.gms, Kind.GM, subject, body, reverse("admin:index"))


def about_orders(held: Held, seats: Iterable[Seat], kind: Kind, subject: str, body: str) -> None:
    """A notice that ends with the deadline and leads to the order page."""
    path = reverse("games:orders", args=[held.game.pk])
    users(held, (seat.user for seat in seats), kind, subject, lambda user: f"{body} {due(held, user)}", path)


def due(held: Held, user: User) -> str:
    turn = held.game.turn
    if turn is None:
        return ""
    if turn.deadline is None:
        return "The game is paused, so there is no deadline yet."
    return f"The deadline for turn {turn.number} is {spell_out(turn.deadline, user.zone)}."


def call_for_orders(held: Held) -> Callable[[User], str]:
    """For each reader: the deadline, and where to order if the turn awaits them."""
    called = {seat.user for seat in awaited(held)}
    link = settings.SITE_URL + reverse("games:orders", args=[held.game.pk])
    return lambda user: due(held, user) + (f"\n\nSend your order here:\n{link}" if user in called else "")


def awaited(held: Held) -> list[Seat]:
    return [seat for seat in held.seats if seat.duty == Seat.Duty.AWAITED]


def gamestart(held: Held) -> None:
    news = f"{held.game.info.title} has started. The players are {', '.join(held.game.players)}."
    call = call_for_orders(held)
    everyone(
        held,
        Kind.GAMESTART,
        "gamestart",
        lambda user: f"{news} You are {held.seat_of(user).name}. {call(user)}",
    )
    your_turn(held, unless_told_by=Kind.GAMESTART)


def your_turn(held: Held, *, unless_told_by: Kind | None = None) -> None:
    """In a simultaneous game the gamestart or report already calls for orders, and one mail is enough."""
    for seat in awaited(held):
        if seat.user is None:
            continue
        if held.game.info.simultaneous and unless_told_by and unless_told_by not in seat.user.muted_kinds:
            continue
        actor = held.turn.actor_of(seat.name)
        whose = "your turn" if actor == seat.name else f"your turn to order for the {actor}"
        about_orders(held, [seat], Kind.YOUR_TURN, whose, f"It is {whose}, {seat.name}.")


def receipt(held: Held, seat: Seat, order: Order, reading: str) -> None:
    how = {
        Order.Source.GM: "The GM entered an order for you. You may replace it until the deadline.",
        Order.Source.STANDING: "Your turn came, and one of your waiting orders applied.",
    }.get(Order.Source(order.source), "Your order is on file.")
    users(
        held,
        [seat.user],
        Kind.ORDER_TROUBLE if order.source == Order.Source.GM else Kind.RECEIPT,
        f"receipt for turn {order.turn_number}",
        lambda user: (
            f"{how}\n\nTurn {order.turn_number}: {reading}\n"
            f"Receipt {order.receipt}, {spell_out(order.created_at, user.zone)}"
        ),
        reverse("games:orders", args=[held.game.pk]),
    )


def deadline_moved(held: Held, why: str) -> None:
    seats = [seat for seat in held.seats if seat.duty != Seat.Duty.NONE]
    about_orders(held, seats, Kind.DEADLINE_MOVED, "the deadline has moved", why)


def report(held: Held, turn: Turn) -> None:
    """One report a round, which in a simultaneous game is every turn."""
    game = held.game
    round_goes_on = game.turn is not None and game.turn.round == turn.round
    if not round_goes_on and any(seat.user for seat in held.seats):
        turns = (
            [turn]
            if game.info.simultaneous
            else game.turns.published().filter(round=turn.round, number__gt=0)
        )
        text = published.as_text(game, published.reports(game, sorted(turns, key=lambda each: each.number)))
        call = call_for_orders(held)
        everyone(
            held,
            Kind.REPORT,
            f"turn {turn.number} report" if game.info.simultaneous else f"round {turn.round} report",
            lambda user: f"{text}\n\n{call(user)}".rstrip(),
            reverse("games:report", args=[game.pk, turn.number]),
        )
    what_next(held, unless_told_by=Kind.REPORT)


def what_next(held: Held, *, unless_told_by: Kind | None = None) -> None:
    if held.game.status == Game.Status.FINISHED:
        body = f"{held.game.outcome}\n\nThe seed is now public, and you may add an end-game statement."
        everyone(held, Kind.GAME_OVER, "the game is over", body)
    else:
        your_turn(held, unless_told_by=unless_told_by)
