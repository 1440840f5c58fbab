"""An order is read as it was meant, or refused, whatever is written around it."""

import pytest

from games.engine.chance import Chance
from games.engine.errors import OrderError
from games.engine.registry import open_table
from network.graph import bundled, from_data, to_data

PLACED = {"station": "Oxford Circus", "line": "CN", "lv": 2}


def cottaging(me="Ann", other="Bob", version=None):
    rules = open_table("cottaging", [me, other, "Cy", "Di", "Ed", "Flo"], {}, version)
    return rules, rules.set_up({}, Chance("")).state, me


def mornington(me="Ann", other="Bob", version=None, slug="mornington", graph=None):
    rules = open_table(slug, [me, other], {}, version, graph)
    setup = {"players": {me: PLACED, other: {"station": "Epping"}}}
    return rules, rules.set_up(setup, Chance("")).state, me


def read(table, text):
    rules, state, actor = table
    return rules.read(state, actor, text)


def refusal(table, text):
    with pytest.raises(OrderError) as caught:
        read(table, text)
    return caught.value.message


def played(table, text):
    rules, state, actor = table
    return rules.resolve(state, {actor: text}, Chance("")).rulings[0]


WRAPPINGS = [
    "{} please",
    "Please, {}",
    "I'll play {}",
    "I’d like to play {}, thanks!",
    "Turn 1: {}",
    "My order for round 1 is {}",
    "Ann, turn 1: {}",
    "Ann's order: {}",
    "Ann - {}",
    "{} (turn 1)",
    "{} this turn :)",
    "{}. Cheers, Ann",
    "{} -- ann",
    "{} Ann",
    "{}, please?",
    "{} please mate",
    "Hi all {} Thanks Dave",
    "Hi Bob, {}",
    "Dear Pat,\r\n\r\n{}\r\n\r\nBest wishes,\r\nJo Smith\r\n\r\nSent from my iPhone",
]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_chat_around_an_order_is_left_out(wrapping):
    assert read(cottaging(), wrapping.format("Buns + cuffs")) == "Buns + Handcuffs"
    assert read(mornington(), wrapping.format("Holborn")) == "Holborn (CN)"
    assert read(mornington(), wrapping.format("Holborn [Block Oval]")) == "Holborn (CN) [Blocking Oval]"


@pytest.mark.parametrize(
    ("text", "play"),
    [
        ("Buns + none", "Buns"),
        ("Just Buns, nothing else", "Buns"),
        ("Buns w/o extras", "Buns"),
        ("Buns w/ cuffs", "Buns + Handcuffs"),
        ("Buns this turn, with cuffs", "Buns + Handcuffs"),
        ("Option: Buns, Extra: Handcuffs", "Buns + Handcuffs"),
    ],
)
def test_an_extra_is_added_or_declined_in_ordinary_words(text, play):
    assert read(cottaging(), text) == play


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("to Holborn", "Holborn (CN)"),
        ("I'll pass, thanks", "Pass"),
        ("Holborn please w/ [Blocking Oval]", "Holborn (CN) [Blocking Oval]"),
        ("[LV+1] then to Chancery Lane", "[LV+1] Chancery Lane (CN)"),
        ("Take me to Euston on the Victoria line", "Euston (VC)"),
        ("Euston Victoria line", "Euston (VC)"),
    ],
)
def test_a_move_is_given_in_ordinary_words(text, order):
    assert read(mornington(), text) == order


@pytest.mark.parametrize(
    ("wrapping", "why"),
    [
        ("{a}. Next turn: {b}", "another turn"),
        ("{a} (second choice: {b})", "offers a choice"),
        ("{a} or {b} please", "offers a choice"),
        ("If Bob is out: {a}", "sets a condition"),
        ("Don’t play: {a}", "what not to play"),
        ("Hi, not {a}", "what not to play"),
        ("{a}. Thanks, cancel", "what not to play"),
        ("Turn 2: {a}", "labelled turn 2, but this is turn 1"),
        ("{a} for round 3", "labelled round 3, but this is round 1"),
        ("Turn 1, Bob: {a}", 'headed "Bob"'),
        ("{a}. Cheers, Bob", 'signed "Bob"'),
        ("{a}. Cheers, {b}", ""),
        ("Hi {b}, {a}", ""),
        ("{a}. Thanks, {slip}", ""),
        ("{slip}: {a}", ""),
        ("{slip} please", ""),
    ],
)
def test_what_could_change_the_meaning_is_never_left_out(wrapping, why):
    assert why in refusal(cottaging(), wrapping.format(a="Buns", b="Tongue", slip="Tounge"))
    assert why in refusal(mornington(), wrapping.format(a="Marble Arch", b="Holborn", slip="Holbron"))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Euston / Victoria", "names both Euston and Victoria"),
        ("Holborn (CN) via Tottenham Court Road (PD)", "two lines"),
        ("to Holbron please", 'no station "Holbron". Did you mean Holborn?'),
    ],
)
def test_a_second_station_or_line_is_not_dropped(text, why):
    assert why in refusal(mornington(), text)


def test_a_czech_action_names_one_kind_of_piece():
    rules = open_table("czech", ["Ann", "Bob"], {})
    state = rules.set_up({}, Chance("")).state
    for words in ("Tourist", "the Tourist", "Bob’s Tourist", "Tourist (IT)", "IT"):
        assert str(rules.parse(state, f"Ann (I) : to Oval [Taking {words}]")) == "(I) Oval [Taking Tourist]"
    with pytest.raises(OrderError, match="offers a choice"):
        rules.parse(state, "(IT) Oval [Promoting to Driver or Busker]")


def test_an_extra_cannot_be_both_played_and_declined():
    assert "both" in refusal(cottaging(), "Buns, no extra + Handcuffs")


def test_an_amendment_keeps_the_half_that_is_not_in_doubt():
    assert played(cottaging(), "Hi, Tounge + cuffs please").played.endswith("+ Handcuffs")
    rules, state, _ = cottaging()
    for text, options in [("Buns but not cuffs", 1), ("not Buns", 4)]:
        plays = {rules.resolve(state, {"Ann": text}, Chance(str(n))).rulings[0].played for n in range(40)}
        assert len({play.split()[0] for play in plays}) == options


def test_an_order_sent_ahead_may_be_labelled_with_its_own_turn():
    rules, state, _ = cottaging()
    assert rules.review(state, "Ann", ["Turn 1: Buns", "Turn 2: Tongue"]) == ["Buns", "Tongue"]


@pytest.mark.parametrize("slug", ["mornington", "ostrich"])
def test_a_turn_is_labelled_as_the_reports_number_it(slug):
    rules = open_table(slug, ["Ann", "Bob"], {})
    state = rules.set_up({}, Chance("")).state
    for number in range(1, 9):
        (actor,) = rules.to_play(state)
        order = rules.legal(state, actor)[0]
        assert rules.read(state, actor, f"Turn {number}: {order}") == order
        state = rules.resolve(state, {actor: order}, Chance("")).state


def test_a_pseudonym_may_be_a_station_a_play_or_a_courtesy():
    for text in ("Bank: Holborn", "Holborn. Cheers, Bank"):
        assert read(mornington("Bank"), text) == "Holborn (CN)"
    assert refusal(mornington("Bank"), "Holborn, Bank")
    assert read(mornington("Holborn"), "Holborn please") == "Holborn (CN)"
    assert read(cottaging("Cuffs"), "Cuffs: Buns") == read(cottaging("Cuffs"), "Buns. Ta, Cuffs") == "Buns"
    assert "headed" in refusal(cottaging(other="Cuffs"), "Cuffs: Buns")
    assert read(cottaging("Cheers"), "Cheers: Buns. Cheers, Cheers") == "Buns"
    assert "headed" in refusal(cottaging(other="Cheers"), "Cheers: Buns")


def test_a_station_may_be_named_like_chat():
    data = to_data(bundled())
    for station in data["stations"]:
        alias = {"Holborn": "To Kwa Wan", "Marble Arch": "Cheers"}.get(station["name"])
        station["aliases"] = [alias] if alias else []
    table = mornington(graph=from_data(data))
    assert read(table, "Hi, to To Kwa Wan please") == "Holborn (CN)"
    assert read(table, "Cheers please") == "Marble Arch (CN)"
    assert refusal(table, "Holborn. Cheers")


@pytest.mark.parametrize(("name", "typed"), [("O'Hara", "o’hara"), ("Işık", "IŞIK"), ("Νίκος", "ΝΙΚΟΣ")])
def test_a_name_is_the_same_in_any_case_and_with_any_apostrophe(name, typed):
    assert read(cottaging(name), f"{typed}: Buns") == "Buns"


@pytest.mark.parametrize("version", [1, 2])
def test_of_two_names_that_differ_by_an_apostrophe_the_exact_one_is_meant(version):
    table = mornington("O’Hara", "O'Hara", version)
    assert read(table, "o’hara: Pass") == "Pass"
    assert "headed" in refusal(table, "O'Hara: Pass")


@pytest.mark.parametrize(
    ("table", "text", "filed"),
    [
        (mornington, "holborn", "holborn"),
        (mornington, "Holborn please", "Holborn"),
        (cottaging, "buns, hc", "buns, hc"),
        (cottaging, "Buns w/ cuffs", "Buns + Handcuffs"),
    ],
)
def test_version_1_files_the_plain_form_of_what_it_would_misread(table, text, filed):
    rules, state, actor = old = table(version=1)
    assert rules.for_filing(state, actor, text) == (filed, None)
    assert played(old, filed).ruling == "accepted"


@pytest.mark.parametrize(
    ("table", "text"),
    [(mornington, "Marble Arch. Next turn: Holborn"), (cottaging, "Buns, no extra + cuffs")],
)
def test_version_1_refuses_what_it_would_have_cut_short_and_amends_it_if_insisted_on(table, text):
    rules, state, actor = old = table(version=1)
    filed, error = rules.for_filing(state, actor, text)
    assert error.message == refusal(table(), text)
    assert (played(old, text).ruling, played(old, filed).ruling) == ("accepted", "amended")
