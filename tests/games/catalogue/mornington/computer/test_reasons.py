import pytest

from games.computers import explain, turning_points
from games.engine.chance import Chance
from games.engine.registry import open_table

FAR = {"station": "Upney"}
RICH = {"station": "Warren Street", "tokens": {"Go": 3}}
GUARD = FAR | {"home": "Stockwell"}


def begin(slug, options=None, **players):
    game = open_table(slug, [name for name in players if name != "Ostrich"], options or {})
    setup = {"round": 5, "wild": ["Kenton", "Epping", "Balham"], "players": players}
    return game, game.set_up(setup, Chance("game")).state


@pytest.mark.parametrize(
    ("slug", "players", "order", "says"),
    [
        ("mornington", {"Ann": RICH, "Bob": FAR}, "[Opening MC] MC", "It wins the game."),
        ("mornington", {"Ann": {"station": "Vauxhall"}, "Bob": FAR}, "Brixton", "next turn earns you 1 Gold"),
        ("mornington", {"Ann": FAR, "Bob": RICH}, "Farkle [Blocking Euston]", "Bob could win next turn"),
        ("mornington", {"Ann": FAR, "Bob": RICH}, "Farkle [Blocking Epping]", "stops anyone from riding"),
        (
            "mornington",
            {"Ann": FAR, "Bob": {"station": "Vauxhall"}},
            "Farkle [Blocking Brixton]",
            "keeps Bob from Brixton",
        ),
        (
            "mornington",
            {"Ann": FAR, "Bob": {"station": "Brixton"}},
            "Farkle [Blocking Stockwell]",
            "leaves Bob 0 of the 5 stations",
        ),
        (
            "anti-mc",
            {"Ann": {"station": "Oval"}, "Bob": {"station": "Clapham North", "tokens": {"Go": 1}}},
            "Clapham North [Shunting Bob to Clapham South] [Looting Gold Token]",
            "takes a Gold Token",
        ),
        ("anti-mc", {"Ann": RICH, "Bob": FAR}, "MC", "puts you out: moved to Mornington Crescent"),
        (
            "flag",
            {"Ann": {"station": "Oval", "home": "Bank"}, "Bob": GUARD},
            "Clapham North [Collecting Flag (B)]",
            "picks up the Blue Flag, which you must carry to Bank",
        ),
        (
            "ostrich",
            {"Ann": {"station": "Oval", "luggage": ["Ostrich Stick"]}, "Bob": FAR, "Ostrich": RICH},
            "Farkle [Giving Stick to Bob]",
            "cannot Pounce while you carry it",
        ),
        (
            "czech",
            {
                "Ann": {"pieces": {"C": "Amersham", "D": "Angel"}},
                "Bob": {"pieces": {"C": "Upney", "I": "Oval"}},
            },
            "(D) Oval [Taking]",
            "takes Bob's Inspector",
        ),
    ],
)
def test_the_reason_is_what_matters_most_about_the_order(slug, players, order, says):
    assert says in explain(*begin(slug, **players), "Ann", order)


def test_a_capture_is_told_from_the_collecting_of_the_flag():
    game, state = begin("flag", Ann={"station": "Oval", "home": "Balham"}, Bob=GUARD)
    states = [state]
    for order in ("Clapham North [Collecting Flag (B)]", "Pass", "[LV+1] Balham [Flag (B) on Balham]"):
        states.append(game.apply(states[-1], game.parse(states[-1], order)).state)
    assert turning_points(game, states) == [
        (1, "Ann collected the Blue Flag from Stockwell."),
        (3, "The Red team wins by capturing the Blue Flag."),
    ]


def test_a_last_turn_that_puts_a_player_out_says_how():
    bob = {"station": "Warren Street", "line": "NT"}
    game, state = begin("anti-mc", Ann={"station": "Tottenham Court Road"}, Bob=bob)
    end = game.apply(state, game.parse(state, "Warren Street (NT) [Shunting Bob to MC]")).state
    assert turning_points(game, [state, end]) == [(1, "Ann shunted Bob on to Mornington Crescent.")]


@pytest.mark.parametrize(("fares", "promised"), [(6, False), (7, True)])
def test_no_gold_is_promised_for_a_round_in_which_rides_earn_nothing(fares, promised):
    game, state = begin("anti-mc", {"penalty_fares": fares}, Ann={"station": "Vauxhall"}, Bob=FAR)
    assert ("Gold" in explain(game, state, "Ann", "Brixton")) == promised


def test_a_player_who_could_pay_no_fare_is_told_the_lowest():
    ann = {"station": "Oval", "tokens": {"Re": 2, "Bk": 0, "Bu": 0, "Gr": 0, "Br": 0}}
    game, state = begin("anti-mc", {"penalty_fares": 3}, Ann=ann, Bob=FAR)
    end = game.apply(state, game.parse(state, "Clapham North")).state
    assert turning_points(game, [state, end]) == [
        (1, "Ann went out, with 2 tokens left when the lowest fare was 3.")
    ]
