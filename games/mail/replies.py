"""What each part of a player's reply does, through the same actions as the order page, and the one answer."""

import re
from collections.abc import Callable
from functools import cached_property, partial

from django.db import transaction
from django.urls import reverse

from games.ballots import actions as ballots
from games.ballots.queries import present_votes
from games.core import notify, reply_keys
from games.core.errors import Busy, Late, Refused, Stale
from games.core.locking import LockedGame
from games.core.reply_keys import SeatKey
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.english import listed
from games.engine.errors import OrderError
from games.engine.names import find_name
from games.engine.ranked import MOST_CHOICES, Choice, pick, read_line
from games.mail import actions, slips
from games.models import Ballot, Game, Message, Order, Seat
from games.orders import actions as orders
from games.orders.queries import read_order
from games.orders.reader import Reply, read_reply
from games.orders.sections import CHANNELS, Writer
from games.seats import actions as seats
from games.waiting_orders import actions as waiting_orders
from nomicweb.inbound.handlers import Result
from nomicweb.inbound.models import IncomingMail
from nomicweb.inbound.queries import changed_by_later_mail
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

MOST_LETTERS = 10
MOST_UNREAD_SHOWN = 20
YES = re.compile(r"\W*(i vote )?(yes|aye|for|in favou?r|agreed?)(,? please)?\W*", re.IGNORECASE)
NO = re.compile(r"\W*(i vote )?(no|nay|against)(,? thanks)?\W*", re.IGNORECASE)
WRITERS = {
    "gm": correspondence.write_to_gm,
    "team": correspondence.write_to_team,
    "table": correspondence.talk,
}
CHANNELS_BACK = {Message.Channel.FROM_GM: "gm", Message.Channel.TEAM: "team", Message.Channel.TABLE: "table"}
SUPERSEDED = "You have since sent another, which stands."
NOTHING = (
    "Nothing in your reply could be acted on. Write above the letter that you quote, since quoted text and "
    "attachments are never read."
)


def answer(game: Game, user: User, key: SeatKey, subject: str, body: str) -> Notice:
    return Notice(
        user=user,
        kind=Notice.Kind.ANSWER,
        subject=f"{game.title}: {subject}",
        body=body,
        path=reverse("games:orders", args=[game.pk]),
        topic=game.topic,
        reply_key=str(key),
    )


class ReplyInHand:
    """Each part stands or falls alone, but that press falls with the order that it came with.

    `locked` is the game as the reply found it. The actions take its lock again, and see their own changes.
    """

    def __init__(self, locked: LockedGame, key: SeatKey, mail: IncomingMail) -> None:
        self.locked, self.game, self.key, self.mail = locked, locked.game, key, mail
        self.seat = next(seat for seat in locked.seats if seat.occupant_id == key.occupant_id)
        assert self.seat.user is not None
        self.user = self.seat.user
        self.said: list[str] = []
        self.changes: list[str] = []
        self.has_fault = False
        self.is_late = False

    def act_on(self, words: str) -> Result:
        reply = Reply()
        try:
            is_turn = self.key.kind == reply_keys.TURN
            reply = read_reply(words, self._writer(), self.key.ref.number, plain_is_order=is_turn)
            if reply.words & {"stop", "unsubscribe"} and self.user.postal_address:
                actions.stop_letters(self.user)
                return Result(changes=["stop"])
            self._act(reply)
        except Busy:
            raise
        except Refused as refusal:
            self._refuse(str(refusal))
        overtaken = IncomingMail.Reason.OVERTAKEN if self.is_late and self._came_in_time() else None
        return Result(self._answer(reply), self.changes, overtaken)

    def _act(self, reply: Reply) -> None:
        if reply.is_empty:
            self._refuse(NOTHING)
        if reply.plain:
            self._try("Your reply was not sent on.", partial(self._place_plain, reply))
        if len(reply.letters) > MOST_LETTERS:
            raise Refused(f"A reply may hold {MOST_LETTERS} letters, so nothing in this one was acted on.")
        if reply.choices is not None:
            self._try("Your list was not saved.", partial(self._list, reply, reply.choices))
        self._orders_and_press(reply)
        for to, text in reply.letters:
            self._try(f"Your letter to {to} was not sent.", partial(self._letter, to, text))
        for vote in reply.votes:
            self._try("Your vote was not counted.", partial(self._vote, vote))
        if reply.words & {"stop", "unsubscribe"}:
            self.said.append("Your account’s settings turn each kind of mail on or off.")
        if "help" in reply.words:
            self.said.append(slips.help_for(self.game))

    def _try(self, failure: str, step: Callable[[], str]) -> None:
        try:
            self.said.append(step())
        except Busy:
            raise
        except Refused as refusal:
            self._refuse(f"{failure} {refusal}")

    def _refuse(self, why: str) -> None:
        self.said.append(why)
        self.has_fault = True

    def _writer(self) -> Writer:
        name, turn, names = self.seat.name, self.game.turn, [seat.name for seat in self.locked.seats]
        if turn is None:
            return Writer(None, None, name, name, names)
        rules, state, actor = self.locked.rules, self.locked.state, turn.actor_of(name)
        if actor is None and not self.locked.is_out(self.seat):
            state = rules.as_if_to_play(state, name)
        return Writer(rules, state, name, actor or name, names)

    @cached_property
    def _done_later(self) -> set[str]:
        return changed_by_later_mail(self.mail)

    def _place_plain(self, reply: Reply) -> str:
        """Words with no label answer the ballot or the message that the letter was about."""
        if self.key.kind == reply_keys.BALLOT:
            first, _, rest = reply.plain.partition("\n")
            reply.votes.append(first)
            reply.unread += filter(None, rest.splitlines())
        elif self._writer().is_order(reply.plain) or (
            self.game.info.free_text and self.seat.duty == Seat.Duty.AWAITED
        ):
            raise Refused(
                "It answers a message, but could be an order. Put “Order:”, “To GM:” or the like before it."
            )
        elif message := self.game.messages.filter(pk=self.key.subject_id).first():
            to = CHANNELS_BACK.get(Message.Channel(message.channel), message.occupant.seat.name)
            if message.channel == Message.Channel.LETTER and message.occupant.left_at:
                raise Refused("Whoever wrote to you has left that seat.")
            reply.letters.append((to, reply.plain))
        return ""

    def _orders_and_press(self, reply: Reply) -> None:
        """The press is stored first, since an order may play the turn."""
        said, changes = len(self.said), len(self.changes)
        with transaction.atomic():
            for draft in reply.press:
                self._try("Your press was not taken.", partial(self._press, draft))
            press, self.said[said:] = self.said[said:], []
            filed = self._orders(reply)
            if reply.press and reply.orders and not filed:
                transaction.set_rollback(True)
                del self.changes[changes:]
                press = [
                    "Your press was not taken either. Send it again:",
                    *(_quoted(each.text) for each in reply.press),
                ]
        self.said += press

    def _orders(self, reply: Reply) -> bool:
        """Says whether any was filed."""
        texts = {
            number: text for number, text in reply.orders.items() if not self._is_superseded(number, text)
        }
        if not texts:
            return False
        try:
            results = orders.submit_plan(
                self.game.pk,
                self.user,
                self.key.ref,
                texts,
                ready="not ready" not in reply.words,
                insist="insist" in reply.words,
                arrived_at=self.mail.arrived_at,
            )
        except (Late, Stale) as refusal:
            self.is_late = True
            why = refusal if self.key.ref.number or not self.game.turn else "That letter called for no order."
            self._refuse(f"No order was filed. {why} You wrote:\n{_quoted(chr(10).join(texts.values()))}")
            return False
        for number, result in results.items():
            if isinstance(result, Refused):
                self._refuse(_not_filed(number, texts[number], str(result)))
            else:
                self.said.append(result)
                self.changes.append(f"order {number}")
        return any(isinstance(result, str) for result in results.values())

    def _is_superseded(self, number: int, text: str) -> bool:
        """A Date header has no fractions of a second."""
        on_the_page = Order.objects.filter(
            occupant=self.key.occupant_id, turn_number=number, source=Order.Source.PLAYER
        )
        is_later = any(order.created_at.replace(microsecond=0) > self.mail.sent_at for order in on_the_page)
        if is_later or f"order {number}" in self._done_later:
            self._refuse(_not_filed(number, text, SUPERSEDED))
            return True
        return False

    def _list(self, reply: Reply, lines: list[str]) -> str:
        locked, name, actor = self.locked, self.seat.name, self.locked.turn.actor_of(self.seat.name)
        if self.game.info.simultaneous:
            raise Refused("This game takes one order for each turn.")
        if "list" in self._done_later:
            raise Refused(SUPERSEDED)
        try:
            choices = [read_line(locked.rules, locked.state, line) for line in lines[: MOST_CHOICES + 1]]
        except OrderError as error:
            raise Refused(error.message) from error
        if actor and choices and self.key.ref == locked.turn.ref:
            text, _, faults = pick(locked.rules, locked.state, actor, choices)
            if not text or self.key.ref.number in reply.orders:
                raise Refused("\n".join(["It is your turn, so send one order.", *faults]))
            reply.orders[self.key.ref.number] = text
            return "\n".join(
                ["It is your turn, so the first of your list that applies is your order.", *faults]
            )
        since = self.game.turns.published().filter(number__gte=max(self.key.ref.number, 1))
        if actor == name or any(name in to_play for to_play in since.values_list("to_play", flat=True)):
            self.is_late = True
            raise Stale("Your turn has come since that letter was written.")
        assert self.seat.occupant is not None
        waiting_orders.save_waiting_orders(self.game.pk, self.user, self.seat.occupant.turns, choices)
        self.changes.append("list")
        if not choices:
            return "Your list is withdrawn."
        rows = (f"{place}. {self._checked(each)}" for place, each in enumerate(choices, 1))
        return "\n".join(
            ["When your turn comes, the first of these that applies and is legal is played:", *rows]
        )

    def _checked(self, choice: Choice) -> str:
        writer = self._writer()
        reading = read_order(self.locked.rules, writer.state, writer.actor, choice.text)
        condition = f", if {choice.piece} is at {choice.station}" if choice.piece else ""
        if isinstance(reading, OrderError):
            return f"{choice.text}{condition}. As things stand it would be passed over: {reading}"
        return f"{reading}{condition}"

    def _press(self, draft: PressDraft) -> str:
        press = correspondence.write_press(self.game.pk, self.user, draft)
        self.changes.append("press")
        fate = "is published" if press.published_at else f"goes with the report of turn {press.held_for}"
        how = listed(
            filter(None, ["unsigned" * press.anonymous, press.dateline and f"from {press.dateline}"])
        )
        return f"Your press{f', {how},' if how else ''} {fate}:\n{_quoted(press.text)}"

    def _letter(self, to: str, text: str) -> str:
        names = [seat.name for seat in self.locked.seats]
        if (channel := CHANNELS.get(to.lower())) and (channel == "gm" or not find_name(to, names)):
            message = WRITERS[channel](self.game.pk, self.user, text)
            to = "the GM" if channel == "gm" else f"the {channel}"
        else:
            message = correspondence.write_letter(self.game.pk, self.user, to, text)
            to = find_name(to, names) or to
        self.changes.append("letter")
        return f"This has gone to {to}:\n{_quoted(message.text)}"

    def _vote(self, text: str) -> str:
        is_yes = bool(YES.fullmatch(text))
        if not (is_yes or NO.fullmatch(text)):
            raise Refused("Write “yes” or “no” on a line by itself.")
        asking = list(self.game.applications.all())
        if not self.game.run_by_players and len(asking) == 1 and self.game.admission == "by consent":
            if not is_yes:
                return f"{asking[0].name} cannot join without your consent, and you have not given it here."
            seats.consent(self.game.pk, self.user, asking[0].pk)
            self.changes.append("consent")
            return f"You consent to {asking[0].name} joining."
        ballot_id = self.key.subject_id if self.key.kind == reply_keys.BALLOT else self._only_ballot()
        if f"vote {ballot_id}" in self._done_later:
            raise Refused(SUPERSEDED)
        ballot = ballots.vote(self.game.pk, self.user, ballot_id, is_yes=is_yes)
        self.changes.append(f"vote {ballot_id}")
        result = "" if ballot.status == Ballot.Status.OPEN else f" It has {ballot.status}."
        return f"You voted {'for' if is_yes else 'against'} “{ballot.text}”.{result}"

    def _only_ballot(self) -> int:
        """Not one that opened after the reply came, which its writer cannot have meant."""
        theirs = present_votes().filter(voter=self.key.occupant_id, ballot__status=Ballot.Status.OPEN)
        found = [vote.ballot for vote in theirs.select_related("ballot")]
        if len(found) != 1 or found[0].opened_at.replace(microsecond=0) > self.mail.arrived_at:
            raise Refused("Reply to the letter that asks for it." if found else "No ballot is open.")
        return found[0].pk

    def _came_in_time(self) -> bool:
        number, revision = self.key.ref
        turn = self.game.turns.filter(number=number, revision=revision).first()
        if turn is None or turn.actor_of(self.seat.name) is None:
            return False
        deadline, ended = turn.closed_at or turn.deadline, turn.closed_at or turn.published_at
        return bool(deadline and ended and self.mail.arrived_at <= deadline <= ended)

    def _answer(self, reply: Reply) -> Notice:
        """A reply to it answers the same turn, unless it says that that has gone and calls for the next."""
        now = LockedGame(Game.objects.get(pk=self.game.pk))
        key = SeatKey(self.key.occupant_id, self.key.ref) if reply.orders else self.key
        filed = [change.removeprefix("order ") for change in self.changes if change.startswith("order ")]
        if not filed and (self.is_late or not self.changes) and key.kind == reply_keys.TURN:
            is_ahead = now.game.turn is not None and key.ref.number > now.game.turn.number
            key = key if is_ahead else SeatKey(key.occupant_id, reply_keys.open_turn(now.game))
        if reply.unread:
            shown = [line[:200] for line in reply.unread[:MOST_UNREAD_SHOWN]]
            self.said.append(
                f"This was not taken for an order, or for anything else:\n{_quoted(chr(10).join(shown))}"
            )
        self.said.append(self._what_is_due(now, key, has_filed=bool(filed)))
        if filed:
            subject = f"receipt for turn{'s' * (len(filed) > 1)} {listed(filed)}"
        elif self.changes:
            subject = "receipt"
        else:
            subject = "your reply was refused" if self.has_fault else "how to play by mail"
        subject += ", with something to mend" if self.changes and self.has_fault else ""
        return answer(now.game, self.user, key, subject, "\n\n".join(filter(None, self.said)))

    def _what_is_due(self, now: LockedGame, key: SeatKey, *, has_filed: bool) -> str:
        turn, seat = now.game.turn, now.seat(self.seat.pk)
        if turn is None or key.ref.number < turn.number:
            return (
                f"Turn {key.ref.number} has now been played."
                if has_filed and key.ref.number <= now.game.turns_played
                else ""
            )
        deadline = notify.deadline_sentence(now, self.user)
        if seat.duty == Seat.Duty.AWAITED:
            return f"You have no order on file for turn {turn.number}. {deadline}"
        if seat.duty == Seat.Duty.NONE:
            is_waiting = not (self.changes or now.game.info.simultaneous or now.is_out(seat))
            return f"It is {listed(turn.to_play)} to play." if is_waiting else ""
        stands = "" if has_filed else f"Your order on file for turn {turn.number} stands. "
        early = (
            " The turn is played sooner if everyone is ready."
            if now.game.resolves_early and seat.duty == Seat.Duty.READY
            else ""
        )
        return f"{stands}{deadline}{early}"


def _not_filed(number: int, text: str, why: str) -> str:
    return f"Your order for turn {number} was not filed. You wrote:\n{_quoted(text)}\n{why}"


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())
