from datetime import timedelta

import pytest

from games.core import queue
from games.core.errors import BadOrder, Forbidden, Late, Refused, Stale
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.models import Order, TurnRef
from games.orders import actions as orders
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_latest_order_is_played_and_the_earlier_is_kept(clock):
    game = cast.running()
    first, second = cast.send(game, "Ann", "Buns"), cast.send(game, "Ann", "  tongue ")
    game = cast.pass_deadline(game, clock)
    assert cast.report(game, 1)["Ann"]["played"] == "Tongue"
    assert game.turns.get(number=1).played_orders == {"Ann": second.pk}
    assert list(Order.objects.all()) == [first, second]
    assert second.receipt in cast.notices("Ann", "receipt")[-1].body


def test_an_order_is_on_time_until_the_clock_has_passed_the_deadline(clock):
    game = cast.running()
    clock.move_to(game.turn.deadline, tick=False)
    cast.send(game, "Ann")
    clock.shift(timedelta(microseconds=1))
    with pytest.raises(Late):
        cast.send(game, "Bob")
    assert Order.objects.count() == 1


def test_a_stale_tab_cannot_order_for_the_next_turn():
    game = cast.play_turn(cast.running())
    with pytest.raises(Stale, match="Turn 1 has already been played"):
        orders.submit_order(game.pk, cast.account("Ann"), TurnRef(1), "Buns")


def test_a_stranger_cannot_order():
    game = cast.running()
    with pytest.raises(Forbidden):
        orders.submit_order(game.pk, cast.account("Lou"), game.turn.ref, "Buns")


def test_an_illegal_order_is_refused_unless_the_player_insists(clock):
    game = cast.running()
    with pytest.raises(BadOrder):
        cast.send(game, "Ann", "Buns + Handcuffs + Warrant Card")
    cast.send(game, "Ann", "Buns + Handcuffs + Warrant Card", insist=True)
    ruling = cast.report(cast.pass_deadline(game, clock), 1)["Ann"]
    assert (ruling["ruling"], ruling["fines"]) == ("amended", 10)


def test_an_order_past_the_limit_is_refused_even_on_insisting():
    with pytest.raises(Refused, match="limit is 1,000"):
        cast.send(cast.running(), "Ann", "x" * 1001, insist=True)


def test_refused_press_takes_its_order_with_it():
    with pytest.raises(Refused, match="anonymous"):
        cast.send(cast.running(), "Ann", letter=PressDraft("Boo", anonymous=True))
    assert not Order.objects.exists()


def test_a_saved_order_waits_for_the_deadline_unless_the_game_resolves_early():
    game = cast.running()
    for name in game.players:
        cast.send(game, name, ready=True)
    assert cast.fresh(game).turns_played == 0


def test_early_resolution_needs_everyone_ready():
    game = cast.running(early_resolution=True)
    for name in game.players:
        cast.send(game, name, ready=name != "Cy")
    assert cast.fresh(game).turns_played == 0
    cast.send(game, "Cy", ready=True)
    assert cast.fresh(game).turns_played == 1


def test_an_order_sent_ahead_is_played_in_its_turn(clock):
    game = cast.running()
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(2), "Tongue + Handcuffs")
    game = cast.pass_deadline(cast.play_turn(game, {"Ann": "Buns"}), clock)
    assert cast.report(game, 2)["Ann"]["played"] == "Tongue + Handcuffs"


def test_an_order_sent_ahead_is_checked_against_those_before_it():
    game = cast.running()
    cast.send(game, "Ann", "Buns + Handcuffs")
    with pytest.raises(BadOrder):
        orders.submit_order(game.pk, cast.account("Ann"), TurnRef(2), "Tongue + Handcuffs")
    with pytest.raises(Stale):
        orders.submit_order(game.pk, cast.account("Ann"), TurnRef(6), "Tongue")


def test_a_player_is_warned_when_a_standoff_makes_their_next_order_illegal():
    game = cast.running()
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(2), "Danglies")
    cast.play_turn(game, dict.fromkeys(game.players, "Danglies"))
    (warning,) = cast.notices("Ann", "order_trouble")
    assert "Turn 2, “Danglies”" in warning.body
    assert not cast.notices("Bob", "order_trouble")


def test_an_order_that_the_gm_enters_is_marked_and_the_player_may_replace_it(clock):
    game = cast.running(early_resolution=True)
    orders.enter_orders(game.pk, cast.gm(), game.turn.ref, {seat.pk: "Buns" for seat in game.seats.all()})
    assert "The GM entered" in cast.notices("Ann", "order_trouble")[0].body
    assert "Buns" not in cast.log(game)
    cast.send(game, "Ann", "Tongue")
    game = cast.pass_deadline(game, clock)
    assert cast.report(game, 1)["Ann"]["played"] == "Tongue"
    assert set(game.turns.get(number=1).entered_by_gm) == set(game.players) - {"Ann"}


def test_a_batch_with_one_bad_order_files_none():
    game = cast.running()
    ann, bob, *_ = game.seats.all()
    with pytest.raises(BadOrder):
        orders.enter_orders(game.pk, cast.gm(), game.turn.ref, {ann.pk: "Buns", bob.pk: "Bunz"})
    assert not Order.objects.exists()


def test_a_paused_game_accepts_orders_and_resolves_nothing(clock):
    game = cast.running(early_resolution=True)
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    clock.shift(timedelta(days=30))
    for name in game.players:
        cast.send(game, name, ready=True)
    game = cast.fresh(game)
    assert (Order.objects.count(), game.turns_played, game.turn.due_at) == (6, 0, None)


def test_in_a_game_played_one_at_a_time_only_the_mover_orders_and_the_next_gets_a_full_turn(
    clock, seventh_game
):
    game = cast.running("matches", 2, turn_length=timedelta(hours=48))
    with pytest.raises(Refused, match="Ann is to play"):
        cast.send(game, "Bob", "Take 1")
    clock.shift(timedelta(hours=5))
    cast.send(game, "Ann", ready=True)
    assert cast.fresh(game).turn.deadline == game.turn.deadline + timedelta(hours=5)
    assert len(cast.notices("Bob", "your_turn")) == 1


def test_a_dead_broker_is_no_error(monkeypatch, django_capture_on_commit_callbacks, caplog):
    def refuse(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(queue.current_app, "send_task", refuse)
    with django_capture_on_commit_callbacks(execute=True):
        queue.after_commit("games.tasks.think", 1, 2)
    assert "Could not queue" in caplog.text


def test_saying_ready_from_a_stale_tab_brings_back_no_old_order():
    game, ann = cast.running(early_resolution=True), cast.account("Ann")
    old, new = cast.send(game, "Ann", "Fingers"), cast.send(game, "Ann", "Buns")
    with pytest.raises(Stale):
        orders.mark_ready(game.pk, ann, old.receipt)
    assert game.seats.get(name="Ann").duty == "sent"
    orders.mark_ready(game.pk, ann, new.receipt)
    assert (game.seats.get(name="Ann").duty, game.orders.last()) == ("ready", new)


def test_a_game_under_the_first_rules_version_reads_orders_as_a_new_one_does():
    game = cast.running(rules_version=1)
    cast.send(game, "Ann", "I'll play Buns, please")
    with pytest.raises(BadOrder):
        cast.send(game, "Bob", "Fingers. Next turn: Buns")
    ruling = cast.report(cast.play_turn(game, {"Ann": None}), 1)["Ann"]
    assert (ruling["ruling"], ruling["played"]) == ("accepted", "Buns")
    assert cast.difference_on_replay(game) is None
