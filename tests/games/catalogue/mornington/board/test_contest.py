"""What the board says of the contest: the strips, the warnings and what each piece reaches."""

import pytest

from games.catalogue.mornington.board import advice
from games.catalogue.mornington.board.controls import Ask
from games.catalogue.mornington.board.dangers import Danger, dangers
from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.board.steps import Planner
from games.catalogue.mornington.board.strips import strips
from games.corrections import actions as corrections
from tests.support import cast

TEAMS = {"teams": {"Red": ["Ann"], "Blue": ["Bob"]}}
AWAY = {"station": "Epping"}
STICK = AWAY | {"luggage": ["Ostrich Stick"]}
POOR = dict.fromkeys(("Re", "Bk", "Bu", "Gr", "Br"), 0)


def told(rules, state):
    shown = strips(rules, state, dangers(rules, state), "Ann")
    return {strip.name: (strip.progress.main, strip.warning or strip.progress.detail) for strip in shown}


def verdict(rules, state, order):
    found = Planner(rules, state).step(Ask(order)).verdict
    return found and found.text


def test_a_rival_with_the_gold_and_within_reach_is_warned_of(position):
    rules, state = position(Ann=AWAY, Bob={"station": "Warren Street", "tokens": {"Go": 3}})
    assert told(rules, state)["Bob"][1] == "Can win"
    assert advice.alerts(rules, state, dangers(rules, state)) == ["Bob can win next turn."]
    assert verdict(rules, state, "Debden") == "After this, Bob can win."


@pytest.mark.django_db
def test_nobody_is_to_play_once_the_gm_has_ended_the_game(client):
    game = cast.running("mornington", 2)
    client.force_login(cast.account("Ann"))
    pages = (game.get_absolute_url(), f"/games/{game.pk}/orders/")
    assert all(", to play" in client.get(page).text for page in pages)
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "By agreement.")
    assert not any(", to play" in client.get(page).text for page in pages)


def test_gold_is_counted_towards_the_price_of_opening(position):
    rules, state = position(Ann=AWAY, Bob={"station": "Euston", "tokens": POOR | {"Go": 1}})
    assert told(rules, state)["Bob"] == ("1 of 3 Gold", "1 stop to go")


def test_food_that_brings_the_goal_within_reach_counts(position):
    bob = {"station": "Charing Cross", "tokens": POOR | {"Go": 3}}
    assert not dangers(*position(Ann=AWAY, Bob=bob))
    assert dangers(*position(Ann=AWAY, Bob=bob | {"luggage": ["Lukewarm Burger"]})) == [Danger("Bob")]


def test_so_does_food_that_can_be_bought_there_and_then(position):
    bob = {"station": "Waterloo", "tokens": POOR | {"Go": 3}}
    assert not dangers(*position(Ann=AWAY, Bob=bob))
    assert dangers(*position(Ann=AWAY, Bob=bob | {"tokens": POOR | {"Go": 4}})) == [Danger("Bob")]


def test_a_shunt_on_to_the_goal_is_warned_of(position):
    ann, bob = {"station": "Warren Street", "line": "NT"}, {"station": "Tottenham Court Road"}
    rules, state = position("anti-mc", Ann=ann, Bob=bob, Cy=AWAY)
    assert told(rules, state)["Bob"][1] == "Can put you out"


@pytest.mark.parametrize(("now", "words"), [(7, "start in 3 rounds"), (9, "in 1 round:"), (12, "each turn")])
def test_fares_have_a_countdown(position, now, words):
    game = position("anti-mc", {"penalty_fares": 10}, {"round": now}, Ann={"station": "Oval"}, Bob=AWAY)
    assert words in advice.countdown(*game)


def test_an_order_names_its_fare_before_it_is_sent(position):
    game = position("anti-mc", {"penalty_fares": 3}, {"round": 5}, Ann={"station": "Oval"}, Bob=AWAY)
    fare = game[0].fare(game[1], "Stockwell")
    assert Planner(*game).step(Ask("[LV-1] Stockwell")).prompt.endswith(f"The fare is {fare} tokens.")


@pytest.mark.parametrize(
    ("kind", "now", "words"),
    [
        ("flag", 2, "Flags can be collected in 2 rounds."),
        ("flag", 4, ""),
        ("czech", 14, ""),
        ("czech", 19, "Rush hour in 1 round: in check, only free rides."),
        ("czech", 20, "Rush hour: in check, only free rides."),
        ("mornington", 58, "The game ends after 2 more rounds."),
        ("mornington", 60, "This is the last round."),
    ],
)
def test_a_late_rule_and_the_last_round_are_announced(position, kind, now, words):
    game = position(kind, TEAMS if kind == "flag" else {}, {"round": now}, Ann={}, Bob={})
    assert advice.countdown(*game) == words


def test_a_carrier_is_shown_with_the_flag_and_the_way_home(position):
    ann = {"station": "Borough", "home": "Bank", "luggage": ["Flag (B)"], "tokens": POOR}
    assert told(*position("flag", TEAMS, Ann=ann, Bob=AWAY))["Ann"] == ("Has Blue Flag", "Can win")
    far = ann | {"station": "Morden"}
    assert told(*position("flag", TEAMS, Ann=far, Bob=AWAY))["Ann"][1].endswith("stops to HQ")


def test_the_ostrich_is_framed_with_its_escapes_and_steering_it_to_a_rival_is_warned_of(position):
    players = {"Ann": {"station": "Balham"}, "Bob": STICK, "Ostrich": {"station": "Morden"}}
    rules, state = position("ostrich", None, {"to_play": "Ostrich"}, **players)
    assert {"Morden", "Tooting Broadway"} <= set(scene(rules, state).focus)
    assert Planner(rules, state).step(Ask()).purse.owner == "Ostrich"
    assert verdict(rules, state, "[LV+1] Tooting Broadway") == "After this, Ann can win."


def test_a_czech_piece_knows_its_attackers_and_its_tunnels(position):
    ann, bob = {"pieces": {"C": "Morden", "B": "Knightsbridge"}}, {"pieces": {"C": "Epping", "I": "Angel"}}
    picture = scene(*position("czech", Ann=ann, Bob=bob))
    marks = {mark.station: mark for mark in picture.marks if mark.owner}
    assert marks["Knightsbridge"].threat == "Bob's Inspector"
    assert "Knightsbridge" in marks["Angel"].jumps
    assert set(picture.focus) == set(marks)


def test_a_piece_is_hung_unless_it_is_defended_against_a_dearer_one(position):
    bob = {"pieces": {"C": "Epping", "D": "Brixton"}}
    alone = position("czech", Ann={"pieces": {"C": "Amersham", "DT": "Oval"}}, Bob=bob)
    assert verdict(*alone, "(DT) Stockwell") == "This hangs your Tourist at Stockwell to Bob's Driver."
    guarded = position("czech", Ann={"pieces": {"C": "Amersham", "DT": "Oval", "D": "Morden"}}, Bob=bob)
    assert verdict(*guarded, "(DT) Stockwell") is None


def test_a_mate_in_one_is_warned_of(position):
    ann = {"pieces": {"C": "Morden", "CT": "Upney"}, "tokens": POOR}
    assert dangers(*position("czech", Ann=ann, Bob={"pieces": {"C": "Debden", "D": "Shadwell"}})) == [
        Danger("Bob")
    ]
