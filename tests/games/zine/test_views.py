from datetime import UTC, datetime

import pytest

from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.seats import actions as seats
from games.zine import queries
from tests.support import cast
from tests.support.pages import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def fortnight(time_machine):
    """Turn 1 is played in the last second of a Sunday, and turn 2 in the first of the Monday."""
    time_machine.move_to(datetime(2027, 1, 6, tzinfo=UTC), tick=False)
    game = cast.running(title="Long game")
    for moment, text in [((10, 23, 59, 59), "Old news."), ((11, 0, 0, 0), "Fresh news.")]:
        time_machine.move_to(datetime(2027, 1, *moment, tzinfo=UTC), tick=False)
        correspondence.write_press(game.pk, cast.account("Ann"), PressDraft(text))
        cast.play_turn(game)
    cast.waiting(title="Next game")


@pytest.mark.usefixtures("fortnight")
def test_an_issue_gathers_its_own_week(client):
    first, second = words(client.get("/zine/2027-01-04/")), words(client.get("/zine/"))
    assert "Monday 4 January to Sunday 10 January 2027 Issue 1" in first
    for part in ("Gamestart.", "Old news."):
        assert part in first
        assert part not in second
    for part in ("Fresh news.", "Next game", "Standings after turn 2"):
        assert part in second
        assert part not in first


@pytest.mark.usefixtures("fortnight")
def test_back_issues_are_listed_and_any_day_leads_to_its_issue(client):
    assert "Issue 2 11 January to 17 January 2027" in words(client.get("/zine/issues/"))
    assert 'href="/zine/2027-01-04/"' in client.get("/zine/issues/").text
    assert client.get("/zine/2027-01-09/").url == "/zine/2027-01-04/"


@pytest.mark.usefixtures("fortnight")
def test_there_is_no_issue_before_the_first_or_after_this_week(client):
    for day in ("2027-01-03", "2027-01-18", "2027-02-30", "9999-12-31", "soon"):
        assert client.get(f"/zine/{day}/").status_code == 404


def test_a_busy_week_comes_in_parts(client, monkeypatch):
    monkeypatch.setattr(queries, "GAMES_TO_A_PART", 1)
    cast.running(title="First table")
    cast.running(title="Second table")
    page = words(client.get("/zine/?page=2"))
    assert "part 2 of 2" in page
    assert "Second table" in page
    assert "First table" not in page


def test_a_new_site_has_a_first_issue(client):
    assert "No turn has been played yet this week." in words(client.get("/zine/"))


def test_an_ending_and_the_statements_come_in_their_own_weeks(client, time_machine):
    time_machine.move_to(datetime(2027, 1, 6, tzinfo=UTC), tick=False)
    game = cast.play_turn(cast.running())
    time_machine.shift(queries.WEEK)
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "Agreed")
    time_machine.shift(queries.WEEK)
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("I was robbed."))
    time_machine.shift(queries.WEEK)
    issues = [words(client.get(f"/zine/2027-01-{day:02}/")) for day in (4, 11, 18, 25)]
    assert [cast.fresh(game).outcome in issue for issue in issues] == [False, True, True, False]
    assert ["I was robbed." in issue for issue in issues] == [False, False, True, False]
    assert ["Gamestart." in issue for issue in issues] == [True, False, False, False]


def test_an_issue_calls_for_standbys(client):
    seats.resign(cast.running().pk, cast.account("Bob"))
    assert "Standby wanted for Bob" in words(client.get("/zine/"))


def test_a_game_joins_a_short_issue_at_once_and_a_long_one_within_a_minute(client, monkeypatch, time_machine):
    time_machine.move_to(datetime(2027, 1, 6, tzinfo=UTC), tick=False)
    monkeypatch.setattr(queries, "GAMES_TO_A_PART", 1)
    for title in ("First game", "Second game"):
        cast.running(title=title)
        assert title in words(client.get("/zine/?page=9"))
    cast.running(title="Third game")
    assert "Third game" not in words(client.get("/zine/?page=9"))
    time_machine.shift(61)
    assert "Third game" in words(client.get("/zine/?page=9"))


@pytest.fixture
def heavy_week():
    """Thirty letters that each grow sixfold when they are escaped."""
    game = cast.running()
    for name in game.players:
        for number in range(5):
            correspondence.write_press(
                game.pk, cast.account(name), PressDraft(f"{name}{number}x " + "&" * 9_900)
            )
    return cast.play_turn(game)


def test_a_heavy_game_is_cut_into_parts_that_print_each_letter_once(client, heavy_week):
    count = client.get("/zine/").context["page"].paginator.num_pages
    parts = [client.get(f"/zine/?page={number}").text for number in range(1, count + 1)]
    assert max(map(len, parts)) < 500_000
    assert ", continued" in parts[1]
    assert {"".join(parts).count(f"{name}{n}x ") for name in heavy_week.players for n in range(5)} == {1}


def test_a_feed_leaves_most_of_a_heavy_reports_press_on_its_page(client, heavy_week):
    feed = client.get("/feed.atom").text
    assert len(feed) < 500_000
    assert "28 more on the report’s page." in feed


@pytest.mark.parametrize("address", ["/zine/", "/feed.atom"])
def test_it_is_drawn_once_until_one_of_its_games_changes(client, address):
    game = cast.running()
    letter = correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Something vile"))
    cast.play_turn(game)
    assert [bool(client.get(address).templates) for _ in range(2)] == [True, False]
    correspondence.hide_press(game.pk, cast.gm(), letter.pk, "Abuse")
    assert "Something vile" not in client.get(address).text
