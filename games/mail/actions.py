"""Giving a postal seat an address, and its holder's answer.

One who agrees becomes a guest with that address, so that all that is sent to a seat's user reaches them.
"""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.urls import reverse

from games.core import news, notify, published, reply_keys
from games.core.errors import Refused, Stale
from games.core.locking import LockedGame, lock, lock_as_gm
from games.core.permissions import messages_for_player
from games.engine.english import listed
from games.house_rules.steps import spare
from games.models import AddressRequest, Game, Occupant, Seat
from games.models.seats import OccupantQuerySet
from games.orders.queries import plan_of
from games.seats.actions import give_seat
from games.seats.steps import occupy
from nomicweb.inbound.queries import without_tag
from nomicweb.notices import bounces, outbox, replies
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

Status = AddressRequest.Status
ASK_AGAIN = timedelta(days=7)
MOST_A_DAY = 5
"""Addresses for one seat."""


def give_address(game_id: int, gm: User, seat_id: int, address: str) -> None:
    """Send the one letter that asks. Nothing else changes until it is answered."""
    address = address.lower()
    if not settings.MAIL_ENABLED:
        raise Refused("This site sends no mail.")
    with lock_as_gm(game_id, gm) as locked:
        seat = locked.seat(seat_id)
        _check_may_ask(locked, seat, address)
        assert seat.occupant is not None
        seat.occupant.address_requests.filter(status=Status.ASKED).update(status=Status.REPLACED)
        request = seat.occupant.address_requests.create(address=address, asked_at=locked.now)
        bounces.resume(address)
        locked.log(f"Gave an address for {seat.name}, and asked its holder to agree.")
        body = (
            f"{gm.username}, the GM of “{locked.game.title}”, has given this address for {seat.name}, who "
            "plays in it. If that is you, you can have its reports and reminders here, and send your orders. "
            "You need no account.\n\n"
            f"The rules:\n\n{settings.SITE_URL}{published.game(locked.game).rules_url}"
        )
        key = replies.key_for(reply_keys.ADDRESS_REQUEST, request.pk)
        subject = f"{locked.game.title}: will you play by mail?"
        fields: dict[str, Any] = {
            "priority": Notice.Priority.URGENT,
            "topic": locked.game.topic,
            "reply_key": key,
        }
        outbox.send_once([outbox.letter(address, subject, body, key=key, **fields)])


def _check_may_ask(locked: LockedGame, seat: Seat, address: str) -> None:
    if locked.game.status == Game.Status.FINISHED:
        raise Refused("The game is over.")
    if seat.occupant is None or seat.occupant.kind != Occupant.Kind.POSTAL:
        raise Refused(f"{seat.name} is not a postal player.")
    if address == settings.EMAIL_REPLY_TO.lower():
        raise Refused("That is the site’s own address.")
    gms = [*locked.gms, *filter(None, [locked.gm])]
    theirs = {gm.email for gm in gms} | set(
        EmailAddress.objects.filter(user__in=gms).values_list("email", flat=True)
    )
    if without_tag(address) in map(without_tag, theirs):
        raise Refused("That is the address of one of the game’s GMs, who must not get a player’s letters.")
    asked = AddressRequest.objects.filter(occupant__seat=seat)
    if asked.filter(asked_at__gt=locked.now - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Refused(f"The limit is {MOST_A_DAY} addresses a day for one seat.")
    if asked.filter(address=address, status=Status.DECLINED).exists():
        raise Refused("The holder of that address has said no.")
    if bounces.is_paused(address):
        return
    if seat.user and seat.user.postal_address == address:
        raise Refused(f"{seat.name} already plays from that address.")
    if asked.filter(address=address, status=Status.ASKED, asked_at__gt=locked.now - ASK_AGAIN).exists():
        raise Refused(f"That address has been asked. It can be asked again after {ASK_AGAIN.days} days.")


def agree(request: AddressRequest) -> User:
    """Give the seat to the address's holder, and send what is due. Agreeing twice changes nothing."""
    with lock(request.occupant.game_id) as locked:
        seat = _seat_asked_about(locked, request, Status.ASKED, Status.AGREED)
        if seat.user and seat.user.postal_address == request.address:
            AddressRequest.objects.filter(pk=request.pk).update(status=Status.AGREED)
            return seat.user
        if request.status == Status.AGREED:
            raise Stale("That letter is out of date. Ask the GM for another.")
        news = f"You now play by mail, as {seat.name}."
        if seat.user or _has_secrets(seat):
            news += _start_afresh(locked, seat)
        assert seat.occupant is not None
        user = seat.occupant.user = _guest_at(request.address, locked)
        seat.occupant.save(update_fields=["user"])
        AddressRequest.objects.filter(pk=request.pk).update(status=Status.AGREED, occupant=seat.occupant)
        bounces.resume(request.address)
        locked.log(f"{seat.name} now plays by mail.")
        call_afresh(locked, seat, news, "you now play by mail")
    return user


def decline(request: AddressRequest) -> None:
    with lock(request.occupant.game_id) as locked:
        seat = _seat_asked_about(locked, request, Status.ASKED)
        AddressRequest.objects.filter(pk=request.pk).update(status=Status.DECLINED)
        notify.gms(locked, "an address says no", f"The address that was given for {seat.name} has said no.")


def stop_letters(user: User) -> None:
    """A postal player withdraws their agreement. They keep their seats, and play through the GM."""
    AddressRequest.objects.filter(occupant__user=user, status=Status.AGREED).update(status=Status.REPLACED)
    User.objects.filter(pk=user.pk).update(postal_address="")
    _tell_gms(
        Occupant.objects.filter(user=user), "a player has stopped their mail", "{} wants no more letters."
    )


def tell_of_bounce(address: str, users: list[User], **_: object) -> None:
    """Receives `bounces.address_paused`. The address is not named, since it could unmask a pseudonym."""
    asked = AddressRequest.objects.filter(address=address.lower(), status=Status.ASKED)
    occupants = Occupant.objects.filter(user__in=users) | Occupant.objects.filter(
        pk__in=asked.values("occupant")
    )
    body = "A letter to {} could not be delivered, so their mail is paused. They may not know what is due."
    _tell_gms(occupants, "a player’s mail has bounced", body)


def write_again(game_id: int, gm: User, user: User) -> None:
    """Tell a player that their mail did not count, in a letter that they can answer."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        body = "A message that may be yours was not read. The GM asks you to send it again, in reply to this."
        call_afresh(locked, locked.seat_of(user), body, "please send that again")


def call_afresh(locked: LockedGame, seat: Seat, body: str, subject: str) -> None:
    game = locked.game
    if seat.duty == Seat.Duty.AWAITED:
        body = "\n\n".join(
            filter(None, [body, news.since_last_turn(game, seat.name), "Your order is wanted."])
        )
        subject += "" if game.info.simultaneous else ", and it is your turn"
    elif game.status == Game.Status.OPEN:
        body += " You will be told when the game starts."
    notify.about_orders(locked, [seat], notify.Kind.ANSWER, subject, body)


def _seat_asked_about(locked: LockedGame, request: AddressRequest, *statuses: str) -> Seat:
    latest = AddressRequest.objects.filter(pk=request.pk, status__in=statuses).first()
    for seat in locked.seats:
        if (
            latest
            and seat.occupant
            and seat.occupant_id == latest.occupant_id
            and seat.occupant.kind == Occupant.Kind.POSTAL
        ):
            request.status = latest.status
            return seat
    raise Stale("That letter is out of date. Ask the GM for another.")


def _has_secrets(seat: Seat) -> bool:
    occupant = seat.occupant
    assert occupant is not None
    unplayed = occupant.orders.filter(turn_number__gt=occupant.game.turns_played)
    return unplayed.exists() or occupant.press.exists() or messages_for_player(occupant, seat.team).exists()


def _start_afresh(locked: LockedGame, seat: Seat) -> str:
    """A new address inherits nothing, since it may be the GM's. Gives what its holder must know of that."""
    assert seat.occupant is not None
    if locked.game.status == Game.Status.OPEN:
        Occupant.objects.filter(pk=seat.occupant.pk).update(left_at=locked.now)
        occupy(locked, seat, Occupant.Kind.POSTAL)
        return ""
    lost = [] if locked.turn.awaits_ruling else sorted(plan_of(seat, locked.turn, seat.occupant.orders.all()))
    had_press = seat.occupant.press.held().exists()
    give_seat(locked, seat, Occupant.Kind.POSTAL)
    spare(seat, lost)
    unshown = [f"the order for turn {number}" for number in lost] + ["the press"] * had_press
    if not unshown:
        return ""
    return f" A new address is shown nothing that was on file, so send these again: {listed(unshown)}."


def _guest_at(address: str, locked: LockedGame) -> User:
    """The same guest in every game, so that one link opens them all. Two who share an address are two."""
    known = User.objects.filter(postal_address=address, is_active=True).exclude(occupancies__game=locked.game)
    return known.first() or User.objects.create(
        username=f"Guest {secrets.token_hex(10)}",
        is_guest=True,
        postal_address=address,
        time_zone=locked.game.time_zone,
        password=make_password(None),
    )


def _tell_gms(occupants: OccupantQuerySet, subject: str, body: str) -> None:
    for game_id, name in occupants.playing().values_list("game", "seat__name"):
        with suppress(Stale), lock(game_id) as locked:
            path = reverse("admin:games_game_change", args=[game_id])
            notify.users(locked, locked.gms, notify.Kind.GM, subject, body.format(name), path)
