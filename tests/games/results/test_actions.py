"""Results and ratings."""

import pytest

from games.core.locking import lock
from games.corrections import actions as corrections
from games.engine.protocol import Outcome
from games.models import Game, Rating, Result
from games.results.actions import update_results
from games.results.queries import Record
from games.seats import actions as seats
from games.turns.steps import drop_open_turn, finish_game
from tests.support import cast
from tests.support.pages import words

pytestmark = pytest.mark.django_db
WIN = "[Opening MC] Mornington Crescent"
NEAR = {"station": "Warren Street", "line": "NT", "lv": 2, "tokens": {"Go": 3}}


def race(*players, **fields):
    """A game that its first player can win at once. It is then made to look played from the start."""
    setup = {"round": 5, "players": dict.fromkeys(players, NEAR)}
    game = cast.running("mornington", len(players), players=list(players), setup=setup, **fields)
    Game.objects.filter(pk=game.pk).update(setup={})
    return game


def won_by(*players, **fields):
    game = cast.play_turn(race(*players, **fields), {players[0]: WIN})
    update_results()
    return game


def ratings():
    return {row.user.username.split("-")[0].title(): row.value for row in Rating.objects.all()}


def test_a_win_raises_a_rating_and_shows_in_the_table_the_history_and_head_to_head(client):
    for players in (["Ann", "Bob"], ["Ann", "Bob", "Cy"], ["Bob", "Ann"], ["Ann", "Bob"]):
        won_by(*players)
    rated = ratings()
    assert rated["Ann"] > 1200 > max(rated["Bob"], rated["Cy"])
    best = client.get("/ratings/mornington/").context["rows"][0]
    assert (best.username, best.value, best.games) == ("ann-account", rated["Ann"], 4)
    history = client.get("/ratings/mornington/ann-account/").context
    assert history["records"] == [Record("bob-account", 3, 0, 1), Record("cy-account", 1, 0, 0)]
    assert sum(change.by for change in history["page"]) == rated["Ann"] - 1200
    assert f"Rated {rated['Ann']}" in words(client.get("/players/ann-account/"))


@pytest.mark.parametrize(
    "fields", [{"identities": "never"}, {"is_unlisted": True}, {"options": {"house": {"fine": 1}}}]
)
def test_a_game_that_hides_its_players_or_has_house_rules_moves_no_rating(client, fields):
    Game.objects.filter(pk=cast.play_turn(race("Ann", "Bob"), {"Ann": WIN}).pk).update(**fields)
    update_results()
    assert Result.objects.count() == 2 and not ratings()
    assert "Test game" not in words(client.get("/ratings/mornington/ann-account/"))


def test_a_game_with_a_computer_or_a_set_position_is_not_rated():
    cast.play_turn(
        cast.running("mornington", 2, players=["Ann", "Bob"], setup={"players": {"Ann": NEAR}}), {"Ann": WIN}
    )
    game = race("Ann", "Bob", "Cy")
    game.occupants.filter(seat__name="Cy").update(kind="computer", user=None)
    cast.play_turn(game, {"Ann": WIN})
    update_results()
    assert Result.objects.filter(outcome="won").count() == 2 and not ratings()


@pytest.mark.parametrize(
    ("deserter", "rated"), [("Bob", {"Ann", "Bob", "Cy"}), ("Ann", {"Ann", "Bob", "Cy", "Di"})]
)
def test_a_deserter_comes_last_and_their_standby_can_only_gain(deserter, rated):
    game = race("Ann", "Bob", "Cy")
    seats.resign(game.pk, cast.account(deserter))
    seats.take_seat(game.pk, cast.account("Di"), game.seats.get(name=deserter).pk)
    cast.send(game, "Di" if deserter == "Ann" else "Ann", WIN, ready=True)
    update_results()
    now = ratings()
    assert set(now) == rated and min(now, key=now.get) == deserter and now.get("Di", 1201) > 1200


def test_a_player_who_resigns_and_comes_back_is_not_a_deserter():
    game = race("Ann", "Bob")
    seats.resign(game.pk, cast.account("Ann"))
    seats.take_seat(game.pk, cast.account("Ann"), game.seats.get(name="Ann").pk)
    cast.play_turn(game, {"Ann": WIN})
    update_results()
    assert list(cast.account("Ann").results.values_list("outcome", "is_rated")) == [("won", True)]


def test_a_team_wins_together():
    teams = {"Red": 2, "Blue": 2}
    game = cast.play_turn(race("Ann", "Bob", "Cy", "Di", team_sizes=teams), {"Ann": WIN})
    update_results()
    assert {name for name, value in ratings().items() if value > 1200} == set(game.winners) != {"Ann"}


def test_a_correction_revises_every_rating_that_followed():
    won_by("Bob", "Ann")
    alone = ratings()
    Game.objects.all().delete()
    first = won_by("Ann", "Bob", "Cy")
    won_by("Bob", "Ann")
    assert ratings()["Bob"] != alone["Bob"]
    corrections.take_back_turn(first.pk, cast.gm(), first.turns.published().get(number=1).ref, "A slip")
    update_results()
    assert ratings() == alone and not first.results.exists()


@pytest.mark.parametrize(
    ("ending", "outcome", "rated"), [("drawn", "drew", 2), ("abandoned", "abandoned", 0)]
)
def test_a_draw_is_rated_and_an_abandoned_game_is_not(ending, outcome, rated):
    game = cast.play_turn(race("Ann", "Bob"), {"Ann": "Pass"})
    corrections.end_game(game.pk, cast.gm(), cast.fresh(game).turn.ref, ending, "Enough")
    update_results()
    assert {result.outcome for result in game.results.all()} == {outcome} and len(ratings()) == rated


def test_a_later_change_that_alters_no_result_rates_nothing_again():
    game = won_by("Ann", "Bob")
    before = list(Result.objects.values())
    with lock(game.pk) as locked:
        locked.log("A note")
    update_results()
    assert list(Result.objects.values()) == before and not cast.fresh(game).results_due


def test_a_player_who_has_gone_silent_does_not_share_a_draw():
    game = race("Ann", "Bob")
    for _ in range(6):
        cast.play_turn(game, {"Ann": "Pass", "Bob": None})
    corrections.end_game(game.pk, cast.gm(), cast.fresh(game).turn.ref, "drawn", "Bob has gone")
    update_results()
    assert cast.account("Bob").results.get().outcome == "left" and ratings()["Ann"] > 1200 > ratings()["Bob"]


def test_nobody_is_rated_against_a_computer_that_took_over_a_seat():
    game = race("Ann", "Bob")
    seats.resign(game.pk, cast.account("Ann"))
    seats.fill_seat(game.pk, cast.gm(), game.seats.get(name="Ann").pk, computer=True)
    cast.run_turn(game)
    with lock(game.pk) as locked:
        drop_open_turn(locked)
        finish_game(locked, Outcome(("Ann",), "Ann wins."))
    update_results()
    assert set(game.results.filter(is_rated=True).values_list("occupant__kind", flat=True)) == {"account"}


def test_a_player_who_resigns_and_is_admitted_to_a_new_seat_is_rated_once_for_the_loss():
    game = cast.running("mornington", 2)
    seats.resign(game.pk, cast.account("Ann"))
    seats.admit(game.pk, cast.gm(), seats.apply_to_join(game.pk, cast.account("Ann"), "Anna").pk)
    corrections.end_game(game.pk, cast.gm(), cast.run_turn(game).turn.ref, "drawn", "Enough")
    update_results()
    assert cast.account("Ann").results.get(is_rated=True).outcome == "left"


def test_resigning_when_already_out_is_losing_and_not_leaving(client):
    game = cast.running("hand-run", 4)
    seats.resign(game.pk, cast.account("Di"))
    cast.rule(cast.close(game), out=("Cy", "Di"))
    seats.resign(game.pk, cast.account("Cy"))
    cast.rule(cast.close(game), scores={"Ann": 1}, ends=True)
    update_results()
    outcomes = dict(game.results.values_list("side", "outcome"))
    assert outcomes == {"Ann": "won", "Bob": "lost", "Cy": "lost", "Di": "left"}
    shown = [client.get(f"/players/{name}-account/").context["page"][0].result for name in ("cy", "di")]
    assert shown == ["Lost", "Left"]
