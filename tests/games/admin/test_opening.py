from datetime import time, timedelta

import pytest

from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.models import Game
from tests.support import cast
from tests.support.seventh_game import seventh_game  # noqa: F401

ADD = "/admin/games/game/add/"


def form(gm, kind):
    return gm.open(f"{ADD}?kind={kind}")


@pytest.mark.parametrize("kind", GAMES)
def test_every_game_opens_with_only_a_title_typed(gm, kind):
    info = GAMES[kind].info
    assert info.title in gm.open(ADD).text
    assert "First is on the waiting list" in form(gm, kind).send(title="First").text
    game = Game.objects.get()
    assert (game.kind, game.size, game.turn_length) == (
        kind,
        info.usual_size,
        timedelta(hours=info.turn_hours),
    )
    assert game.options == {o.key: o.default if o.offered is None else o.offered for o in info.options}
    assert (game.network is not None) == info.on_network
    assert list(game.gms.all()) == [cast.gm()]


@pytest.mark.usefixtures("seventh_game")
def test_a_game_that_the_admin_has_never_heard_of_is_opened_and_run(gm):
    assert "Up to 9 turns, 1 day a turn: about 9 days" in form(gm, "matches").text
    form(gm, "matches").send(title="Seventh")
    game = Game.objects.get()
    for name in ("Ann", "Bob"):
        gm.do(game, "seat-postal", pseudonym=name)
    assert "Turn 2" in gm.do(game, "enter-order", order="take 2").text
    assert cast.report(game, 1)["Ann"]["played"] == "Take 2"


def test_every_setting_reaches_the_game(gm):
    ticks = dict.fromkeys(["skip_weekends", "early_resolution", "anonymous_press"], "on")
    typed = {"title": "All", "size": 8, "turn_length": "2 minutes", "absence_days": 3, "identities": "Never"}
    form(gm, "cottaging").send(**typed, **ticks, time_zone="Asia/Tokyo", start_when_full=None)
    game = Game.objects.get()
    assert (game.size, game.turn_length, game.time_zone) == (8, timedelta(minutes=2), "Asia/Tokyo")
    assert (game.absence_days, game.identities, game.start_when_full) == (3, "never", False)
    assert all(getattr(game, name) for name in ticks)


def test_teams_and_options(gm):
    form(gm, "flag").send(
        title="Flags", size=5, team_Red=2, team_Blue=0, team_Green=3, option_victory="The Hard"
    )
    game = Game.objects.get()
    assert (game.team_sizes, game.options["victory"]) == ({"Red": 2, "Green": 3}, "hard")


def test_an_offered_option_can_be_emptied(gm):
    form(gm, "anti-mc").send(title="As written", option_penalty_fares="")
    assert Game.objects.get().options["penalty_fares"] is None


def test_only_networks_that_suit_the_game_are_offered(gm, monkeypatch):
    assert len(form(gm, "czech").choices["network"]) == 3
    monkeypatch.setattr(GAMES["czech"], "offered_on", lambda graph: False)
    assert "network" not in form(gm, "czech").choices


def test_a_weekly_deadline_that_daylight_saving_skips_is_explained(gm):
    page = form(gm, "cottaging").send(title="Weekly", weekday="Sunday", clock_time="1.30 am")
    assert Game.objects.get().schedule.weekly == (6, time(1, 30))
    assert "the clocks skip 01:30" in page.text


def test_the_length_is_worked_out_again_without_opening_anything(gm):
    page = form(gm, "mornington").send(estimate="", size=2, option_rounds=10, turn_length="3 days")
    assert "Up to 20 turns, 3 days a turn: about 60 days" in page.text
    assert not Game.objects.exists()


def test_the_link_of_a_game_by_invitation_lets_a_player_in(gm):
    page = form(gm, "cottaging").send(title="Friends", by_invitation="on")
    game = Game.objects.get()
    code = page.text.split(f"/games/{game.pk}/?invitation=")[1].split()[0]
    assert code and lobby.join(game.pk, cast.account("Ann"), "Ann", invitation=code)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"turn_length": "48"}, "48 what?"),
        ({"turn_length": ""}, "Give a turn length"),
        ({"turn_length": "100 days"}, "between a second and 90 days"),
        ({"weekday": "Friday"}, "needs a time"),
        ({"clock_time": "18:00"}, "Choose the day"),
        ({"team_Red": 1, "team_Blue": 1}, "add up to 2 players"),
        ({"option_rounds": 0}, "greater than or equal to 1"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(gm, typed, why):
    page = form(gm, "mornington").send(title="Kept", **typed)
    assert why in page.text
    assert page.values["title"] == ["Kept"]
    assert not Game.objects.exists()
