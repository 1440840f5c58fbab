import tomllib
from collections import Counter
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest

from games.catalogue.cottaging.rules import EXTRAS, OPTIONS, PLAYS, Hand, Play, score
from games.catalogue.cottaging.rules.events import Encounter, Fine, Standoff
from games.engine.chance import Chance
from games.engine.errors import Ambiguous, Illegal, OrderError, SetupError, Unreadable
from games.engine.registry import open_table
from tests.support.records import CAST, play_out

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text())["case"]
CHANCE = Chance("rules")
TO_A_TRAP = (
    ["Buns + Handcuffs", "Buns + Warrant Card", "Buns"] + ["Tongue"] * 3 + ["Fingers"] * 3 + ["Danglies"]
)


def start(size=6):
    rules = open_table("cottaging", CAST[:size], {})
    return rules, rules.set_up({}, CHANCE).state


def after(plays, size=6, barred=False):
    """Ann makes these plays. The others hold Danglies back, unless her last turn is to be a Standoff."""
    rules, state = start(size)
    for turn, play in enumerate(plays, 1):
        orders = {
            player: min(rules.legal(state, player), key=lambda order: "Danglies" in order)
            for player in CAST[:size]
        }
        if barred and turn == len(plays):
            orders[state.opponent("Ann")] = "Danglies"
        step = rules.resolve(state, orders | {"Ann": play}, CHANCE)
        assert step.rulings[0].ruling == "accepted"
        state = step.state
    assert state.hand("Ann").barred == barred
    return rules, state


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule_case(case):
    rules, state = after(case.get("before", []), case.get("players", 6), case.get("barred", False))
    order = case.get("order")
    rulings = [rules.resolve(state, {"Ann": order}, Chance(str(seed))).rulings[0] for seed in range(30)]
    assert {ruling.played for ruling in rulings} == set(case["played"])
    assert {ruling.fines for ruling in rulings} == {case.get("fines", 0)}
    assert rulings[0].ruling == ("nmr" if order is None else "amended" if "rule" in case else "accepted")
    if "rule" in case:
        assert rulings[0].reason.endswith(f"({case['rule']})")


def test_the_table_gives_the_score_of_the_rows_player():
    table = [[score(Play(row), Play(column)) for column in OPTIONS] for row in OPTIONS]
    assert OPTIONS == ("Fingers", "Tongue", "Danglies", "Buns")
    assert table == [[0, -1, 3, 1], [0, 3, 5, -5], [5, 8, -20, 10], [0, -2, 5, 0]]


@pytest.mark.parametrize(
    ("play", "reply", "scores"),
    [
        ("Fingers + Warrant Card", "Danglies", (3, 0)),
        ("Fingers + Warrant Card", "Danglies + Warrant Card", (0, 0)),
        ("Fingers + Warrant Card", "Danglies + Handcuffs", (9, 0)),
        ("Fingers + Handcuffs", "Danglies", (6, 15)),
        ("Fingers + Handcuffs", "Danglies + Handcuffs", (9, 15)),
        ("Tongue + Handcuffs", "Buns", (-10, -6)),
        ("Danglies + Warrant Card", "Danglies + Handcuffs", (-60, 0)),
    ],
)
def test_extras_multiply_the_table_score(play, reply, scores):
    assert (score(PLAYS[play], PLAYS[reply]), score(PLAYS[reply], PLAYS[play])) == scores


@pytest.mark.parametrize(("size", "count"), [(6, 4_800), (8, 105_840), (10, 2_177_280), (12, 40_656_000)])
def test_the_number_of_legal_sequences_is_known(size, count):
    @cache
    def sequences(hand):
        return sum(sequences(hand.after(play)) for play in hand.legal_plays) if hand.turns_left else 1

    assert sequences(Hand(size - 1)) == count


@pytest.mark.parametrize("size", [6, 8, 10, 12, 14, 16])
def test_every_reachable_hand_has_a_play_and_only_big_games_have_traps(size):
    hands, traps = {Hand(size - 1)}, 0
    for _ in range(size - 1):
        assert all(hand.legal_plays for hand in hands)
        traps += sum(hand.trapped for hand in hands)
        hands = {
            hand.after(play, standoff)
            for hand in hands
            for play in hand.legal_plays
            for standoff in {False, play.option == "Danglies"}
        }
    assert all(not hand.extras for hand in hands)
    assert bool(traps) == (size >= 10)


def test_after_a_trap_rule_4_neither_binds_nor_is_fined_again():
    plays = [*TO_A_TRAP[:-1], "Buns", "Danglies"]
    rules, state = after(plays, size=14, barred=True)
    trapped = rules.resolve(state, {"Ann": "Buns"}, CHANCE)
    assert Fine("Ann", 20, "trap", "rule 3") in trapped.events
    assert rules.legal(trapped.state, "Ann") == list(OPTIONS)
    ruling = rules.resolve(trapped.state, {"Ann": "Buns"}, CHANCE).rulings[0]
    assert (ruling.ruling, ruling.fines) == ("accepted", 0)


def test_an_excuse_waives_the_nmr_but_not_the_trap():
    rules, state = after(TO_A_TRAP, size=12, barred=True)
    assert "Trapped, and to be fined 20: Ann" in rules.document(state)
    assert rules.resolve(state, {}, CHANCE, excused={"Ann"}).rulings[0].fines == 20


def test_a_standoff_happens_whatever_the_extras_and_bars_for_one_turn():
    rules, state = start()
    pair = state.pairings[0][0]
    step = rules.resolve(
        state, dict(zip(pair, ["Danglies + Warrant Card", "Danglies + Handcuffs"], strict=True)), CHANCE
    )
    assert step.events[1] == Standoff(pair)
    assert [side.arithmetic for side in step.events[0].sides] == [
        "-20 × 3 = -60 (opponent's Handcuffs)",
        "-20 × 0 = 0 (opponent's Warrant Card)",
    ]
    later = rules.resolve(step.state, dict.fromkeys(pair, "Buns"), CHANCE).state
    for player in pair:
        assert "Danglies" not in rules.legal(step.state, player)
        assert "Danglies" in rules.legal(later, player)


@pytest.mark.parametrize("extra", EXTRAS)
def test_fines_are_never_multiplied_or_cancelled(extra):
    rules, state = start()
    step = rules.resolve(state, {state.opponent("Ann"): f"Danglies + {extra}"}, CHANCE)
    assert step.state.sheets["Ann"].score == step.rulings[0].points - 10


def test_equal_scores_share_the_win_until_a_refund_parts_them():
    rules, state = after(["Buns", "Buns", "Tongue", "Fingers + Handcuffs"])
    position = rules.position(rules.resolve(state, {}, CHANCE).state)
    for player, sheet in position["players"].items():
        sheet["score"] = 7 if player in ("Bob", "Ed") else 0
    state = rules.restore(position)
    assert rules.outcome(state).winners == ("Bob", "Ed")
    assert rules.outcome(rules.refund(state, "Cy", 10).state).winners == ("Cy",)
    with pytest.raises(SetupError, match="no fine of 40"):
        rules.refund(state, "Cy", 40)


def test_an_nmr_is_drawn_evenly():
    rules, state = start()
    draws = Counter(
        ruling.played for seed in range(400) for ruling in rules.resolve(state, {}, Chance(str(seed))).rulings
    )
    assert set(draws) == set(PLAYS)
    assert all(150 < count < 250 for count in draws.values())


@pytest.mark.parametrize(("size", "seed"), list(product([6, 8, 10, 12, 14, 16], "abc")))
def test_in_any_game_all_meet_once_and_keep_rules_4_to_6(size, seed):
    turns = play_out(start(size)[0], seed)
    events = [event for turn in turns for event in turn.step.events]
    met = [
        tuple(sorted(side.player for side in event.sides)) for event in events if isinstance(event, Encounter)
    ]
    assert sorted(met) == sorted(combinations(sorted(CAST[:size]), 2))
    for player, sheet in turns[-1].step.state.sheets.items():
        rulings = [ruling for turn in turns for ruling in turn.step.rulings if ruling.actor == player]
        fines = [event for event in events if isinstance(event, Fine) and event.player == player]
        counts = [sum(play.option == option for play in sheet.plays) for option in OPTIONS]
        assert sorted(play.extra for play in sheet.plays if play.extra) == sorted(EXTRAS)
        assert sum(fine.cause == "trap" for fine in fines) == (max(counts) - min(counts) > 1)
        assert sheet.score == sum(ruling.points for ruling in rulings) - sum(fine.amount for fine in fines)


@pytest.mark.parametrize(
    ("text", "play"),
    [
        ("  BUNS\r\n", "Buns"),
        ("buns.", "Buns"),
        ("Buns, no extra", "Buns"),
        ("ann: Buns", "Buns"),
        ("\ufeffＢｕｎｓ", "Buns"),
        ("tongue+handcuffs", "Tongue + Handcuffs"),
        ("Tongue hand-cuffs", "Tongue + Handcuffs"),
        ("Handcuffs & Tongue", "Tongue + Handcuffs"),
        ("I play Tongue with my cuffs", "Tongue + Handcuffs"),
        ("Fingers (warrant\u00a0 card)", "Fingers + Warrant Card"),
        ("fingers, WC", "Fingers + Warrant Card"),
    ],
)
def test_an_order_is_read_however_it_is_typed(text, play):
    rules, state = start()
    assert rules.read(state, "Ann", text) == play


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("Bunz", Unreadable, '"bunz" is not an option'),
        ("not Buns + Handcuffs", Ambiguous, "what not to play"),
        ("Buns, no Handcuffs", Ambiguous, "what not to play"),
        ("Bob: Buns", Unreadable, 'headed "Bob"'),
        ("Buns or Tongue", Ambiguous, "offers a choice"),
        ("Buns, Tongue", Ambiguous, "Buns and Tongue"),
        ("Buns + WC + HC", Illegal, "together"),
        ("Buns" + " " * 1000, Unreadable, "1,000 characters"),
    ],
)
def test_a_doubtful_order_is_never_guessed(text, kind, words):
    rules, state = start()
    with pytest.raises(kind, match=words):
        rules.read(state, "Ann", text)


@pytest.mark.parametrize(
    ("plan", "readings"),
    [
        (["buns", "buns", "buns"], ["Buns", "Buns", "rule 4"]),
        (["Danglies", "Danglies", None], ["Danglies", "Danglies", None]),
        (["Buns + HC", None, "Tongue + HC"], ["Buns + Handcuffs", None, "rule 6"]),
        ([None, None, "Buns", "Tongue", "Fingers"], [None, None, "Buns", "Tongue", "Fingers"]),
        ([None, "Buns", "Tongue", "Fingers", "Danglies"], [None, "Buns", "Tongue", "Fingers", "rule 6"]),
        (["Elbows + HC", "Buns + HC"], ["rule 2", "rule 6"]),
        ([None] * 5 + ["Buns"], [None] * 5 + ["rule 1"]),
    ],
)
def test_advance_orders_are_read_as_if_the_earlier_ones_were_played(plan, readings):
    rules, state = start()
    found = rules.review(state, "Ann", plan)
    assert [reading.rule if isinstance(reading, OrderError) else reading for reading in found] == readings
    assert rules.turns_ahead(state) == 4


def test_a_standoff_makes_an_advance_order_illegal_in_the_next_turn_only():
    rules, state = after(["Danglies"], barred=True)
    assert rules.review(state, "Ann", ["Danglies"])[0].rule == "rule 3"
    assert rules.review(state, "Ann", [None, "Danglies"]) == [None, "Danglies"]


def test_a_hand_says_how_often_each_option_can_still_be_played():
    assert after(["Buns"])[1].hand("Ann").left_to_play == dict.fromkeys(OPTIONS, (1, 2)) | {"Buns": (0, 1)}
    assert after(["Buns"] * 2)[1].hand("Ann").left_to_play == dict.fromkeys(OPTIONS, (1, 1)) | {
        "Buns": (0, 0)
    }


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda position: position["pairings"].pop(), "for 5 turns, not 4"),
        (lambda position: position["pairings"][2].pop(), "turn 3 leave out"),
        (lambda position: position["pairings"][0].append(["Ann", "Bob"]), "names Ann twice"),
        (lambda position: position["pairings"][0].insert(0, ["Zed", "Bob"]), "Zed.*not playing"),
        (lambda position: position["pairings"][0][0].append("Cy"), "length 2"),
        (lambda position: position.update(pairings=position["pairings"][:1] * 5), "second time in turn 2"),
        (lambda position: position["players"].update(Zed={}), "Zed.*not playing"),
        (lambda position: position["players"]["Ann"]["plays"].pop(), "same number of plays"),
        (lambda position: position["players"]["Ann"].update(plays=["Buns"] * 3), "Buns in turn 3"),
        (lambda position: position.update(pairing=[]), "unknown field `pairing`"),
    ],
)
def test_an_impossible_setup_is_refused_with_its_cause(spoil, words):
    rules, state = after(["Buns", "Tongue", "Fingers"])
    position = rules.position(state)
    spoil(position)
    with pytest.raises(SetupError, match=words):
        rules.restore(position)
