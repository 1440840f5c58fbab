"""The notices that the use cases queue. They hold only what is published, or is the reader's own."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from games.actions.locking import Held
from games.engine.errors import OrderError
from games.models import Game, Order, Seat, Turn
from games.schedule import spell_out
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

Kind = Notice.Kind
Text = str | Callable[[User], str]
"""A function is called for each reader, once the use case has made all its changes."""


def users(
    held: Held,
    people: Iterable[User | None],
    kind: Kind,
    subject: str,
    body: Text,
    path: str = "",
    *,
    reports: Iterable[Turn] = (),
    postscript: Text = "",
) -> None:
    """Queue a notice for each. The `reports` are enclosed between the body and the postscript."""
    enclosed = ",".join(str(turn.pk) for turn in reports)

    def write(user: User) -> Notice:
        return Notice(
            user_id=user.pk,
            kind=kind,
            subject=f"{held.game.title}: {subject}",
            body=body if isinstance(body, str) else body(user),
            enclosure=enclosed and f"reports:{enclosed}",
            postscript=postscript if isinstance(postscript, str) else postscript(user),
            path=path or held.game.get_absolute_url(),
        )

    held.notices += [partial(write, user) for user in people if user is not None]


def everyone(held: Held, kind: Kind, subject: str, body: Text, path: str = "") -> None:
    users(held, (seat.user for seat in held.seats), kind, subject, body, path)


def with_reports(held: Held, subject: str, news: str, turns: Sequence[Turn]) -> None:
    """Tell every player, with those turns' reports and then the call for the next orders."""
    path = reverse("games:report", args=[held.game.pk, turns[-1].number]) if turns else ""
    players = (seat.user for seat in held.seats)
    users(held, players, Kind.REPORT, subject, news, path, reports=turns, postscript=call_for_orders(held))


def gms(held: Held, subject: str, body: str) -> None:
    users(held, held.gms, Kind.GM, subject, body, reverse("admin:index"))


def owner_and_gms(held: Held, subject: str, body: str) -> None:
    """For a fault of the site's, whose cause only the owner can look up."""
    people = User.objects.filter(Q(is_superuser=True) | Q(games_run=held.game)).distinct()
    users(held, people, Kind.GM, subject, body, reverse("admin:index"))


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
    if held.all_ready:
        return f"Everyone is ready for turn {turn.number}, so it is played now."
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


def receipt(held: Held, seat: Seat, order: Order, reading: str | OrderError) -> None:
    how = {
        Order.Source.GM: "The GM entered an order for you. You may replace it until the deadline.",
        Order.Source.STANDING: "Your turn came, and one of your waiting orders applied.",
    }.get(Order.Source(order.source), "Your order is on file.")
    if seat.user is None:
        return
    subject = f"receipt for turn {order.turn_number}"
    if isinstance(reading, OrderError):
        how = f"{how.removesuffix('.')}, but it is illegal." if order.source == Order.Source.PLAYER else how
        subject += " (illegal order)"
        reading = f"{order.text}\nAs it stands this will be amended, with a fine: {reading}"
    earlier = held.game.orders.filter(occupant=order.occupant, turn_number=order.turn_number, pk__lt=order.pk)
    codes = list(earlier.values_list("receipt", flat=True))
    # Mail can arrive out of order, and two receipts can bear the same minute.
    which = f"This is order {len(codes) + 1} for the turn" + (f", in place of {codes[-1]}" if codes else "")
    users(
        held,
        [seat.user],
        Kind.ORDER_TROUBLE if order.source == Order.Source.GM else Kind.RECEIPT,
        subject,
        lambda user: (
            f"{how}\n\nTurn {order.turn_number}: {reading}\n"
            f"Receipt {order.receipt}, {spell_out(order.created_at, user.zone)}\n"
            f"{which}. The one with the highest number stands."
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
        if game.info.simultaneous:
            with_reports(held, f"turn {turn.number} report", "", [turn])
        else:
            turns = game.turns.published().filter(round=turn.round, number__gt=0).order_by("number")
            with_reports(held, f"round {turn.round} report", "", list(turns.only("game", "number")))
    what_next(held, unless_told_by=Kind.REPORT)


def what_next(held: Held, *, unless_told_by: Kind | None = None) -> None:
    if held.game.status == Game.Status.FINISHED:
        body = f"{held.game.outcome}\n\nThe seed is now public, and you may add an end-game statement."
        everyone(held, Kind.GAME_OVER, "the game is over", body)
    else:
        your_turn(held, unless_told_by=unless_told_by)
