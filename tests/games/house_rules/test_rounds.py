"""Amendments in a game that is played in turn, and the pages that follow them."""

import random

import pytest
from django.urls import reverse

from games.core import published
from games.core.locking import lock
from games.corrections import actions as corrections
from games.engine.ranked import Choice
from games.engine.registry import GAMES, amendable
from games.hosting import actions as hosting
from games.house_rules import steps
from games.models import Guest, TurnRef
from games.practice import actions as practice
from games.turns.steps import end_early
from games.waiting_orders import actions as waiting_orders
from tests.support import cast
from tests.support.house_rules import random_house

pytestmark = pytest.mark.usefixtures("db", "clock")
SETUP = {"round": 2, "players": {"Ann": {"station": "Angel"}, "Bob": {"station": "Oval"}}}
CLOSED = {"closed": ["Moorgate"]}


def amended_game(house=CLOSED, opener=cast.running, **fields):
    """Ann is to play first in round 2, and the change waits for round 3."""
    game = opener("mornington", 2, players=["Ann", "Bob"], setup=SETUP, **fields)
    with lock(game.pk) as locked:
        steps.amend(locked, house)
    return game


def passes(game, *names):
    for name in names:
        cast.send(game, name, "Pass", ready=True)
    return cast.fresh(game)


def test_everyone_plays_a_round_under_the_same_rules():
    game = amended_game()
    assert passes(game, "Ann").rules().table.house == {}
    assert passes(game, "Bob").rules().table.house == CLOSED
    assert "Moorgate (NT)" not in cast.legal(game, "Ann")


def test_the_api_gives_the_rules_in_force(client):
    game = passes(amended_game(), "Ann", "Bob")
    assert client.get(f"/api/v1/games/{game.pk}").json()["house"] == CLOSED


def test_a_take_back_into_the_round_before_restores_its_rules_until_it_ends_again():
    game = passes(amended_game(), "Ann", "Bob")
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(2), "A slip")
    assert cast.fresh(game).rules().table.house == {}
    assert not game.adjustments.exists()
    assert passes(game, "Bob").rules().table.house == CLOSED
    assert cast.difference_on_replay(game) is None


def test_a_take_back_within_a_round_does_not_bring_a_change_forward():
    game = passes(amended_game(), "Ann")
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "A slip")
    assert "Moorgate (NT)" in cast.legal(game, "Ann")


def test_a_waiting_order_that_a_change_rules_out_costs_no_fine():
    game = passes(amended_game(), "Ann")
    waiting_orders.save_waiting_orders(game.pk, cast.account("Ann"), 1, [Choice("Moorgate")])
    passes(game, "Bob")
    assert "A house rule has closed Moorgate" in cast.notices("Ann", "order_trouble")[0].body
    cast.run_turn(game)
    assert (cast.report(game, 3)["Ann"]["ruling"], cast.report(game, 3)["Ann"]["fines"]) == ("nmr", 0)
    assert cast.difference_on_replay(game) is None


def test_a_lower_round_limit_can_end_the_game():
    game = passes(amended_game({"rounds": 2}), "Ann", "Bob")
    assert game.outcome == "The game is drawn after 2 rounds."
    assert cast.notices("Ann", "game_over")
    assert cast.difference_on_replay(game) is None


def test_a_fine_can_be_waived_after_it_has_been_abolished():
    game = amended_game({"fine": 0})
    cast.run_turn(game)
    passes(game, "Bob")
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), "Ann", "Ill")
    assert cast.difference_on_replay(game) is None


def test_whole_rounds_are_amended_too():
    game = cast.play_turn(amended_game(options={"pace": "round"}), {"Ann": "Pass", "Bob": "Pass"})
    assert not any(order.startswith("Moorgate") for order in cast.legal(game, "Ann"))
    assert cast.difference_on_replay(cast.play_turn(game)) is None


def test_a_sandbox_has_the_rules_of_the_turn_that_followed_its_position():
    game = passes(amended_game(), "Ann", "Bob")
    reports = published.reports(game, game.turns.published().order_by("number"))
    copies = [practice.open_sandbox(Guest("key"), published.game(game), report) for report in reports[1:]]
    assert [copy.rules().table.house for copy in copies] == [{}, CLOSED]


def test_a_rematch_starts_under_the_rules_with_which_the_game_ended():
    game = passes(amended_game(opener=cast.table), "Ann", "Bob")
    with lock(game.pk) as locked:
        end_early(locked, "drawn")
    assert hosting.rematch(game.pk, cast.account("Ann")).options["house"] == CLOSED


def test_the_rules_page_marks_what_is_in_force_and_each_report_links_to_its_own(client):
    game = amended_game({"prices": {"Opening MC": {"Go": 1}}, "barred": ["Shunting"]})
    url = reverse("games:own_rules", args=[game.pk])
    page = client.get(url).text
    assert "Coming in round 3" in page and "<mark>" not in page
    passes(game, "Ann", "Bob", "Ann")
    page = client.get(url).text
    assert "<mark>Opening MC costs 1 Gold</mark> (usually 3 Gold)" in page
    assert "</strong> for <mark>1 Gold</mark>" in page and "<mark>barred</mark>" in page
    assert f'href="{url}?turn=2"' in client.get(reverse("games:report", args=[game.pk, 2])).text
    assert ["<mark>" in client.get(url, {"turn": turn}).text for turn in (2, 3)] == [False, True]


def test_the_order_page_follows_a_change(client):
    game = amended_game({**CLOSED, "closed_lines": ["CL"], "prices": {"Opening MC": {"Go": 1}}})
    client.force_login(cast.account("Ann"))
    url = reverse("games:orders", args=[game.pk])
    page = client.get(url).text
    assert "0 of 3 Gold" in page and "The house rules change after this round" in page
    passes(game, "Ann", "Bob")
    page = client.get(url).text
    assert all(
        words in page for words in ("0 of 1 Gold", "Moorgate is closed.", "The Circle line is closed.")
    )


def test_cottagings_pages_keep_each_turns_own_scores(client):
    game = cast.running()
    with lock(game.pk) as locked:
        steps.amend(locked, {"payoffs": {"Tongue": {"Tongue": 47}}})
    cast.play_turn(game, dict.fromkeys(game.players, "Tongue"))
    page = client.get(game.get_absolute_url())
    assert {fixture.points for fixture in page.context["fixtures"][0]} == {(3, 3)}
    assert "<mark>47</mark>" in client.get(reverse("games:own_rules", args=[game.pk])).text


@pytest.mark.parametrize("kind", GAMES.automatic)
def test_the_pages_open_under_any_house_rules(client, kind):
    dice, info = random.Random(kind), GAMES[kind].info
    house = random_house(amendable(kind), dice)
    house.pop("rounds", None)
    game = cast.running(kind, info.sizes[0], options=info.usual_options | {"house": house})
    for _ in range(1 if info.simultaneous else 3):
        game = cast.run_turn(game) if game.turn else game
    player = min(game.turn.to_play.values()) if game.turn else "Ann"
    client.force_login(cast.account(player))
    for page in "orders", "own_rules", "detail":
        assert client.get(reverse(f"games:{page}", args=[game.pk])).status_code == 200
    if game.turn and (legal := cast.legal(game, game.turn.actor_of(player))):
        assert (
            client.get(reverse("games:orders", args=[game.pk]), {"order": dice.choice(legal)}).status_code
            == 200
        )


def test_a_report_that_was_taken_back_does_not_link_to_rules_that_it_was_not_played_under(client):
    game = passes(amended_game(), "Ann", "Bob", "Ann")
    for number in (3, 2):
        corrections.take_back_turn(game.pk, cast.gm(), TurnRef(number), "Misread")
    with lock(game.pk) as locked:
        steps.amend(locked, {"closed": ["Angel", "Oval"]})
    passes(game, "Bob", "Ann")
    for name in ("games:report", "games:report_text"):
        assert "?turn=3" in client.get(reverse(name, args=[game.pk, 3])).text
        old = client.get(reverse(name, args=[game.pk, 3, 0]))
        assert old.status_code == 200 and "?turn=" not in old.text
