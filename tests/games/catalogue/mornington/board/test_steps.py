"""The order form's steps, without a page."""

import random

import pytest
from msgspec.structs import replace

from games.catalogue.mornington.board import advice
from games.catalogue.mornington.board.controls import Ask
from games.catalogue.mornington.board.steps import Planner
from games.engine.chance import Chance

TEAMS = {"teams": {"Red": ["Ann"], "Blue": ["Bob"]}}
AWAY = {"station": "Epping"}
POOR = dict.fromkeys(("Re", "Bk", "Bu", "Gr", "Br"), 0)


class Form:
    """Presses the form's buttons, as a player would."""

    def __init__(self, rules, state):
        self.planner = Planner(rules, state)
        self.ask(Ask())

    def ask(self, ask):
        self.step = self.planner.step(ask)
        return self.step

    def type(self, text):
        return self.ask(Ask(text))

    def tap(self, station):
        return self.ask(replace(self.step.ask, at=station))

    def press(self, label):
        return self.ask(self.buttons[label].ask)

    @property
    def buttons(self):
        listed = [button for menu in self.step.menus for button in menu.buttons]
        return {button.label: button for button in (*self.step.lead, *listed)}

    @property
    def targets(self):
        return {target.station: (target.kind, target.tag) for target in self.step.targets}


@pytest.fixture
def form(position):
    return lambda *args, **players: Form(*position(*args, **players))


def test_a_first_turn_offers_every_home_that_is_allowed_and_then_its_lines(form):
    ann = form(Ann={}, Bob=AWAY)
    assert len(ann.targets) == len(ann.planner.rules.graph.stations) - 2
    assert "Epping is Bob's Home" in ann.tap("Epping").problem
    assert ann.tap("Stockwell").written == "Stockwell (NT) [Home]"
    assert ann.press("Victoria").written == "Stockwell (VC) [Home]"


def test_stations_are_marked_free_or_with_their_price_and_a_tap_fills_in_the_lv_change(form):
    ann = form(setup={"wild": ["Upney"]}, Ann={"station": "Morden"}, Bob=AWAY)
    assert ann.targets["South Wimbledon"] == ann.targets["Tooting Broadway"] == ("free", "")
    assert (ann.targets["Tooting Bec"], ann.targets["Upney"]) == (("paid", "2 Black"), ("paid", "1 Red"))
    assert ann.tap("Tooting Bec").written == "[LV+2] Tooting Bec (NT)"
    assert "Ann paid 2 Black for [LV+2]." in ann.step.report
    assert ann.tap("Upney").written == "[Wild] Upney (DL)"
    assert ann.tap("Clapham South").problem.endswith("which costs 6 Black, more than you have.")
    assert ann.step.written == "[Wild] Upney (DL)"


def test_other_lines_and_routes_are_offered_and_keep_the_actions_that_still_fit(form):
    ann = form(Ann={"station": "Sloane Square"}, Bob=AWAY)
    ann.type("Gloucester Road (DL) [Blocking Oval]")
    assert ann.buttons["Line Velocity 2: District"].tone == "chosen"
    written = ann.press("Line Velocity 3: Circle to South Kensington, then Piccadilly").written
    assert written == "[LV+1] Gloucester Road (PD) via South Kensington [Blocking Oval]"


def test_a_tap_on_a_rival_arrives_on_their_line_so_that_a_shunt_is_on_offer(form):
    ann = form(Ann={"station": "Sloane Square"}, Bob={"station": "Gloucester Road", "line": "PD"})
    assert ann.tap("Gloucester Road").written == "[LV+1] Gloucester Road (PD) via South Kensington"
    assert ann.buttons["Shunting Bob to…"].cost == "2 Red · 20 min"
    ann.press("Shunting Bob to…")
    assert ann.tap("Oval").problem.startswith("At your LV a shunt goes 3 hops from Gloucester Road")
    assert ann.tap("Hyde Park Corner").written.endswith("[Shunting Bob to Hyde Park Corner (PD)]")
    assert "Looting…" in ann.buttons


def test_an_action_with_a_station_and_a_colour_asks_for_each_in_turn(form):
    ann = form(Ann={"station": "Morden"}, Bob=AWAY)
    ann.tap("Tooting Broadway")
    ann.press("Token on a station…")
    assert list(ann.targets) == ["South Wimbledon", "Colliers Wood", "Tooting Broadway"]
    ann.tap("Colliers Wood")
    assert ann.press("Blue Token on Colliers Wood").written.endswith("(NT) [Blue Token on Colliers Wood]")


def test_eating_lengthens_the_reach_and_undo_retraces_each_choice(form):
    ann = form(Ann={"station": "Morden", "luggage": ["Lukewarm Burger"]}, Bob=AWAY)
    ann.press("Eating Lukewarm Burger")
    assert ann.targets["Clapham South"] == ("free", "")
    ann.tap("Clapham Common")
    ann.press("Blocking…")
    ann.tap("Oval")
    trail = [ann.step.written]
    while ann.step.undo is not None:
        trail.append(ann.ask(ann.step.undo).written)
    assert trail == [
        "[Eating Lukewarm Burger] [LV+1] Clapham Common (NT) [Blocking Oval]",
        "[Eating Lukewarm Burger] [LV+1] Clapham Common (NT)",
        "[Eating Lukewarm Burger]",
        "",
    ]


def test_undo_brings_back_the_actions_that_a_stray_tap_dropped(form):
    ann = form(Ann={"station": "Morden"}, Bob=AWAY)
    ann.type("Colliers Wood [Blocking Oval]")
    assert ann.tap("South Wimbledon").written == "[LV-1] South Wimbledon (NT)"
    assert ann.ask(ann.step.undo).written == "Colliers Wood (NT) [Blocking Oval]"


def test_a_player_with_the_gold_is_shown_the_win_and_opens_the_goal_with_one_tap(form):
    ann = form(Ann={"station": "Warren Street", "tokens": {"Go": 3}}, Bob=AWAY)
    assert ann.targets["Mornington Crescent"] == ("win", "Wins")
    assert ann.tap("Mornington Crescent").written == "[Opening MC] Mornington Crescent (NT)"
    assert ann.step.verdict.tone == "win"
    assert "Mornington Crescent" not in form(Ann={"station": "Warren Street"}, Bob=AWAY).targets


def test_opening_the_goal_and_going_elsewhere_is_warned_of(form):
    ann = form(Ann={"station": "Morden", "tokens": {"Go": 3}}, Bob=AWAY)
    ann.press("Opening MC")
    assert ann.tap("Colliers Wood").verdict.text == "This opens Mornington Crescent to your rivals as well."


def test_pass_and_farkle_are_offered_only_where_they_are_legal(form):
    assert {"Pass", "Farkle"} <= set(form(Ann={"station": "Bank"}, Bob=AWAY).buttons)
    assert not {"Pass", "Farkle"} & set(form("anti-mc", Ann={"station": "Bank"}, Bob=AWAY).buttons)


def test_a_losing_move_and_an_unpayable_fare_are_plainly_marked(form):
    ann = form(
        "anti-mc",
        {"penalty_fares": 1},
        Ann={"station": "Warren Street", "tokens": POOR | {"Re": 3}},
        Bob=AWAY,
    )
    assert ann.targets["Mornington Crescent"] == ann.targets["Leicester Square"] == ("lose", "Loses")
    assert "you would be out, having moved to Mornington" in ann.tap("Mornington Crescent").verdict.text
    assert "unable to pay a fare of 5 tokens" in ann.tap("Leicester Square").verdict.text
    assert ann.tap("Euston").verdict.text == "This leaves you 2 tokens, and next turn's fare may be more."
    assert (ann.step.purse.lv, ann.step.purse.coins) == (1, (("Red", 2),))


def test_a_flag_is_collected_on_the_way_and_dropping_it_at_hq_is_the_first_button(form):
    bob = {"station": "Epping", "home": "South Wimbledon"}
    ann = form("flag", TEAMS, {"round": 4}, Ann={"station": "Morden", "home": "Bank"}, Bob=bob)
    ann.tap("Colliers Wood")
    assert ann.step.lead[0].label == "Collecting Flag (B)"
    ann = form("flag", TEAMS, Ann={"station": "Borough", "home": "Bank", "luggage": ["Flag (B)"]}, Bob=bob)
    ann.tap("Bank")
    first = ann.step.lead[0]
    assert (first.label, first.tone) == ("Flag (B) on Bank", "win")


def test_pouncing_is_offered_as_a_win_after_a_move_or_without_one(form):
    bob = AWAY | {"luggage": ["Ostrich Stick"]}
    ann = form("ostrich", Ann={"station": "Morden"}, Bob=bob, Ostrich={"station": "Colliers Wood"})
    assert ann.tap("Colliers Wood").prompt == "You can win: add the green action."
    assert ann.press("Pouncing Ostrich").verdict.tone == "win"
    ann = form("ostrich", Ann={"station": "Morden"}, Bob=bob, Ostrich={"station": "Morden"})
    assert ann.press("Pouncing Ostrich").written == "[Pouncing Ostrich] Farkle"


def test_the_ostrich_is_told_apart_and_may_run(form):
    bob = AWAY | {"luggage": ["Ostrich Stick"]}
    bird = form(
        "ostrich",
        None,
        {"to_play": "Ostrich"},
        Ann={"station": "Bank"},
        Bob=bob,
        Ostrich={"station": "Morden"},
    )
    assert advice.aim(bird.planner.rules, bird.planner.state).startswith("You are steering the Ostrich")
    bird.press("Run Run Run")
    assert bird.targets["Tooting Bec"] == ("free", "")


def test_a_typed_order_whose_actions_need_its_lv_change_is_shown_as_written(form):
    bob, bird = AWAY | {"luggage": ["Ostrich Stick"]}, {"station": "Morden", "lv": 10}
    ostrich = form("ostrich", None, {"to_play": "Ostrich"}, Ann={"station": "Bank"}, Bob=bob, Ostrich=bird)
    assert ostrich.type("[LV-1] [Run Run Run] Oval").complete


def test_a_czech_player_chooses_a_piece_and_sees_its_moves_takings_and_promotions(form):
    ann = {"pieces": {"C": "Epping", "D": "Morden", "DT": "Holborn"}}
    ann = form("czech", Ann=ann, Bob={"pieces": {"C": "Amersham", "B": "Colliers Wood"}})
    assert set(ann.targets) == {"Epping", "Morden", "Holborn"}
    assert "Chorleywood" in ann.step.controlled
    ann.tap("Morden")
    assert ann.targets == {"South Wimbledon": ("free", ""), "Colliers Wood": ("take", "Take")}
    assert ann.tap("Colliers Wood").written == "(D) Colliers Wood (NT) [Taking Busker]"
    ann.tap("Holborn")
    ann.tap("Tottenham Court Road")
    assert ann.press("Promoting to Driver").written == "(DT) Tottenham Court Road (CN) [Promoting to Driver]"


def test_a_check_is_announced_and_only_its_answers_are_offered(form):
    ann = {"pieces": {"C": "Morden", "D": "Upminster", "I": "Brixton"}, "tokens": POOR}
    ann = form("czech", Ann=ann, Bob={"pieces": {"C": "Amersham", "D": "Bank"}})
    assert advice.alerts(ann.planner.rules, ann.planner.state, []) == [
        "You are in check from Bob's Driver at Bank."
    ]
    assert set(ann.targets) == {"Brixton"}
    assert "Pass" not in ann.buttons


def test_a_misspelt_station_keeps_the_text_and_offers_the_whole_order_mended(form):
    ann = form(Ann={"station": "Morden"}, Bob=AWAY)
    step = ann.type("lv+1 toting brodway [blocking oval]")
    assert (step.written, step.complete) == ("lv+1 toting brodway [blocking oval]", False)
    assert "Did you mean Tooting Broadway?" in step.problem
    assert ann.ask(step.lead[0].ask).written == "[LV+1] Tooting Broadway (NT) [Blocking Oval]"
    assert [button.label for button in ann.type("Tooting Bec").lead] == ["[LV+2] Tooting Bec (NT)"]


@pytest.mark.parametrize("slug", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
def test_any_run_of_taps_and_presses_is_answered_and_ends_in_an_order_that_the_engine_accepts(position, slug):
    luck = random.Random(slug)
    rules, state = position(slug, TEAMS if slug == "flag" else None, Ann={}, Bob={})
    for _ in range(7):
        form, presses = Form(rules, state), 0
        while presses < 5 or not form.step.complete:
            presses += 1
            asks = [button.ask for button in form.buttons.values()] + [form.step.undo or Ask()]
            taps = [replace(form.step.ask, at=station) for station in form.targets]
            ask = luck.choice(taps if taps and luck.random() < 0.4 else asks)
            assert form.ask(ask).problem == "", ask
        assert rules.read(state, state.me.name, form.step.written) == form.step.written
        state = rules.resolve(state, {state.me.name: form.step.written}, Chance("seed")).state
        if state.outcome:
            break
