"""Private messages: between a player and the GM, and within a team."""

from datetime import timedelta

from django.urls import reverse

from games.actions import tell, texts
from games.actions.locking import Held, lock, lock_as_gm
from games.actions.refusals import Forbidden, Refused
from games.models import Game, Message, Occupant
from games.models.press import MESSAGE_LIMIT
from nomicweb.players.models import User

Channel = Message.Channel
DOUBLE_CLICK = timedelta(seconds=30)


def write_to_gm(game_id: int, user: User, text: str) -> Message:
    """A GM who plays in the game gets the message only if there is no other."""
    with lock(game_id) as held:
        if repeated := _just_sent(held, user, Channel.TO_GM, text):
            return repeated
        unseated = [gm for gm in held.gms if not held.is_seated(gm)]
        message = _store(held, held.occupant_of(user), Channel.TO_GM, text, for_seated_gms=not unseated)
        subject = f"a message from {held.seat_of(user).name}"
        tell.users(
            held, unseated or held.gms, tell.Kind.MESSAGE, subject, message.text, reverse("admin:index")
        )
    return message


def answer_message(game_id: int, gm: User, message_id: int, text: str) -> None:
    """Reply to a player. An empty reply just marks the message as dealt with."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as held:
        message = held.game.messages.filter(pk=message_id, channel=Channel.TO_GM).first()
        if message is None or (held.is_seated(gm) and not message.for_seated_gms):
            raise Forbidden("That message was not written to you.")
        message.answered = True
        message.save(update_fields=["answered"])
        if text.strip():
            reply = _store(
                held, message.occupant, Channel.FROM_GM, text, for_seated_gms=message.for_seated_gms
            )
            tell.users(held, [message.occupant.user], tell.Kind.MESSAGE, "the GM replies", reply.text)


def write_to_team(game_id: int, user: User, text: str) -> Message:
    """The team's channel is published when the game ends."""
    with lock(game_id) as held:
        seat = held.seat_of(user)
        if not seat.team or held.game.status not in (Game.Status.RUNNING, Game.Status.PAUSED):
            raise Refused("Only a team in a game that is being played has a channel.")
        if repeated := _just_sent(held, user, Channel.TEAM, text):
            return repeated
        message = _store(held, held.occupant_of(user), Channel.TEAM, text)
        mates = [other.user for other in held.seats if other.team == seat.team and other != seat]
        path = reverse("games:orders", args=[held.game.pk])
        tell.users(held, mates, tell.Kind.MESSAGE, f"{seat.name} to the {seat.team} team", message.text, path)
    return message


def _just_sent(held: Held, user: User, channel: Channel, text: str) -> Message | None:
    """The message that this one repeats, if it is the second half of a double click."""
    lately = held.occupant_of(user).messages.filter(channel=channel, created_at__gt=held.now - DOUBLE_CLICK)
    return lately.filter(text=texts.paragraphs(text, "message", MESSAGE_LIMIT)).last()


def _store(
    held: Held, occupant: Occupant, channel: Channel, text: str, *, for_seated_gms: bool = False
) -> Message:
    return Message.objects.create(
        game=held.game,
        occupant=occupant,
        channel=channel,
        text=texts.paragraphs(text, "message", MESSAGE_LIMIT),
        for_seated_gms=for_seated_gms,
        created_at=held.now,
    )
