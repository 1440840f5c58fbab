from datetime import timedelta

import pytest

from games.catalogue.cottaging.rules import Cottaging
from games.computer_players import actions as computer_players
from games.core import published
from games.core.errors import Stale
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.chance import commitment
from games.lobby import actions as lobby
from games.models import Game
from games.turns import actions as turns
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_nothing_resolves_before_its_deadline():
    game = cast.running()
    turns.resolve_turn(game.pk, game.turn.pk)
    assert cast.fresh(game).turns_played == 0


def test_a_doubled_task_resolves_one_turn(clock):
    game = cast.running()
    cast.pass_deadline(game, clock)
    clock.shift(timedelta(days=30))
    turns.resolve_turn(game.pk, game.turn.pk)
    assert cast.fresh(game).turns_played == 1


def test_a_double_click_runs_one_turn():
    game = cast.running()
    turns.run_turn_now(game.pk, cast.gm(), game.turn.ref)
    with pytest.raises(Stale):
        turns.run_turn_now(game.pk, cast.gm(), game.turn.ref)
    assert cast.fresh(game).turns_played == 1


def test_an_nmr_is_played_at_random_and_fined(clock):
    ruling = cast.report(cast.pass_deadline(cast.running(), clock), 1)["Ann"]
    assert (ruling["ruling"], ruling["ordered"], ruling["fines"]) == ("nmr", None, 10)


def test_deadlines_do_not_creep(clock):
    game = cast.running()
    assert cast.pass_deadline(game, clock).turn.deadline == game.turn.deadline + timedelta(days=7)


def test_a_turn_resolved_long_after_its_deadline_leaves_a_full_turn_for_the_next(clock):
    game = cast.running()
    later = cast.pass_deadline(game, clock, by=timedelta(days=3))
    assert later.turn.deadline == game.turn.deadline + timedelta(days=10)


def test_press_is_held_until_the_report_and_then_mailed_with_it(clock):
    game = cast.running()
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Evening all", "Nermalton"))
    assert published.published_press(game.press.all()) == []
    cast.pass_deadline(game, clock)
    (letter,) = published.published_press(game.press.all())
    assert (letter.turn, letter.author) == (1, "Ann")
    assert "Press from Ann, Nermalton:\n> Evening all" in cast.notices("Bob", "report")[0].text


def test_a_finished_game_publishes_the_seed_that_it_committed_to_and_replays():
    game = cast.running()
    assert published.record(game) is None
    finished = cast.play_out(game)
    assert commitment(published.record(finished).seed) == game.seed_hash
    assert finished.winners
    assert cast.difference_on_replay(game) is None
    assert len(cast.notices("Ann", "game_over")) == 1


def test_a_game_played_one_at_a_time_mails_one_report_a_round(seventh_game):
    game = cast.running("matches", 3)
    for _ in range(4):
        cast.play_turn(game)
    (report,) = cast.notices("Ann", "report")
    assert [f"Turn {number}" in report.text for number in (1, 2, 3, 4)] == [True, True, True, False]


def test_someone_who_takes_no_reports_is_still_called_for_orders():
    game = cast.running()
    bob = cast.account("Bob")
    bob.muted_kinds = ["report"]
    bob.save()
    cast.play_turn(game)
    assert (len(cast.notices("Ann", "your_turn")), len(cast.notices("Bob", "your_turn"))) == (0, 1)


def test_a_game_that_fails_is_set_aside_reported_and_retried_and_delays_no_other(clock, monkeypatch):
    owner = cast.account("owner", is_superuser=True)
    broken, sound = cast.running(size=8), cast.running()
    cast.send(broken, "Ann", "Buns")
    resolve = Cottaging.resolve
    with monkeypatch.context() as patch:
        patch.setattr(
            Cottaging,
            "resolve",
            lambda rules, *args: 1 / (len(rules.table.players) - 8) and resolve(rules, *args),
        )
        clock.move_to(sound.turn.deadline + timedelta(seconds=1), tick=False)
        for due in turns.claim("due_at"):
            turns.resolve_turn(*due)
    assert (cast.fresh(broken).turn.failures, cast.fresh(sound).turns_played) == (1, 1)
    assert "set aside" in owner.notices.get().subject
    assert turns.claim("due_at") == []

    clock.shift(turns.FIRST_RETRY)
    (due,) = turns.claim("due_at")
    turns.resolve_turn(*due)
    assert cast.report(broken, 1)["Ann"]["played"] == "Buns"


def test_the_sweep_queues_a_turn_once_and_again_if_its_task_was_lost(clock):
    game = cast.running()
    assert turns.claim("due_at") == []
    clock.move_to(game.turn.deadline, tick=False)
    assert (turns.claim("due_at"), turns.claim("due_at")) == ([(game.pk, game.turn.pk)], [])
    clock.shift(timedelta(seconds=10))
    assert turns.claim("due_at") == [(game.pk, game.turn.pk)]


def test_only_those_with_nothing_on_file_are_reminded_once_in_their_own_zone(clock):
    cast.account("Bob", time_zone="Asia/Tokyo")
    game = cast.running()
    cast.send(game, "Ann")
    turns.send_reminders()
    assert not cast.notices("Bob", "reminder")
    clock.shift(timedelta(days=6))
    turns.send_reminders()
    turns.send_reminders()
    (reminder,) = cast.notices("Bob", "reminder")
    assert "Monday 11 January 2027, 21:00 JST" in reminder.text
    assert not cast.notices("Ann", "reminder")


def test_computers_order_when_the_sweep_finds_their_task_lost(clock):
    game = cast.waiting(joined=1, early_resolution=True)
    for number in range(5):
        lobby.seat_player(game.pk, cast.gm(), f"Computer {number}", computer=True)
    cast.send(game, "Ann", ready=True)
    clock.shift(timedelta(seconds=10))
    (due,) = turns.claim("think_at")
    computer_players.think(*due)
    assert {ruling["ruling"] for ruling in cast.report(game, 1).values()} == {"accepted"}
    assert len(published.game(cast.fresh(game)).computers) == 5


def test_resolving_takes_no_more_queries_with_more_players(clock, django_assert_max_num_queries):
    small, large = cast.running(), cast.running(size=12)
    clock.move_to(large.turn.deadline + timedelta(seconds=1), tick=False)
    with django_assert_max_num_queries(25) as few:
        turns.resolve_turn(small.pk, small.turn.pk)
    with django_assert_max_num_queries(len(few)):
        turns.resolve_turn(large.pk, large.turn.pk)
    assert set(Game.objects.values_list("turns_played", flat=True)) == {1}
