from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import heartbeat, resolving, sweeping
from games.models import Heartbeat, Outage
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
                heartbeat.beat(name)
            for due in sweeping.claim("due_at") if "sweep" in alive else ():
                resolving.resolve_turn(*due)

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


def test_a_gap_of_under_a_minute_changes_nothing(host):
    game = cast.running()
    host.up_until(game.turn.deadline - 30 * SECOND)
    host.tick(59 * SECOND)
    assert cast.report(game, 1)["Ann"]["fines"] == 10
    assert not Outage.objects.exists()


def test_a_long_queue_is_not_downtime(host):
    game = cast.running()
    host.up_until(game.turn.deadline + HOUR)
    host.tick(SECOND)
    assert cast.report(game, 1)["Ann"]["fines"] == 10


def test_a_turn_with_every_order_in_resolves_on_recovery(host):
    game = cast.running()
    for name in game.players:
        cast.send(game, name)
    host.up_until(game.turn.deadline - HOUR)
    host.tick(2 * HOUR)
    assert cast.fresh(game).turns_played == 1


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
    assert {(ruling["ruling"], ruling["fines"]) for ruling in cast.report(game, 1).values()} == {("nmr", 0)}
    assert set(game.occupants.values_list("nmrs", flat=True)) == {0}
    assert cast.difference_on_replay(game) is None


def test_a_clock_that_jumps_back_is_an_outage(host):
    host.up_until(timezone.now())
    host.tick(-HOUR)
    outage = Outage.objects.first()
    assert (outage.ended_at, outage.ended_at - outage.began_at) == (timezone.now(), HOUR)
    assert Heartbeat.objects.get(name="web").at == timezone.now()
