from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from msgspec import structs

from games.core.errors import Busy, Forbidden, Refused, Stale
from games.core.locking import lock
from games.deadlines import actions as deadlines
from games.issue_dates import actions
from games.models import SiteSettings
from games.zine.queries import issues
from tests.support import cast, zine
from tests.support.desk import Admin

JANUARY, FEBRUARY = datetime(2027, 1, 29, 18, tzinfo=UTC), datetime(2027, 2, 26, 18, tzinfo=UTC)
LATER = JANUARY + timedelta(days=7)


@pytest.fixture
def games(db, time_machine):
    """Ann and Bob play in both, and Cy in the first."""
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    zine.use_calendar()
    return [
        cast.running(title="One", follows_calendar=True),
        cast.running("mornington", 2, title="Two", follows_calendar=True),
    ]


def due(games):
    return [cast.fresh(game).turn.deadline for game in games]


def test_a_game_takes_each_deadline_from_the_calendar(games, time_machine):
    assert due(games) == [JANUARY, JANUARY]
    assert cast.pass_deadline(games[0], time_machine).turn.deadline == FEBRUARY


def test_moving_an_issue_moves_its_games_and_tells_each_player_once(games):
    other = cast.running(title="Off the calendar", turn_length=JANUARY - games[0].started_at)
    actions.move_issue(cast.editor(), JANUARY, LATER)
    assert due([*games, other]) == [LATER, LATER, JANUARY]
    assert issues()[-1].due_at == LATER
    (anns,), (cys,), (gms,) = (cast.notices(name, "deadline_moved") for name in ("Ann", "Cy", "gm"))
    for title in ("One", "Two"):
        assert f"{title}: The deadline for turn 1 is Friday 5 February 2027, 18:00 GMT." in anns.text
    assert (cys.subject, "Two" in cys.text, "Two" in gms.text) == ("One: the deadline has moved", False, True)
    assert "has moved to Friday 5 February 2027" in cast.log(games[1])

    with pytest.raises(Stale):  # A double click.
        actions.move_issue(cast.editor(), JANUARY, LATER)
    assert len(cast.notices("Ann", "deadline_moved")) == 1


def test_an_unlisted_table_moves_too_and_the_editor_never_hears_of_it(games, client):
    client.force_login(cast.account("Ann"))
    form = {
        "kind": "czech",
        "size": 2,
        "pace": 0,
        "who": "link",
        "name": "Ann",
        "title": "Hush",
        "computers": 1,
    }
    client.post("/games/new/", form)
    table = cast.account("Ann").games_hosted.get()
    assert due([table]) == [JANUARY]
    page = Admin(cast.editor()).open(f"/admin/zine/calendar/move/{JANUARY.timestamp():.0f}/")
    assert "Hush" not in page.text + page.send(day="2027-02-05").text
    assert due([table]) == [LATER]


def test_an_issue_that_is_left_out_sends_its_games_to_the_next(games):
    actions.move_issue(cast.editor(), JANUARY, None)
    assert [*due(games), issues()[-1].due_at] == [FEBRUARY] * 3


def test_an_extension_is_overtaken_but_never_cut_short(games):
    for game, days in zip(games, (1, 10), strict=True):
        deadlines.extend_deadline(game.pk, cast.gm(), game.turn.ref, JANUARY, timedelta(days=days))
    actions.move_issue(cast.editor(), JANUARY, LATER)
    assert due(games) == [LATER, JANUARY + timedelta(days=10)]


def test_an_editor_brings_forward_no_game_in_which_they_play(games):
    cy, sooner = cast.account("Cy"), JANUARY - timedelta(days=7)
    cy.is_editor = True
    assert actions.move_issue(cy, JANUARY, sooner) == actions.Moved(games=["Two"], kept=["One"])
    assert due(games) == [JANUARY, sooner]


def test_a_move_stays_between_its_neighbours_and_is_an_editors_to_make(games):
    for old, new, why in [
        (JANUARY, FEBRUARY, "The issue after it"),
        (FEBRUARY, JANUARY, "The issue before it"),
        (JANUARY, games[0].started_at, "at least 5 minutes"),
    ]:
        with pytest.raises(Refused, match=why):
            actions.move_issue(cast.editor(), old, new)
    with pytest.raises(Forbidden):
        actions.move_issue(cast.gm(), JANUARY, LATER)


def test_a_new_rule_moves_games_to_its_nearest_date(games):
    zine.use_calendar(structs.replace(zine.LAST_FRIDAY, rule="weeks", weeks=2, first=date(2027, 1, 13)))
    assert due(games) == [datetime(2027, 1, 27, 18, tzinfo=UTC)] * 2
    assert len(cast.notices("Bob", "deadline_moved")) == 1
    assert issues()[-1].due_at == datetime(2027, 1, 13, 18, tzinfo=UTC)


def test_a_paused_game_resumes_to_an_issue_and_a_turn_is_held_over_to_one(games, time_machine):
    first, second = games
    deadlines.pause(first.pk, cast.gm(), first.turn.ref)
    deadlines.hold_over(second.pk, cast.gm(), second.turn.ref, JANUARY)
    time_machine.move_to(JANUARY - timedelta(days=1), tick=False)
    deadlines.resume(first.pk, cast.gm(), first.turn.ref)
    assert due(games) == [FEBRUARY, FEBRUARY]


def test_if_one_game_is_busy_nothing_moves(postgres, games, monkeypatch):
    def move():
        try:
            actions.move_issue(editor, JANUARY, LATER)
        finally:
            connection.close()

    editor = cast.editor()
    monkeypatch.setattr(actions, "lock", lambda pk: lock(pk, timedelta(milliseconds=50)))
    with lock(games[1].pk), ThreadPoolExecutor() as pool, pytest.raises(Busy):
        pool.submit(move).result()
    assert [*due(games), issues()[-1].due_at] == [JANUARY] * 3
    assert not cast.notices("Ann", "deadline_moved")


def test_the_desk_puts_a_game_on_the_calendar_and_saving_the_same_rule_keeps_a_move(games):
    game = cast.running(title="Late comer")
    assert "a turn each issue of the zine" in Admin().do(game, "reschedule", follows_calendar="on").text
    assert cast.play_turn(game).turn.deadline == JANUARY

    desk = Admin(cast.editor())
    moved = desk.open(f"/admin/zine/calendar/move/{JANUARY.timestamp():.0f}/").send(day="2027-02-05")
    assert "The deadline has moved in One, Two and Late comer" in moved.text
    assert "Friday 5 February 2027, 18:00 GMT Moved" in moved.send(issues_wait="on").text
    assert SiteSettings.load().issues_wait

    listed = moved.send(rule="On a list", dates="12 Feb 2027\n12/03/2027")
    assert "Line 2: “12/03/2027” could be" in listed.text
    assert "your list has run out" in listed.send(dates="12 Feb 2027\n12 March 2027").text
    assert due([game]) == [datetime(2027, 2, 12, 18, tzinfo=UTC)]
