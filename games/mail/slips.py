"""What a player's letter has that their inbox has not: the position, the choices, and how to reply."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.urls import reverse

from games.core import reply_keys
from games.core.reply_keys import SeatKey
from games.engine.ranked import lines_of
from games.engine.report import position_report
from games.mail import links
from games.models import AddressRequest, Game, Occupant, Seat
from nomicweb.notices.models import Notice
from nomicweb.notices.replies import Slip, numbers_in

Kind = Notice.Kind
CALLS = (Kind.YOUR_TURN, Kind.REMINDER, Kind.ANSWER, Kind.SEAT, Kind.ORDER_TROUBLE)
CALLS_WHERE_ALL_PLAY = (Kind.GAMESTART, Kind.REPORT)
MORE = "For press, letters and the rest, reply “help”."


def for_seats(notices: Sequence[Notice]) -> dict[int, Slip]:
    keys = {notice.pk: SeatKey.read(notice.reply_key) for notice in notices}
    rows = Occupant.objects.select_related("seat", "user").prefetch_related("game__turn")
    occupants = rows.in_bulk([key.occupant_id for key in keys.values()])
    state_of = cache(lambda game: game.rules().restore(game.position))
    return {
        notice.pk: _slip(notice, keys[notice.pk], occupant, state_of)
        for notice in notices
        if (occupant := occupants.get(keys[notice.pk].occupant_id))
    }


def for_address_requests(notices: Sequence[Notice]) -> dict[int, Slip]:
    how = (
        "reply to this letter with “yes”, or follow the link"
        if settings.EMAIL_REPLY_TO
        else "follow the link"
    )
    text = f"To agree, {how}. If you do nothing, no more will be sent."
    requests = AddressRequest.objects.in_bulk([numbers_in(notice.reply_key)[0] for notice in notices])
    return {
        notice.pk: Slip(request.occupant.seat.name, text, links.agreement_link(request), "Play by mail")
        for notice in notices
        if (request := requests.get(numbers_in(notice.reply_key)[0]))
    }


def _slip(notice: Notice, key: SeatKey, occupant: Occupant, state_of: Callable[[Game], Any]) -> Slip:
    game, seat, user = occupant.game, occupant.seat, occupant.user
    parts = []
    if occupant.left_at is None:
        calls = notice.kind in CALLS or (game.info.simultaneous and notice.kind in CALLS_WHERE_ALL_PLAY)
        is_open = game.turn is not None and game.turn.ref == key.ref and game.is_installed
        if calls and is_open and seat.duty == Seat.Duty.AWAITED and key.kind == reply_keys.TURN:
            parts += _call(game, state_of(game), seat, with_position=not notice.enclosure)
        elif settings.EMAIL_REPLY_TO:
            parts += [_how_to_reply(game, seat, key), MORE]
    slip = Slip(seat.name, "\n\n".join(filter(None, parts)))
    if user is None or not user.postal_address:
        return slip
    usual = settings.SITE_URL + reverse("games:orders", args=[game.pk])
    return slip._replace(
        link=links.seat_link(game.pk, user), link_label="Open your order page", in_place_of=usual
    )


def _call(game: Game, state: Any, seat: Seat, *, with_position: bool) -> list[str]:
    assert game.turn is not None
    rules, actor = game.rules(), game.turn.actor_of(seat.name)
    assert actor is not None
    parts = [position_report(rules, state) if with_position else "", *rules.choices(state, actor)]
    if not settings.EMAIL_REPLY_TO:
        return parts
    legal = rules.legal(state, actor)
    if legal and game.info.whole_rounds:
        how = (
            f"To order for turn {game.turn.number}, reply with a list, of which the first that is then legal"
        )
        example = dict.fromkeys(line for order in legal[:2] for line in lines_of(order))
        parts += [
            f"{how} is played, such as:",
            "\n".join(f"    {n}. {line}" for n, line in enumerate(example, 1)),
        ]
    elif legal:
        how = f"To order for turn {game.turn.number}, reply to this letter. Write only your order, such as:"
        parts += [how, f"    {legal[0]}"]
    else:
        parts.append(f"Reply to this letter with your entry for turn {game.turn.number}.")
    return [*parts, MORE if game.info.simultaneous else f"It is played at once. {MORE}"]


def _how_to_reply(game: Game, seat: Seat, key: SeatKey) -> str:
    if key.kind == reply_keys.BALLOT:
        return "To vote, reply “yes” or “no”."
    if key.kind == reply_keys.MESSAGE:
        return "A reply to this letter goes back as a message."
    if game.turn is None or game.awaits_ruling or key.ref.number < game.turn.number:
        return ""
    if seat.duty != Seat.Duty.NONE:
        return f"An order in a reply to this letter is for turn {key.ref.number}."
    return "" if game.info.simultaneous else "To leave orders for your turn, reply with a numbered list."


def help_for(game: Game) -> str:
    """Only what this game has."""
    info, rules = game.info, game.rules() if game.turn else None
    ahead = rules is not None and rules.turns_ahead(rules.restore(game.position)) > 0
    number = game.turn.number + 1 if game.turn else 0
    forms = [
        (ahead, "Orders for later turns:", f"Turn {number}: your order"),
        (
            not info.simultaneous,
            "Orders to wait for your turn, of which the first that applies is played:",
            "1. your order if Somebody is at Some Station\n    2. another order",
        ),
        (
            True,
            "Press, with or without a dateline:",
            "Press: your words\n    Press (Dollis Hill): your words",
        ),
        (info.whole_rounds, "A condition on a choice:", "1. your order if Somebody is at Some Station"),
        (game.anonymous_press, "Unsigned press:", "Anonymous press: your words"),
        (not game.run_by_players, "A private message to the GM:", "To GM: your words"),
        (game.private_letters, "A private letter:", "To Somebody: your words"),
        (bool(game.team_sizes), "A message to your team:", "To team: your words"),
        (game.table_talk, "Table talk:", "To table: your words"),
        (game.run_by_players, "A vote:", "Vote: yes"),
        (game.resolves_early, "To keep your order changeable until the deadline:", "Not ready"),
        (not info.free_text, "If other words of yours are being taken for an order:", "Order: your order"),
    ]
    opening = (
        "Reply to the letter that calls for your order, and write the order by itself. Greetings and a "
        "signature do no harm. Below it you can add any of these, each on a new line."
    )
    return "\n\n".join([opening, *(f"{what}\n\n    {how}" for applies, what, how in forms if applies)])
