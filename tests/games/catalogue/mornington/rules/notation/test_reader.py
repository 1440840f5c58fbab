"""Orders as people really write them."""

import random

import pytest

from games.catalogue.mornington.rules.actions import SHUNTING
from games.engine.chance import Chance
from games.engine.errors import OrderError, Unreadable
from games.engine.protocol import ORDER_LIMIT
from games.engine.registry import open_table

STANDARD = "[LV+1] Victoria (VC) via Green Park [Blocking Pimlico]"


@pytest.mark.parametrize(
    "text",
    [
        STANDARD,
        STANDARD.upper(),
        f"Ann : {STANDARD}.",
        f"\ufeffann:{STANDARD}\r\n",
        "[LV+1]\r\nVictoria\t(VC)\nvia Green Park\n[Blocking Pimlico]",
        "[lv + 1]victoria(vc)via greenpark[blockingpimlico]",
        "[LV+1]\u00a0Victoria (Victoria line), via Green Pk; [Blocking: Pimlico]",
        "［LV＋1］ Victoria VC via Green Park {Block Pimlico}",
        "LV+1 Victoria via Green Park (VC) [Blocking Pimlico]",
        "[Blocking Pimlico] Victoria (VC) (LV+1)",
        "[LV+1] Victoria via: Green Park [Blocking Pimlico]",
    ],
)
def test_case_spacing_and_punctuation_do_not_matter(start, text):
    game, state = start(Ann={"station": "Westminster"}, Bob={})
    assert game.read(state, "Ann", text) == STANDARD


@pytest.mark.parametrize("dash", "-−–—")
def test_any_dash_is_a_minus(start, dash):
    game, state = start(Ann={"station": "Oval"}, Bob={})
    assert game.read(state, "Ann", f"[LV{dash}1] Stockwell") == "[LV-1] Stockwell (NT)"


@pytest.mark.parametrize(
    ("text", "station", "line", "via"),
    [
        ("Edgware Road (Circle)", "Edgware Road (Circle)", "", ()),
        ("Edgware Road (DL)", "Edgware Road (Circle)", "DL", ()),
        ("Edgware Road (Circle) (HC)", "Edgware Road (Circle)", "HC", ()),
        ("Kensington (Olympia)", "Kensington (Olympia)", "", ()),
        ("Hendon Central", "Hendon Central", "", ()),
        ("Walthamstow Central (Victoria)", "Walthamstow Central", "VC", ()),
        ("Bank (Waterloo & City)", "Bank", "WC", ()),
        ("Oval via Elephant and Castle and Bank", "Oval", "", ("Elephant & Castle", "Bank")),
        ("Oval via Bank via Angel", "Oval", "", ("Bank", "Angel")),
        ("Oval via Heathrow Terminals 1, 2, 3, Bank", "Oval", "", ("Heathrow Terminals 1, 2, 3", "Bank")),
    ],
)
def test_a_name_may_hold_brackets_commas_and_the_name_of_a_line(start, text, station, line, via):
    game, state = start(Ann={"station": "Angel"}, Bob={})
    order = game.parse(state, text)
    assert (order.to, order.line, order.via) == (station, line, via)


def test_every_station_reads_back_on_each_of_its_lines_and_in_each_blank(start):
    game, state = start(Ann={"station": "Angel"}, Bob={})
    for station in game.graph.stations:
        for line in ("", *game.graph.lines_at(station)):
            stop = f"{station} ({line})" if line else station
            text = f"{stop} via {station}, {station} [Shunting Bob to {stop}] [Red Token on {station}]"
            assert str(game.parse(state, text)) == text


@pytest.mark.parametrize(
    "name", ["Back to Front", "J. R. [Bob]", "a:b", "Zoë!", "李", "Oval", ":-)", "(I)", "{x}"]
)
def test_any_players_name_reads_back(name):
    game = open_table("mornington", [name, "Bob"], {})
    state = game.set_up({"players": {name: {"station": "Angel"}}}, Chance("")).state
    act = SHUNTING(name, "Bank", "")
    assert game.parse(state, f"Oval {act}").after == (act,)
    assert game.read(state, name, f"{name} : Pass") == "Pass"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "needs a Move"),
        ("Bob: Pass", 'headed "Bob"'),
        ("Oval [Blocking Bank", "one ["),
        ("Oval [Blokcing Bank]", "Try [Blocking station]"),
        ("Oval [Juggling]", "has no action"),
        ("[LV 3] Oval", "a sign and a number"),
        ("[LV+0] Oval", "a sign and a number"),
        ("Oval (XY)", "Oval is on NT"),
        ("Oval via", "needs a station"),
        ("Oval via Bnak", "Did you mean Bank"),
        ("Oval [Purple Token on Bank]", "There is no token"),
        ("Oval [Looting Everything]", "written like Red Token"),
        ("[Opening Bank] Oval", "Only Mornington Crescent"),
        ("Oval" + "[Wild]" * 21, "20 actions at most"),
        ("Oval via " + "a," * 200, "more stations than any way passes"),
        ("Oval".ljust(ORDER_LIMIT + 1), "1,000 characters"),
    ],
)
def test_what_cannot_be_read_is_explained(start, text, says):
    game, state = start(Ann={"station": "Angel"}, Bob={})
    with pytest.raises(Unreadable) as refusal:
        game.parse(state, text)
    assert says in refusal.value.message


SCRAPS = (
    *"[]():,+-&{}\x00\ud800\n٣²ß",
    *(
        "[LV+",
        "[LV-1]",
        "9" * 30,
        " via ",
        " to ",
        " on ",
        " for ",
        "(NT)",
        "(C)",
        "(I)",
        "(BT)",
        "Ann",
        "Bob",
    ),
    *("Oval", "Bank", "MC", "Edgware Road", "Pass", "Farkle", "[Home]", "[Wild]", "[Straddle]", "[Taking"),
    *(
        "[Shunting ",
        "[Giving ",
        "[Looting ",
        "[Pecking ",
        "[Collecting ",
        "Flag",
        "(R)",
        "Stick",
        "Red Token",
    ),
    *("[Walking to ", "[Promoting to ", "[Eating ", "Ostrich", "Stack", "[Pouncing]", "[Charge Tunnel]", " "),
)


@pytest.mark.parametrize("slug", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
@pytest.mark.parametrize("placed", [True, False])
def test_any_text_gives_an_order_or_a_typed_error(start, slug, placed):
    entry = {"station": "Old Street"} if placed and slug != "czech" else {}
    game, state = start(slug, Ann=entry, Bob={})
    dice, kinds = random.Random(slug), set()
    forms = [form for action in game.known_actions for form in action.forms]
    for _ in range(400):
        scraps = [dice.choice(SCRAPS) for _ in range(dice.choice((1, 2, 3, 5, 9, 200)))]
        filled = dice.choice(forms).format_map(Scraps(dice))
        for text in ("".join(scraps), f"{scraps[0]} Farkle [{filled}]", f"[{filled}] Bank"):
            try:
                standard = game.read(state, "Ann", text[:ORDER_LIMIT])
            except OrderError as error:
                kinds.add(error.kind)
            else:
                assert game.read(state, "Ann", standard) == standard
    assert kinds >= {"unreadable", "illegal"}


class Scraps(dict):
    def __init__(self, dice):
        self.dice = dice

    def __missing__(self, blank):
        return self.dice.choice(SCRAPS)
