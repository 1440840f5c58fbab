import json
import re
from pathlib import Path

from django.contrib.staticfiles import finders

from games.catalogue.mornington.board.scene import MEANINGS, Entry, scene, symbols_of

TEAMS = {"teams": {"Red": ["Ann"], "Blue": ["Bob"]}}


def drawn(picture):
    return {(mark.shape, mark.station, mark.colour, mark.symbol) for mark in picture.marks}


def test_pieces_homes_blocks_stacks_and_wild_stations_are_drawn_and_told_in_words(position):
    setup = {"wild": ["Upney"], "blocks": {"Oval": "Bob"}, "stacks": {"Angel": ["Re", "Go"]}}
    picture = scene(
        *position(setup=setup, Ann={"station": "Bank", "home": "Epping"}, Bob={"station": "Kilburn"})
    )
    assert drawn(picture) == {
        ("player", "Bank", "red", "A"),
        ("home", "Epping", "red", "A"),
        ("player", "Kilburn", "blue", "B"),
        ("home", "Kilburn", "blue", "B"),
        ("wild", "Upney", "plain", "W"),
        ("block", "Oval", "blue", ""),
        ("stack", "Angel", "plain", "2"),
        ("goal", "Mornington Crescent", "plain", ""),
    }
    assert len(picture.text) == len(picture.marks)
    assert "A Token Stack (from the top: Gold, Red) is at Angel." in picture.text
    assert [entry.shape for entry in picture.legend][1:] == [
        "player",
        "home",
        "block",
        "stack",
        "wild",
        "goal",
    ]
    assert json.loads(picture.drawing)["focus"] == ["Bank", "Kilburn"]


def test_a_turn_shows_its_ride_and_its_shunt(position):
    rules, state = position(Ann={"station": "Victoria"}, Bob={"station": "Vauxhall", "line": "VC"})
    played = rules.apply(state, rules.parse(state, "Vauxhall [Shunting Bob to Brixton]"))
    picture = scene(rules, played.state, played.events)
    assert [(trail.kind, trail.path, trail.colour) for trail in picture.trails] == [
        ("ride", ("Victoria", "Pimlico", "Vauxhall"), "red"),
        ("shunt", ("Vauxhall", "Stockwell", "Brixton"), "blue"),
    ]
    assert picture.focus == ("Victoria", "Pimlico", "Vauxhall", "Stockwell", "Brixton")


def test_a_check_is_drawn_along_its_line_and_a_charge_tunnel_straight(position):
    ann = {"pieces": {"C": "Knightsbridge"}}
    bob = {"pieces": {"C": "Epping", "I": "Angel", "D": "Green Park"}}
    picture = scene(*position("czech", Ann=ann, Bob=bob))
    assert {(trail.kind, trail.path, trail.lines) for trail in picture.trails} == {
        ("check", ("Angel", "Knightsbridge"), ()),
        ("check", ("Green Park", "Hyde Park Corner", "Knightsbridge"), ("PD", "PD")),
    }
    assert {(mark.shape, mark.badge) for mark in picture.marks if mark.owner == "Bob"} == {
        ("commuter", "B"),
        ("inspector", "B"),
        ("driver", "B"),
    }


def test_a_flag_is_drawn_where_it_rests_or_on_its_carrier(position):
    ann = {"station": "Oval", "home": "Angel", "luggage": ["Flag (B)"]}
    picture = scene(*position("flag", TEAMS, Ann=ann, Bob={"station": "Bank"}))
    assert {("flag", "Angel", "red", "R"), ("hq", "Angel", "red", "R"), ("hq", "Bank", "blue", "B")} < drawn(
        picture
    )
    assert "Ann (Northern, Line Velocity 2) is at Oval, carrying the Blue Flag." in picture.text


def test_the_ostrich_and_the_stick_are_drawn_but_a_player_named_ostrich_is_no_bird(position):
    bob = {"station": "Oval", "luggage": ["Ostrich Stick"]}
    rules, state = position("ostrich", Ann={"station": "Bank"}, Bob=bob, Ostrich={"station": "Upney"})
    picture = scene(rules, state)
    assert ("ostrich", "Upney", "plain", "") in drawn(picture)
    assert [mark.owner for mark in picture.marks if mark.carries] == ["Bob"]
    rules, state = position(Ann={"station": "Bank"}, Bob={"station": "Oval"})
    joined = rules.admit(state, "Ostrich").state
    assert Entry("player", "Ostrich", "green", "O") in scene(rules, joined).legend


def test_players_with_one_initial_get_different_symbols(position):
    _, state = position(Ann={}, Andy={}, Anna={}, al={}, **{"Aunt Sally": {}})
    assert list(symbols_of(state).values()) == ["A", "An", "Aa", "Al", "AS"]


def test_every_shape_in_a_legend_has_a_drawing():
    sprites = Path(finders.find("games/mornington/shapes.svg")).read_text()
    wanted = {shape for shape in MEANINGS if not Entry(shape, "").is_trail} | {"player", "ostrich"}
    assert set(re.findall(r' id="(\w+)"', sprites)) == wanted
