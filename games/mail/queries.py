"""Postal seats' addresses and unplaced mail, as a GM may see them. Nothing here reads what a message says."""

from datetime import datetime

from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from msgspec import Struct

from games.core import permissions
from games.models import AddressRequest, Game, Occupant, Seat
from nomicweb.inbound.models import IncomingMail
from nomicweb.notices import bounces
from nomicweb.players.models import User


class Unplaced(Struct, frozen=True, kw_only=True):
    id: int
    arrived_at: datetime
    why: str
    sender: str
    """Empty where it could unmask a pseudonym."""
    game_id: int | None
    game: str
    player: str
    may_accept: bool
    may_write: bool


def address_in_words(seat: Seat) -> str:
    """For a postal seat, whose address its GM gave."""
    request = seat.occupant.address_requests.last() if seat.occupant else None
    if request is None:
        return "no address"
    if bounces.is_paused(request.address):
        return f"{request.address}, which has bounced"
    states = {
        AddressRequest.Status.ASKED: "asked",
        AddressRequest.Status.AGREED: "plays by mail",
        AddressRequest.Status.DECLINED: "said no",
    }
    return f"{request.address}, {states.get(AddressRequest.Status(request.status), 'stopped')}"


def unplaced_for(gm: User) -> QuerySet[IncomingMail]:
    """That of their games. The owner also gets what belongs to no game."""
    topics = permissions.games_managed_by(gm).annotate(name=Concat(Value("game:"), Cast("pk", CharField())))
    theirs = Q(topic__in=topics.values("name")) | (Q(topic="") if permissions.is_owner(gm) else Q(pk=None))
    return IncomingMail.objects.filter(theirs, status=IncomingMail.Status.UNPLACED).defer("raw")


def describe(mail: IncomingMail, gm: User) -> Unplaced:
    game = Game.objects.filter(pk=mail.topic.partition(":")[2]).first() if mail.topic else None
    occupant = game.occupants.filter(user=mail.user).last() if game and mail.user else None
    is_seated = occupant is not None and occupant.left_at is None
    is_postal = occupant is not None and occupant.kind == Occupant.Kind.POSTAL
    is_impartial = game is not None and not permissions.has_seat(gm, game)
    return Unplaced(
        id=mail.pk,
        arrived_at=mail.arrived_at,
        why=mail.get_reason_display(),
        sender=mail.sender if occupant is None or (is_postal and is_impartial) else "",
        game_id=game.pk if game else None,
        game=game.title if game else "",
        player=occupant.seat.name if occupant else "",
        may_accept=is_seated
        and is_postal
        and is_impartial
        and mail.reason == IncomingMail.Reason.WRONG_SENDER,
        may_write=is_seated,
    )
