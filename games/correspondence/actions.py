"""Writing, withdrawing and hiding press, and messages to the GM, a team, a player or the table."""

from datetime import timedelta

from django.urls import reverse

from games.core import notify, validation
from games.core.errors import Forbidden, Refused
from games.core.locking import LockedGame, lock, lock_as_gm
from games.core.permissions import messages_for_gm
from games.correspondence.steps import PressDraft, file_press
from games.engine.english import listed
from games.engine.names import find_name
from games.models import Game, Message, Occupant, Person, Press, Seat
from games.models.press import MESSAGE_LIMIT, TALK_LIMIT
from nomicweb.players.models import DOUBLE_CLICK, User

Channel = Message.Channel
SILENCE = timedelta(minutes=15)


def write_press(game_id: int, person: Person, letter: PressDraft) -> Press:
    press = letter.cleaned()
    with lock(game_id) as locked:
        return file_press(locked, locked.occupant_of(person), press)


def withdraw_press(game_id: int, person: Person, press_id: int) -> None:
    with lock(game_id) as locked:
        deleted, _ = locked.occupant_of(person).press.held().filter(pk=press_id).delete()
        if not deleted:
            raise Refused("That press has been published or withdrawn already.")


def hide_press(game_id: int, gm: User, press_id: int, reason: str) -> None:
    """Take abusive press off the site, leaving a mark where it stood."""
    with lock_as_gm(game_id, gm) as locked:
        press = locked.game.press.published().filter(pk=press_id, hidden_because="").first()
        if press is None:
            raise Refused("That press is not on show.")
        press.hidden_because = validation.reason(reason)
        press.save(update_fields=["hidden_because"])
        if press.turn_number is not None:
            locked.game.turns.readable().filter(number=press.turn_number).update(updated_at=locked.now)
        where = "an end-game statement" if press.turn_number is None else f"press in turn {press.turn_number}"
        locked.log(f"Hid {where}. Reason: {press.hidden_because}")


def write_to_gm(game_id: int, user: User, text: str) -> Message:
    """A GM who plays in the game gets the message only if there is no other."""
    with lock(game_id) as locked:
        if locked.game.run_by_players:
            raise Refused("This game has no GM.")
        if repeated := _just_sent(locked, user, Channel.TO_GM, text):
            return repeated
        unseated = [gm for gm in locked.gms if not locked.is_seated(gm)]
        message = _store_message(
            locked, locked.occupant_of(user), Channel.TO_GM, text, for_seated_gms=not unseated
        )
        subject = f"a message from {locked.seat_of(user).name}"
        notify.users(
            locked, unseated or locked.gms, notify.Kind.MESSAGE, subject, message.text, reverse("admin:index")
        )
    return message


def answer_message(game_id: int, gm: User, message_id: int, text: str) -> None:
    """Reply to a player. An empty reply just marks the message as dealt with."""
    with lock_as_gm(game_id, gm, even_if_seated=True) as locked:
        received = messages_for_gm(gm).filter(game=locked.game, channel=Channel.TO_GM)
        message = received.filter(pk=message_id).first()
        if message is None:
            raise Forbidden("That message was not written to you.")
        message.answered = True
        message.save(update_fields=["answered"])
        if text.strip():
            reply = _store_message(
                locked, message.occupant, Channel.FROM_GM, text, for_seated_gms=message.for_seated_gms
            )
            notify.users(
                locked,
                [message.occupant.user],
                notify.Kind.MESSAGE,
                "the GM replies",
                reply.text,
                about=reply,
            )


def write_to_team(game_id: int, user: User, text: str) -> Message:
    """The team's channel is published when the game ends."""
    with lock(game_id) as locked:
        seat = locked.seat_of(user)
        if not seat.team or locked.game.turn is None:
            raise Refused("Only a team in a game that is being played has a channel.")
        if repeated := _just_sent(locked, user, Channel.TEAM, text):
            return repeated
        message = _store_message(locked, locked.occupant_of(user), Channel.TEAM, text)
        mates = [other for other in locked.seats if other.team == seat.team]
        _deliver(locked, message, mates, notify.Kind.MESSAGE, f"{seat.name} to the {seat.team} team")
    return message


def write_letter(game_id: int, user: User, to: str, text: str) -> Message:
    """It is for whoever has that seat now. No GM reads it, and no successor."""
    with lock(game_id) as locked:
        seat = locked.seat_of(user)
        if not locked.game.private_letters:
            raise Refused("This game has no private letters.")
        _require_gamestart(locked)
        readers = {other.name: other for other in locked.seats if other.user and other != seat}
        if (name := find_name(to, readers)) is None:
            raise Refused(f"Choose whom to write to: {listed(readers, 'or') or 'nobody can be reached'}.")
        recipient = readers[name].occupant
        if repeated := _just_sent(locked, user, Channel.LETTER, text, recipient):
            return repeated
        message = _store_message(locked, locked.occupant_of(user), Channel.LETTER, text, recipient=recipient)
        _deliver(locked, message, [readers[name]], notify.Kind.MESSAGE, f"a letter from {seat.name}")
    return message


def talk(game_id: int, user: User, text: str) -> Message:
    """Say something to every player. Only the first line after a silence makes a notice."""
    with lock(game_id) as locked:
        seat = locked.seat_of(user)
        if not locked.game.table_talk:
            raise Refused("This game has no table talk.")
        _require_gamestart(locked)
        text = validation.line(text, "message", TALK_LIMIT)
        if repeated := _just_sent(locked, user, Channel.TABLE, text):
            return repeated
        lately = locked.game.messages.filter(
            channel=Channel.TABLE, created_at__gt=locked.now - SILENCE
        ).exists()
        message = _store_message(locked, locked.occupant_of(user), Channel.TABLE, text)
        _deliver(locked, message, [] if lately else locked.seats, notify.Kind.TALK, f"{seat.name} says")
        locked.changed = True
    return message


def write_message(game_id: int, user: User, channel: Channel, text: str, to: str = "") -> Message:
    """In any channel to which a player writes. Only a letter needs `to`."""
    if channel == Channel.LETTER:
        return write_letter(game_id, user, to, text)
    write = {Channel.TO_GM: write_to_gm, Channel.TEAM: write_to_team, Channel.TABLE: talk}[channel]
    return write(game_id, user, text)


def _require_gamestart(locked: LockedGame) -> None:
    """Until then nobody can mute or report a message, and it would go if its author left the waiting list."""
    if locked.game.status == Game.Status.OPEN:
        raise Refused("Players can write to one another once the game has started.")


def _deliver(
    locked: LockedGame, message: Message, seats: list[Seat], kind: notify.Kind, subject: str
) -> None:
    author = message.occupant_id
    readers = (s.user for s in seats if s.occupant and author not in (s.occupant_id, *s.occupant.muted))
    path = reverse("games:orders", args=[locked.game.pk])
    notify.users(locked, readers, kind, subject, "", path, message=message)


def _just_sent(
    locked: LockedGame, user: User, channel: Channel, text: str, recipient: Occupant | None = None
) -> Message | None:
    """The message that this one repeats, if it is the second half of a double click."""
    lately = locked.occupant_of(user).messages.filter(
        channel=channel, recipient=recipient, created_at__gt=locked.now - DOUBLE_CLICK
    )
    return lately.filter(text=validation.paragraphs(text, "message", MESSAGE_LIMIT)).last()


def _store_message(
    locked: LockedGame,
    occupant: Occupant,
    channel: Channel,
    text: str,
    *,
    for_seated_gms: bool = False,
    recipient: Occupant | None = None,
) -> Message:
    return Message.objects.create(
        game=locked.game,
        occupant=occupant,
        channel=channel,
        recipient=recipient,
        text=validation.paragraphs(text, "message", MESSAGE_LIMIT),
        for_seated_gms=for_seated_gms,
        created_at=locked.now,
    )
