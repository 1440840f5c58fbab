from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.absences import actions as absences
from games.core.errors import Forbidden, Refused, Stale
from games.deadlines import actions as deadlines
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import TurnRef
from games.orders import actions as orders
from games.turns import actions as turns
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")
DAY = timedelta(days=1)


def test_moving_a_deadline_tells_the_players_and_the_log():
    game = cast.running()
    deadlines.move_deadline(game.pk, cast.gm(), game.turn.ref, game.turn.deadline - DAY)
    turn = cast.fresh(game).turn
    assert turn.deadline == turn.due_at == game.turn.deadline - DAY
    assert "Sunday 10 January 2027, 12:00 GMT" in cast.log(game)
    assert "Sunday 10 January" in cast.notices("Ann", "deadline_moved")[0].body


def test_a_deadline_cannot_be_moved_so_as_to_run_the_turn():
    game = cast.running()
    with pytest.raises(Refused, match="at least 5 minutes away"):
        deadlines.move_deadline(game.pk, cast.gm(), game.turn.ref, timezone.now() - DAY)


def test_a_task_queued_before_an_extension_does_nothing(clock):
    game = cast.running()
    clock.move_to(game.turn.deadline + timedelta(seconds=1), tick=False)
    deadlines.extend_deadline(game.pk, cast.gm(), game.turn.ref, game.turn.deadline, DAY)
    turns.resolve_turn(game.pk, game.turn.pk)
    assert cast.fresh(game).turns_played == 0


def test_a_double_click_holds_a_turn_over_once():
    game = cast.running()
    deadlines.hold_over(game.pk, cast.gm(), game.turn.ref, game.turn.deadline)
    with pytest.raises(Stale):
        deadlines.hold_over(game.pk, cast.gm(), game.turn.ref, game.turn.deadline)
    assert cast.fresh(game).turn.deadline == game.turn.deadline + 7 * DAY


def test_a_paused_game_resumes_with_the_time_that_was_left(clock):
    game = cast.running()
    clock.shift(5 * DAY)
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    clock.shift(30 * DAY)
    turns.resolve_turn(game.pk, game.turn.pk)
    deadlines.resume(game.pk, cast.gm(), game.turn.ref)
    turn = cast.fresh(game).turn
    assert (turn.number, turn.deadline) == (1, timezone.now() + 2 * DAY)


def test_chasing_reaches_only_the_missing():
    game = cast.running()
    cast.send(game, "Ann")
    assert deadlines.chase(game.pk, cast.gm(), game.turn.ref) == 5
    assert (len(cast.notices("Ann", "reminder")), len(cast.notices("Bob", "reminder"))) == (0, 1)


def test_another_games_gm_can_do_nothing_until_appointed():
    game, other = cast.running(), cast.gm("other")
    with pytest.raises(Forbidden):
        deadlines.pause(game.pk, other, game.turn.ref)
    game_settings.appoint_co_gm(game.pk, cast.gm(), " OTHER-account ")
    deadlines.pause(game.pk, other, game.turn.ref)
    assert cast.fresh(game).status == "paused"


def test_a_gm_with_a_seat_may_extend_but_do_nothing_that_could_favour_them():
    game, gm = cast.waiting(joined=5), cast.gm()
    seat = lobby.join(game.pk, gm, "Guv")
    turn = cast.fresh(game).turn
    deadlines.extend_deadline(game.pk, gm, turn.ref, turn.deadline, DAY)
    for act in (
        lambda: deadlines.move_deadline(game.pk, gm, turn.ref, turn.deadline),
        lambda: turns.run_turn_now(game.pk, gm, turn.ref),
        lambda: orders.enter_orders(game.pk, gm, TurnRef(1), {seat.pk: "Buns"}),
    ):
        with pytest.raises(Refused, match="You have a seat"):
            act()


def test_an_absence_moves_the_open_deadline_and_a_later_one():
    game = cast.running()
    absences.book_absence(game.pk, cast.account("Ann"), date(2027, 1, 10), date(2027, 1, 12))
    absences.book_absence(game.pk, cast.account("Bob"), date(2027, 1, 11), date(2027, 1, 14))
    assert cast.fresh(game).turn.deadline == game.turn.deadline + 4 * DAY
    assert cast.play_turn(game).turn.deadline == game.turn.deadline + 4 * DAY
    assert "Ann" not in cast.log(game)


def test_an_absence_moves_no_deadline_of_another_player(seventh_game):
    game = cast.running("matches", 2)
    absences.book_absence(game.pk, cast.account("Bob"), date(2027, 1, 10), date(2027, 1, 12))
    assert cast.fresh(game).turn.deadline == game.turn.deadline
    assert cast.play_turn(game).turn.deadline == game.turn.deadline + 2 * DAY


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        (6, 7, "48 hours"),
        (20, 19, "before the first"),
        (12, 13, "already booked"),
        (15, 26, "11 left of the 14"),
    ],
)
def test_an_absence_is_refused_with_its_cause(first, last, why):
    game = cast.running()
    absences.book_absence(game.pk, cast.account("Ann"), date(2027, 1, 12), date(2027, 1, 14))
    with pytest.raises(Refused, match=why):
        absences.book_absence(game.pk, cast.account("Ann"), date(2027, 1, first), date(2027, 1, last))


def test_an_absence_can_be_cancelled_unless_it_has_moved_the_deadline():
    game, ann = cast.running(), cast.account("Ann")
    used = absences.book_absence(game.pk, ann, date(2027, 1, 11), date(2027, 1, 11))
    unused = absences.book_absence(game.pk, ann, date(2027, 2, 1), date(2027, 2, 2))
    absences.cancel_absence(game.pk, ann, unused.pk)
    with pytest.raises(Refused):
        absences.cancel_absence(game.pk, ann, used.pk)
    assert list(game.absences.all()) == [used]


@pytest.mark.parametrize(
    ("days", "opened", "paused", "resumed", "due"),
    [
        (3, (4, 12), (4, 12), (8, 12), (13, 12)),
        (2, (7, 18), (8, 17), (11, 9), (12, 10)),
        (1, (8, 12), (8, 18), (12, 9), (13, 3)),
    ],
)
def test_a_pause_keeps_only_the_weekday_time_that_was_left(clock, days, opened, paused, resumed, due):
    clock.move_to(datetime(2027, 1, *opened, tzinfo=UTC), tick=False)
    game = cast.running(turn_length=timedelta(days=days), skip_weekends=True)
    for moment, act in ((paused, deadlines.pause), (resumed, deadlines.resume)):
        clock.move_to(datetime(2027, 1, *moment, tzinfo=UTC), tick=False)
        act(game.pk, cast.gm(), game.turn.ref)
    assert cast.fresh(game).turn.deadline == datetime(2027, 1, *due, tzinfo=UTC)


def test_a_daily_deadline_that_the_spring_change_skips_is_late_for_one_day_only(clock):
    clock.move_to("2027-03-26 01:30 +0000", tick=False)
    game = cast.running(turn_length=timedelta(days=1))
    due = [cast.pass_deadline(game, clock).turn.deadline.astimezone(game.schedule.zone) for _ in range(3)]
    assert [f"{each:%H:%M}" for each in due] == ["02:30", "01:30", "01:30"]


def test_an_absence_that_moved_nothing_can_be_cancelled_twice_over():
    game, ann = cast.running(), cast.account("Ann")
    days = date(2027, 1, 7), date(2027, 1, 8)
    absence = absences.book_absence(game.pk, ann, *days)
    assert absences.book_absence(game.pk, ann, *days) == absence
    for _ in range(2):
        absences.cancel_absence(game.pk, ann, absence.pk)
    assert not game.absences.exists()
