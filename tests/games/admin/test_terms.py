from datetime import UTC, datetime, timedelta

import pytest

from games.core.errors import Forbidden, Refused
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.seats import actions as seats
from tests.support import cast
from tests.support.desk import Admin, address


@pytest.fixture(autouse=True)
def _a_monday(time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)


def test_a_new_title_is_logged_once_and_reaches_cached_pages(gm, client):
    game = cast.running()
    report = f"/games/{game.pk}/turns/0/"
    assert "Test game" in client.get(report).text
    assert "the limit is 80" in gm.do(game, "retitle", new_title="W" * 81).text
    for _ in range(2):
        gm.do(game, "retitle", new_title="  Second   thoughts ")
    assert "Second thoughts" in client.get(report).text
    assert cast.log(game).count("Changed the title from “Test game” to “Second thoughts”.") == 1
    assert len(cast.notices("Ann", "message")) == 1


def test_a_new_turn_length_begins_with_the_next_turn(gm):
    game = cast.running()
    for _ in range(2):
        gm.do(game, "reschedule", turn_length="48 hours")
    assert cast.fresh(game).turn.deadline == game.turn.deadline
    assert cast.play_turn(game).turn.deadline == game.started_at + timedelta(days=2)
    assert "2 days a turn (Europe/London), from turn 2." in cast.log(game)
    (notice,) = cast.notices("Ann", "deadline_moved")
    assert "The deadline for turn 1 is Monday 8 March" in notice.body


def test_a_game_can_go_weekly_and_back(gm):
    game = cast.waiting()
    assert "needs a time" in gm.do(game, "reschedule", weekday="Friday").text
    assert "between a second and 90 days" in gm.do(game, "reschedule", turn_length="91 days").text
    gm.do(game, "reschedule", weekday="Friday", clock_time="6 pm")
    assert cast.fresh(game).schedule.describe() == "every Friday at 18:00 (Europe/London)"
    gm.do(game, "reschedule", weekday="No fixed day", clock_time="", turn_length="3 days")
    assert cast.fresh(game).schedule.describe() == "3 days a turn"


@pytest.mark.django_db
def test_a_gm_who_plays_cannot_change_the_turn_length():
    game = cast.waiting()
    lobby.join(game.pk, cast.gm(), "Boss")
    with pytest.raises(Forbidden, match="needs a co-GM"):
        game_settings.reschedule(game.pk, cast.gm(), game.schedule)


def test_a_gm_may_step_down_but_not_the_last_and_not_to_play(gm):
    game, other = cast.running(), cast.gm("other")
    game_settings.appoint_co_gm(game.pk, cast.gm(), other.username)
    last_tab = Admin(other).page(game, "step-down")
    assert "You have stepped down" in gm.do(game, "step-down").text
    assert gm.client.get(address(game)).status_code == 404
    assert "Stepped down as GM." in cast.log(game)
    assert "gm-account has stepped down" in cast.notices("other", "gm")[-1].body
    assert "only GM" in last_tab.send().text
    assert list(game.gms.all()) == [other]
    with pytest.raises(Refused):
        seats.stand_by(game.pk, cast.gm())
