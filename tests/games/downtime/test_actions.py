from contextlib import suppress
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.core.errors import Late
from games.downtime import actions as downtime
from games.models import Heartbeat, Order, Outage
from games.turns import actions as turns
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


@pytest.fixture
def host(clock):
    class Host:
        def up_until(self, moment):
            clock.move_to(moment, tick=False)
            for name in ("web", "sweep"):
                Heartbeat.objects.update_or_create(name=name, defaults={"at": moment})

        def tick(self, after, alive=("web", "sweep")):
            clock.shift(after)
            for name in alive:
                downtime.beat(name)
            for due in turns.claim("due_at") if "sweep" in alive else ():
                turns.resolve_turn(*due)

    return Host()


@pytest.mark.parametrize(
    ("down_before", "lost", "extra"),
    [
        (10 * MINUTE, 30 * MINUTE, 30 * MINUTE),
        (HOUR, 40 * HOUR, 12 * HOUR),
        (3 * HOUR, 150 * MINUTE, 150 * MINUTE),
    ],
    ids=["inside", "twelve hours at most", "in the hour after"],
)
def test_a_deadline_hit_by_downtime_gives_back_the_time_lost_after_recovery(host, down_before, lost, extra):
    game = cast.running()
    host.up_until(game.turn.deadline - down_before)
    host.tick(lost)
    turn = cast.fresh(game).turn
    assert (turn.number, turn.deadline, turn.downtime_moves) == (1, timezone.now() + extra, 1)
    assert "The site was down" in cast.notices("Ann", "deadline_moved")[0].body


def test_a_deadline_over_an_hour_after_the_recovery_stays(host):
    game = cast.running()
    host.up_until(game.turn.deadline - 10 * HOUR)
    host.tick(8 * HOUR)
    host.up_until(game.turn.deadline)
    host.tick(SECOND)
    assert cast.report(game, 1)["Ann"]["fines"] == 10


@pytest.mark.parametrize(("down_before", "lost"), [(28, 30), (53, 55), (1, 6), (30, 10)])
def test_a_short_outage_that_touches_the_deadline_gives_a_minute(host, down_before, lost):
    game = cast.running()
    host.up_until(game.turn.deadline - down_before * SECOND)
    host.tick(lost * SECOND)
    turn = cast.fresh(game).turn
    assert (turn.number, turn.deadline) == (1, timezone.now() + MINUTE)


def test_a_short_outage_well_before_the_deadline_changes_nothing(host):
    game = cast.running()
    host.up_until(game.turn.deadline - 5 * MINUTE)
    host.tick(20 * SECOND)
    host.up_until(game.turn.deadline)
    host.tick(SECOND)
    assert cast.report(game, 1)["Ann"]["fines"] == 10


def test_a_restart_is_an_outage_however_quick(host):
    game = cast.running()
    host.up_until(game.turn.deadline - SECOND)
    for _ in range(4):
        host.tick(2 * SECOND, alive=["web-new", "sweep"])
    assert (cast.fresh(game).turn.number, cast.fresh(game).turn.downtime_moves) == (1, 1)
    assert sorted(Heartbeat.objects.values_list("name", flat=True)) == ["sweep", "web-new"]


def test_an_order_is_not_late_while_the_site_may_have_been_down_at_the_deadline(host, clock):
    game = cast.running()
    host.up_until(game.turn.deadline - SECOND)
    clock.shift(3 * SECOND)
    assert cast.send(game, "Ann").turn_number == 1


@pytest.mark.parametrize(("down_before", "counts"), [(3, True), (20, False)])
def test_a_change_of_order_counts_if_the_site_was_down_at_the_deadline_though_it_stays(
    host, down_before, counts
):
    game = cast.running()
    for name in game.players:
        cast.send(game, name, "Buns")
    host.up_until(game.turn.deadline - down_before * SECOND)
    host.tick(6 * SECOND, alive=["web"])
    host.up_until(game.turn.deadline + 3 * SECOND)
    with suppress(Late):
        cast.send(game, "Ann", "Tongue")
    host.tick(5 * SECOND)
    assert cast.report(game, 1)["Ann"]["played"] == ("Tongue" if counts else "Buns")


@pytest.mark.parametrize("has_beaten", [False, True])
@pytest.mark.parametrize(("stalls_after", "counts"), [(0, True), (3, True), (8, False)])
def test_an_order_is_not_late_if_the_site_stalled_just_after_the_deadline(
    host, clock, stalls_after, counts, has_beaten
):
    """The probe has yet to report the stall, which it will date from before the deadline."""
    game = cast.running()
    host.up_until(game.turn.deadline + stalls_after * SECOND)
    clock.shift(13 * SECOND)
    if has_beaten:
        downtime.beat("web")
    with suppress(Late):
        cast.send(game, "Ann")
    assert game.orders.exists() == counts


def test_a_turn_waits_for_an_order_that_arrived_in_time_and_is_still_queued(host, clock):
    game = cast.running()
    for name in game.players:
        cast.send(game, name, "Buns")
    arrived = game.turn.deadline - SECOND
    host.up_until(game.turn.deadline + 3 * SECOND)
    downtime.beat("web", busy_since=arrived)
    turns.resolve_turn(game.pk, game.turn.pk)
    cast.send(game, "Ann", "Tongue", arrived_at=arrived)
    with pytest.raises(Late):
        cast.send(game, "Bob", "Tongue", arrived_at=timezone.now())
    host.tick(SECOND)
    assert [cast.report(game, 1)[name]["played"] for name in ("Ann", "Bob")] == ["Tongue", "Buns"]


def test_an_order_that_could_not_be_saved_moves_the_deadline_of_its_game_alone(host, monkeypatch):
    game, other = cast.running(), cast.running()
    host.up_until(game.turn.deadline - SECOND)
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(Order, "save", Mock(side_effect=OperationalError("database or disk is full")))
        cast.send(game, "Ann")
    host.tick(2 * SECOND)
    assert [cast.fresh(each).turns_played for each in (game, other)] == [0, 1]


def test_a_beat_is_written_though_orders_fail_as_fast_as_their_outages_are_saved(monkeypatch):
    def fail_an_order(*_):
        assert Outage.objects.count() < 5, "The beat never got its turn."
        with pytest.raises(OperationalError), downtime.failure_is_downtime(1):
            raise OperationalError("database is locked")

    monkeypatch.setattr(downtime, "queue_turns_hit_by", fail_an_order)
    fail_an_order()
    for beats in (1, 2):
        downtime.beat("web")
        assert (Heartbeat.objects.count(), Outage.objects.count()) == (1, beats)


def test_a_player_whose_order_is_illegal_gets_the_time_back_to_change_it(host):
    game = cast.running()
    for name in game.players:
        cast.send(game, name, "Bunz" if name == "Ann" else "Buns", insist=True)
    host.up_until(game.turn.deadline - HOUR)
    host.tick(2 * HOUR)
    assert cast.fresh(game).turns_played == 0


def test_a_long_queue_is_not_downtime(host):
    game = cast.running()
    host.up_until(game.turn.deadline + HOUR)
    host.tick(SECOND)
    assert cast.report(game, 1)["Ann"]["fines"] == 10


def test_a_turn_with_every_order_in_resolves_just_after_recovery_with_any_change_that_was_held_up(host):
    game = cast.running()
    for name in game.players:
        cast.send(game, name, "Buns")
    host.up_until(game.turn.deadline - HOUR)
    host.tick(2 * HOUR)
    host.tick(3 * SECOND)
    cast.send(game, "Ann", "Tongue")
    host.tick(3 * SECOND)
    assert cast.report(game, 1)["Ann"]["played"] == "Tongue"


def test_nothing_is_revealed_while_the_web_is_down_and_the_sweep_is_not(host):
    game = cast.running()
    host.up_until(game.turn.deadline - 2 * SECOND)
    for _ in range(4):
        host.tick(30 * SECOND, alive=["sweep"])
    assert cast.fresh(game).turns_played == 0
    host.tick(SECOND)
    assert cast.fresh(game).turn.deadline == timezone.now() + 121 * SECOND


def test_the_first_order_after_recovery_is_not_late_and_the_outage_counts_once(host):
    game = cast.running()
    host.up_until(game.turn.deadline - HOUR)
    host.tick(2 * HOUR, alive=["web"])
    cast.send(game, "Ann")
    host.tick(3 * SECOND)
    assert cast.fresh(game).turn.downtime_moves == 1


def test_a_host_that_sleeps_every_night_moves_a_turn_twice_and_then_resolves_it_unfined(host):
    game = cast.running()
    for _ in range(3):
        assert cast.fresh(game).turns_played == 0
        host.up_until(cast.fresh(game).turn.deadline - HOUR)
        host.tick(8 * HOUR)
        host.tick(5 * SECOND)
    assert {(ruling["ruling"], ruling["fines"]) for ruling in cast.report(game, 1).values()} == {("nmr", 0)}
    assert set(game.occupants.values_list("nmrs", flat=True)) == {0}
    assert cast.difference_on_replay(game) is None


def test_a_clock_that_steps_back_moves_no_deadline(host):
    game = cast.running()
    host.up_until(timezone.now())
    host.tick(-HOUR)
    assert (Outage.objects.count(), cast.fresh(game).turn.deadline) == (0, game.turn.deadline)
    assert Heartbeat.objects.get(name="web").at == timezone.now()


@pytest.mark.parametrize("jump", [timedelta(days=30), timedelta(days=365)])
def test_a_forward_jump_that_is_put_right_leaves_no_trace_on_any_deadline(host, jump):
    before = cast.running()
    host.up_until(timezone.now())
    host.tick(jump)
    during = cast.running()
    assert cast.fresh(before).turn.deadline > timezone.now()
    host.tick(10 * MINUTE - jump)
    after = cast.running()
    assert cast.fresh(before).turn.deadline == before.turn.deadline
    assert cast.fresh(during).turn.deadline == after.turn.deadline
    assert "clock was wrong" in cast.notices("Ann", "deadline_moved")[-1].body
    host.up_until(after.turn.deadline)
    host.tick(SECOND)
    assert [cast.fresh(game).turns_played for game in (before, during, after)] == [1, 1, 1]
