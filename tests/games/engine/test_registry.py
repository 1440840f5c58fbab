import msgspec
import pytest

from games.engine.errors import SetupError
from games.engine.info import Option
from games.engine.registry import GAMES, check_options, name_key, open_table, register
from tests.support.records import CAST
from tests.support.seventh_game import Matches

OPTIONS = (
    Option(key="rounds", label="", help="", default=60),
    Option(key="fares", label="", help="", default=None, offered=10),
    Option(key="nmr", label="", help="", default="random", choices=(("random", ""), ("pass", ""))),
)


class TeamMatches(Matches):
    info = msgspec.structs.replace(
        Matches.info, slug="teams", sizes=(3, 5), options=OPTIONS, teams="always", reserved_names=("Ostrich",)
    )


@pytest.fixture(autouse=True)
def _team_matches(monkeypatch):
    monkeypatch.setitem(GAMES, "teams", TeamMatches)


@pytest.mark.parametrize(
    "name", ["zoë lee", " ZOË\tLee ", "ZoëLee", "Zoe\u0308\u00a0Lee", "Zoë\u200b Ｌｅｅ"]
)
def test_case_and_spacing_do_not_make_another_name(name):
    assert name_key(name) == name_key("Zoë Lee") != name_key("Zoe Lee")


def test_options_left_out_get_their_defaults():
    assert check_options(TeamMatches.info, {"nmr": "Pass"}) == {"rounds": 60, "fares": None, "nmr": "pass"}


def test_a_games_name_is_read_ignoring_case_and_spacing():
    assert open_table(" Cottaging", CAST[:6], {}).info.slug == "cottaging"


def test_an_option_of_a_related_game_is_allowed_only_at_its_default(monkeypatch):
    monkeypatch.setitem(GAMES, "matches", Matches)
    assert open_table("matches", CAST[:2], {"fares": None, "teams": None}).table.options == {}
    with pytest.raises(SetupError, match='no option "fares"'):
        open_table("matches", CAST[:2], {"fares": 10})


def test_a_game_that_needs_teams_has_one_for_each_player_by_default():
    assert open_table("teams", CAST[:3], {}).table.options["teams"] == {
        "Red": ["Ann"],
        "Blue": ["Bob"],
        "Green": ["Cy"],
    }


def test_teams_come_in_one_order_however_they_were_written():
    teams = open_table("teams", CAST[:3], {"teams": {"blue": ["bob"], "Red": ["Ann", "Cy"]}}).table.options[
        "teams"
    ]
    assert list(teams.items()) == [("Red", ["Ann", "Cy"]), ("Blue", ["Bob"])]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "chess"}, 'no game "chess"'),
        ({"players": CAST[:4]}, "for 3 or 5 players, not 4"),
        ({"players": CAST[:5]}, "needs teams"),
        ({"players": ["Ann", "Bob", "a nn"]}, "one name"),
        ({"players": ["Ann", "Bob", " "]}, "blank"),
        ({"players": ["Ann", "Bob", "x" * 201]}, "longer than 200"),
        ({"players": ["Ann", "Bob", "ostrich"]}, "may be called"),
        ({"version": 2}, "no rules version 2"),
        ({"options": {"round": 3}}, 'no option "round"'),
        ({"options": {"rounds": 0}}, "whole number from 1 to 1000"),
        ({"options": {"rounds": True}}, "whole number"),
        ({"options": {"nmr": "sulk"}}, '"random" or "pass"'),
        ({"options": {"teams": ["Ann"]}}, "each colour a list"),
        ({"options": {"teams": {"Red": CAST[:3]}}}, "at least two"),
        ({"options": {"teams": {"Red": CAST[:3], "Blue": []}}}, "Blue team has no players"),
        ({"options": {"teams": {"Red": ["Ann"], "Mauve": ["Bob", "Cy"]}}}, 'no team "Mauve"'),
        ({"options": {"teams": {"Red": ["Ann"], "Blue": ["Bob"]}}}, "No team has Cy"),
        ({"options": {"teams": {"Red": ["Ann"], "Blue": CAST[:3]}}}, "Ann is in the teams twice"),
        (
            {"options": {"teams": {"Red": ["Ann"], "Blue": CAST[1:4]}}},
            '"Di" is in a team but is not a player',
        ),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(change, words):
    with pytest.raises(SetupError, match=words):
        open_table(**{"game": "teams", "players": CAST[:3], "options": {}} | change)


def test_a_game_cannot_take_anothers_name():
    class Impostor(TeamMatches):
        pass

    with pytest.raises(SetupError, match="already a game"):
        register(Impostor)
