import pytest

from games.catalogue.mornington.rules import Tokens
from games.engine.chance import Chance
from games.engine.errors import Illegal, SetupError
from games.engine.registry import amended, open_table

CHANCE = Chance("house")
AT_ANGEL = {"station": "Angel", "lv": 3}
AWAY = {"station": "Epping"}


@pytest.fixture
def table(start):
    def begin(house, slug="mornington", ann=AT_ANGEL, **setup):
        return start(slug, {"house": house}, {"round": 2, **setup}, Ann=ann, Bob=AWAY)

    return begin


def after(game, state, order):
    step = game.resolve(state, {"Ann": order}, CHANCE)
    assert step.rulings[0].ruling == ("accepted" if order else "nmr"), step.rulings[0].reason
    return step


@pytest.mark.parametrize("slug", ["mornington", "anti-mc", "czech", "flag", "ostrich"])
def test_the_record_formats_example_suits_every_game(slug):
    house = {
        "fine": 1,
        "starting_lv": 4,
        "prices": {"Opening MC": {"Go": 1}},
        "barred": ["Shunting"],
        "closed": ["Bank"],
    }
    game = open_table(slug, ["Ann", "Bob"], {"house": house})
    step = game.resolve(game.set_up({}, CHANCE).state, {}, CHANCE)
    assert (game.table.house, step.rulings[0].fines, step.state.players[0].lv) == (house, 1, 4)


@pytest.mark.parametrize(
    "house",
    [{"closed": ["Atlantis"]}, {"barred": ["LV"]}, {"prices": {"Taking": {"Re": 2}}}, {"starting_lv": 11}],
)
def test_what_the_game_does_not_declare_is_refused(house):
    with pytest.raises(SetupError):
        open_table("mornington", ["Ann", "Bob"], {"house": house})


def test_a_price_replaces_the_whole_of_the_old_one(table):
    game, state = table({"prices": {"Opening MC": {"Re": 1}}})
    assert after(game, state, "[Opening MC] Farkle").state.players[0].tokens == state.me.tokens - Tokens(
        red=1
    )


@pytest.mark.parametrize(
    ("house", "order", "cause"),
    [
        ({"closed": ["Bank"]}, "Bank", "has closed Bank"),
        ({"closed": ["old st"]}, "Bank", "needs Old Street"),
        ({"closed_lines": ["Northern"]}, "Bank", "needs the Northern line"),
        ({"barred": ["Blocking"]}, "Bank [Blocking Oval]", "bars Blocking"),
        ({"top_lv": 3}, "[LV+1] London Bridge", "from 0 to 3"),
        ({"most_stacks": 0}, "Bank [Red Token on Bank]", "limit of 0"),
        (
            {"turn_minutes": 40},
            "[Buy chocolate] [Eat chocolate] London Bridge [Blocking Oval]",
            "a turn's 40",
        ),
    ],
)
def test_a_refusal_names_the_house_rule(table, house, order, cause):
    game, state = table(house)
    with pytest.raises(Illegal, match=cause):
        game.read(state, "Ann", order)


def test_no_move_ends_at_or_passes_a_closed_station_but_a_piece_may_leave_one(table):
    usual, state = table({}, wild=["Bank", "Oval", "Upney"])
    closed = {"Angel", "Bank", "Euston"}
    expected = {move.station for move in usual.moves(state) if closed.isdisjoint(move.ride.path[1:])}
    moves = amended(usual, {"closed": sorted(closed)}).moves(state)
    assert all(closed.isdisjoint(move.ride.path[1:]) for move in moves)
    assert {"Moorgate", "Oval"} <= expected <= {move.station for move in moves}
    assert "Bank" in {move.station for move in usual.moves(state)}, "No cache is shared with the closed map."


def test_a_stranded_player_may_pass_even_in_anti_mc(table):
    game, state = table({"closed_lines": ["NT"], "barred": ["Charge Tunnel"]}, "anti-mc")
    assert game.legal(state, "Ann") == ["Pass"]


def test_a_trigger_takes_what_the_player_has_and_sets_off_no_other(table):
    toll = {"when": "ride", "if": {"zone": 1, "line": "Northern"}, "then": {"pays": {"Re": 9}}}
    elsewhere = {"when": "ride", "if": {"zone": 2}, "then": {"gains": {"Go": 1}}}
    speed = {"when": "turn", "then": {"lv_rises": 2}}
    far = {"when": "ride", "if": {"steps": 4}, "then": {"lv_falls": 5}}
    game, state = table({"triggers": [toll, elsewhere, speed, far]})
    step = after(game, state, "Bank")
    assert (step.state.players[0].tokens, step.state.players[0].lv) == (Tokens(0, 4, 4, 4, 5), 5)
    assert step.events[-2].describe() == (
        "Ann paid 5 Red, by a house rule: "
        "When a ride ends, if it is in zone 1 and it is on the Northern line, the player pays 9 Red."
    )


def test_an_action_is_where_the_piece_stood_when_it_was_played(table):
    rule = {"when": "action", "if": {"station": "Angel"}, "then": {"gains": {"Gr": 1}}}
    game, state = table({"triggers": [rule]})
    assert after(game, state, "[LV-1] Moorgate [Blocking Oval]").state.players[0].tokens.green == 5


def test_a_round_limit_that_has_passed_ends_the_game(table):
    game, state = table({}, round=9)
    assert amended(game, {"rounds": 5}).carry_over(state).state.outcome.winners == ()


def test_a_czech_inspector_keeps_its_tunnel_when_the_commuters_is_barred(start):
    ann, bob = {"pieces": {"C": "Angel", "I": "Epping"}}, {"pieces": {"C": "Morden"}}
    game, state = start("czech", {"house": {"barred": ["Charge Tunnel"]}}, Ann=ann, Bob=bob)
    moves = game.moves(state)
    assert {move.piece for move in moves if move.special == "Charge Tunnel"} == {"I"}


def test_a_fine_never_takes_what_the_only_way_out_of_check_costs(start):
    house = {"prices": {"Wild": {"Br": 4}}, "barred": ["Charge Tunnel"], "closed": ["Theydon Bois"]}
    ann = {"pieces": {"C": "Epping"}}
    current = open_table("czech", ["Ann", "Bob"], {}).graph.same_current("Epping")[0]
    game, state = start("czech", {"house": house}, Ann=ann, Bob={"pieces": {"C": "Morden", "I": current}})
    assert game.checks(state, "Ann")
    (ruling,) = after(game, state, None).rulings
    assert "[Wild]" in ruling.played and ruling.fines == 0
