"""The house rules of version 3, each beside what version 2 still does."""

import pytest

from games.engine.chance import Chance
from games.engine.errors import Illegal
from games.engine.registry import open_table

FAR = {"station": "Upney"}
WILD = ["Kenton", "Epping", "Balham"]


def begin(slug, version, round_number=1, options=None, **players):
    game = open_table(slug, list(players), options or {}, version)
    setup = {"round": round_number, "wild": WILD, "players": players}
    return game, game.set_up(setup, Chance("seed")).state


def after(game, state, *orders):
    for order in orders:
        state = game.apply(state, game.parse(state, order)).state
    return state


@pytest.mark.parametrize(("version", "gold"), [(2, 2), (3, 1)])
def test_a_terminus_uses_up_those_near_it(version, gold):
    game, state = begin(
        "mornington", version, Ann={"station": "Tower Gateway", "lv": 3, "tokens": {"Br": 0}}, Bob=FAR
    )
    state = after(game, state, "[LV+1] Shoreditch", "Pass", "[LV-1] Wapping")
    assert state.player("Ann").tokens.coins["Go"] == gold
    assert "Morden" not in state.player("Ann").termini
    assert state.player("Bob").termini == ()
    assert ("already earned" in game.document(state)) == (version == 2)


@pytest.mark.parametrize(
    ("order", "first"),
    [("Stockwell [Collecting Flag (B)]", 4), ("Stockwell [Shunting Flag (B) to Pimlico]", 5)],
)
def test_a_player_who_only_races_cannot_bring_a_flag_home_before_round_5(order, first):
    players = {"Ann": {"station": "Kennington", "home": "Pimlico"}, "Bob": FAR | {"home": "Stockwell"}}
    with pytest.raises(Illegal, match=f"before round {first}"):
        after(*begin("flag", 3, first - 1, **players), order)
    for version, round_number in ((3, first), (2, 1)):
        assert after(*begin("flag", version, round_number, **players), order).flags.get("Blue") != "Stockwell"


@pytest.mark.parametrize("order", ["(C) [Wild] Kenton", "(C) [LV+2] Vauxhall"])
def test_in_rush_hour_a_commuter_in_check_cannot_buy_its_way_out(order):
    players = {"Ann": {"pieces": {"C": "Kennington"}}, "Bob": {"pieces": {"C": "Upney", "D": "Angel"}}}
    with pytest.raises(Illegal, match="From round 20"):
        after(*begin("czech", 3, 20, **players), order)
    for version, round_number in ((3, 19), (2, 20)):
        assert after(*begin("czech", version, round_number, **players), order).me.name == "Bob"


def test_in_rush_hour_a_commuter_that_is_not_in_check_may_still_jump():
    game, state = begin("czech", 3, 20, Ann={"pieces": {"C": "Oval"}}, Bob={"pieces": {"C": "Upney"}})
    assert after(game, state, "(C) [Wild] Kenton").player("Ann").station == "Kenton"


def test_a_commuter_with_only_paid_escapes_is_mated_in_rush_hour():
    players = {"Ann": {"pieces": {"C": "Morden"}}, "Bob": {"pieces": {"C": "Upney", "D": "Bank"}}}
    assert begin("czech", 3, 19, **players)[1].outcome is None
    assert begin("czech", 3, 20, **players)[1].outcome.winners == ("Bob",)


@pytest.mark.parametrize(
    ("version", "fares", "blue"), [(3, 3, [8, 6, 4]), (3, None, [4, 4, 4]), (2, 3, [4, 4, 4])]
)
def test_those_who_meet_the_fares_first_have_a_head_start(version, fares, blue):
    game, state = begin("anti-mc", version, 1, {"penalty_fares": fares}, Ann={}, Bob={}, Cy={})
    state = after(game, state, "Oval", "Bank", "Angel")
    assert [player.tokens.blue for player in state.players] == blue


@pytest.mark.parametrize("slug", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
def test_only_a_game_under_older_house_rules_says_so(slug):
    old, new = (game.document(state) for game, state in (begin(slug, n, Ann={}, Bob={}) for n in (2, 3)))
    assert "Version 2" in old and "round" not in old.casefold().replace("round 1", "")
    assert "Version" not in new
