"""Random runs of use cases, wise and foolish, after each of which the game must still be sound."""

import os
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from games.absences import actions as absences
from games.computer_players import actions as computer_players
from games.core.errors import Refused
from games.core.locking import lock
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.engine.ranked import Choice
from games.engine.registry import GAMES
from games.house_rules import steps as house_rules
from games.models import Game, Outage, TurnRef
from games.orders import actions as orders
from games.seats import actions as seat_actions
from games.turns import actions as turns
from games.turns.steps import secrets
from games.waiting_orders import actions as waiting_orders
from tests.support import cast
from tests.support.house_rules import random_house

RUNS = int(os.environ.get("SEQUENCES", 1))
"""For each game. Raise it for a longer search."""
STEPS = 45


class Table:
    """Each public method is one thing that someone might do next."""

    def __init__(self, game, dice, clock):
        self.game, self.dice, self.clock, self.gm = game, dice, clock, cast.gm()
        self.receipts = {}

    @property
    def ref(self):
        return self.game.turn.ref if self.game.turn else TurnRef(self.game.turns_played + 1)

    def _seat(self, **which):
        every = self.game.seats.select_related("occupant__user")
        return self.dice.choice(list(every.filter(**which) or every))

    def _user(self, **which):
        return self._seat(**which).user or self._outsider()

    def _outsider(self):
        return cast.account(self.dice.choice(cast.NAMES))

    def _latest(self):
        return self.game.turns.published().get(number=self.game.turns_played)

    def _text(self, actor, position=None):
        rules = self.game.rules()
        state = rules.restore(position or self.game.position)
        legal = sorted(rules.legal(state, actor)) if actor in rules.to_play(state) else []
        return self.dice.choice(legal) if legal and self.dice.random() < 0.8 else "Gibberish"

    def order(self):
        seat = self._seat(duty__in=["awaited", "sent"])
        text = self._text(self.game.turn and self.game.turn.actor_of(seat.name))
        ref = self.ref if self.dice.random() < 0.8 else TurnRef(self.ref.number + 1)
        if seat.user is None:
            orders.enter_orders(self.game.pk, self.gm, ref, {seat.pk: text}, insist=True)
            return
        ready = self.dice.random() < 0.7
        order = orders.submit_order(self.game.pk, seat.user, ref, text, ready=ready, insist=True)
        self.receipts[order.actor, ref] = order

    def amend(self):
        with lock(self.game.pk) as locked:
            house_rules.amend(locked, random_house(locked.game.amendable(), self.dice))

    def wait_with_orders(self):
        seat = self._seat(duty="none")
        taken = seat.occupant.turns if seat.occupant else 0
        choices = [Choice("Gibberish"), Choice("Farkle")]
        waiting_orders.save_waiting_orders(self.game.pk, seat.user or self._outsider(), taken, choices)

    def write(self):
        correspondence.write_press(self.game.pk, self._user(), PressDraft(f"Letter {self.dice.random()}"))

    def deadline(self):
        if self.game.awaits_ruling:
            self.run()
        elif self.game.turn and self.game.turn.deadline:
            played = self.game.turns_played
            game = cast.pass_deadline(self.game, self.clock)
            assert game.turns_played > played or game.awaits_ruling or Outage.objects.exists()
            if game.awaits_ruling and self.dice.random() > 0.4:
                cast.rule(game)

    def outage(self):
        for _ in range(2):
            if (turn := cast.fresh(self.game).turn) and turn.deadline:
                Outage.objects.create(began_at=turn.deadline - timedelta(hours=1), ended_at=turn.deadline)
                cast.pass_deadline(self.game, self.clock)
        Outage.objects.all().delete()

    def think(self):
        computer_players.think(self.game.pk, self.game.turn_id or 0)

    def run(self):
        if self.game.awaits_ruling:
            lucky = self.dice.choice(sorted(self.game.turn.to_play))
            cast.rule(self.game, scores={lucky: self.dice.randrange(9) / 2}, ends=self.ref.number == 4)
        else:
            turns.run_turn_now(self.game.pk, self.gm, self.ref)

    def pause(self):
        deadlines.pause(self.game.pk, self.gm, self.ref)

    def resume(self):
        deadlines.resume(self.game.pk, self.gm, self.ref)

    def go_away(self):
        first = timezone.now().date() + timedelta(days=self.dice.randint(3, 8))
        absences.book_absence(self.game.pk, self._user(), first, first + timedelta(days=4))

    def resign(self):
        seat_actions.resign(self.game.pk, self._user())

    def take_seat(self):
        seat_actions.take_seat(self.game.pk, self._outsider(), self._seat(on_offer=True).pk)

    def fill_seat(self):
        seat = self._seat(on_offer=True)
        seat_actions.fill_seat(self.game.pk, self.gm, seat.pk, computer=self.dice.random() < 0.3)

    def admit(self):
        name = f"New{self.dice.randrange(1000)}"
        application = seat_actions.propose_postal_newcomer(self.game.pk, self.gm, name)
        for seat in self.game.seats.filter(occupant__user__isnull=False):
            seat_actions.consent(self.game.pk, seat.user, application.pk)
        seat_actions.admit(self.game.pk, self.gm, application.pk)

    def correct(self):
        turn = self._latest()
        actor = self.dice.choice(sorted(turn.to_play) or ["Nobody"])
        text = self.dice.choice(["", self._text(actor, turn.before)])
        corrections.rerun_turn(self.game.pk, self.gm, turn.ref, actor, text, "A reason", insist=True)
        self.receipts.pop((actor, turn.ref), None)

    def take_back(self):
        corrections.take_back_turn(self.game.pk, self.gm, self._latest().ref, "A reason")

    def waive(self):
        published = self.game.turns.published().order_by("number")
        fined = [(turn.ref, each["actor"]) for turn in published for each in turn.rulings if each["fines"]]
        ref, actor = self.dice.choice(fined[-4:] or [(self.ref, "Nobody")])
        corrections.waive_fine(self.game.pk, self.gm, ref, actor, "A reason")


WEIGHTS = Counter(order=8, deadline=5, correct=3, take_back=3, waive=3, resume=3, admit=2, run=2, think=2)
WEIGHTS.update(amend=3)
WEIGHTS.update(
    ["wait_with_orders", "write", "outage", "pause", "go_away", "resign", "take_seat", "fill_seat"]
)


def check_receipts(table):
    """The last order with a receipt is the one played, unless its seat changed hands or the GM came later."""
    game = table.game
    for turn in game.turns.published().filter(number__gt=0):
        for ruling in turn.rulings:
            order = table.receipts.pop((ruling["actor"], turn.ref), None)
            if order and game.seats.filter(occupant=order.occupant_id).exists():
                assert (ruling["ordered"], turn.played_orders[order.actor]) == (order.text, order.pk)


def check_open_turn(game):
    rules, turn = game.rules(), game.turn
    state, seats = rules.restore(game.position), list(game.seats.all())
    assert (turn is None) == (game.status == Game.Status.FINISHED) == bool(game.outcome)
    numbers = sorted(game.turns.exclude(status="superseded").values_list("number", flat=True))
    assert numbers == list(range(game.turns_played + 1 + bool(turn)))
    if turn is None:
        return
    assert not turn.failures
    assert (turn.to_play, turn.round) == (rules.to_play(state), rules.round(state))
    called = set() if turn.awaits_ruling else set(turn.to_play.values())
    assert {seat.name for seat in seats if seat.duty != "none"} == called
    assert all(seat.on_offer for seat in seats if seat.occupant_id is None)
    if turn.awaits_ruling:
        assert turn.due_at is turn.deadline is None
    elif game.status == Game.Status.RUNNING:
        assert turn.due_at <= turn.deadline
        assert turn.deadline > timezone.now()


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("case", [*GAMES, "ostrich round"])
def test_any_sequence_of_acts_leaves_a_sound_game_whose_record_replays(db, clock, monkeypatch, case, run):
    kind, _, pace = case.partition(" ")
    dice, info = random.Random(f"{case} {run}"), GAMES[kind].info
    monkeypatch.setattr(secrets, "token_hex", lambda size: dice.randbytes(size).hex())
    # Games that are short end, and so can be revived.
    options = {option.key: dice.choice([2, 4, 20]) for option in info.options if option.key == "rounds"}
    options |= {"pace": pace, "rounds": 20} if pace else {}
    size = dice.choice(info.sizes[:2])
    table = Table(cast.running(kind, size, options=options, early_resolution=bool(run % 2)), dice, clock)
    done = []
    for step, act in enumerate(dice.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)):
        clock.shift(1)
        with suppress(Refused):
            getattr(table, act)()
            done.append(act)
            print(step, act)
        table.game = cast.fresh(table.game)
        check_open_turn(table.game)
        check_receipts(table)
        if act in {"correct", "take_back", "waive", "admit", "amend"}:
            assert cast.difference_on_replay(table.game) is None
    with suppress(Refused):
        corrections.end_game(table.game.pk, table.gm, table.ref, "drawn", "Enough")
    with suppress(Refused):
        table.waive()
    assert cast.difference_on_replay(table.game) is None
    assert len(set(done)) > 5
