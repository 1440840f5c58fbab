"""Missed and illegal turns."""

from games.engine.chance import Chance

BOB = {"station": "Upney"}


def missed(game, state, text=None, seeds=40):
    return [game.resolve(state, {state.me.name: text}, Chance(str(seed))) for seed in range(seeds)]


def plays(game, state, **how):
    return {step.rulings[0].played for step in missed(game, state, **how)}


def test_a_missed_turn_draws_from_every_free_move_and_nothing_else(start):
    game, state = start(Ann={"station": "Balham", "home": "Angel"}, Bob=BOB)
    free = set(game.legal(state, "Ann")) - {"Pass"}
    assert len(free) == 7
    assert plays(game, state) == plays(game, state, text="Nowhere") == free


def test_the_fine_is_two_bronze_or_what_the_player_had_before_any_income(start):
    for held, paid in ((4, 2), (1, 1), (0, 0)):
        game, state = start(Ann={"station": "Balham", "tokens": {"Br": held}}, Bob=BOB)
        (step,) = missed(game, state, seeds=1)
        assert (step.rulings[0].fines, step.state.player("Ann").tokens.bronze) == (paid, held - paid + 1)


def test_an_excuse_covers_a_missed_turn_but_not_an_illegal_order(start):
    game, state = start(Ann={"station": "Balham"}, Bob=BOB)
    steps = [game.resolve(state, {"Ann": text}, Chance(""), {"Ann"}) for text in (None, "Epping")]
    assert [step.rulings[0].fines for step in steps] == [0, 2]


def test_a_refund_gives_the_fine_back(start):
    game, state = start(options={"nmr": "pass"}, Ann={"station": "Balham"}, Bob=BOB)
    (step,) = missed(game, state, seeds=1)
    assert game.refund(step.state, "Ann", 2).state.players == state.players


def test_mc_is_drawn_only_when_it_is_the_one_free_move(start):
    ann = {"station": "Camden Town", "lv": 0}
    game, state = start("anti-mc", Ann=ann, Bob=BOB)
    assert plays(game, state) == {f"[LV+1] {to} (NT)" for to in ("Chalk Farm", "Euston", "Kentish Town")}
    blocks = dict.fromkeys(("Chalk Farm", "Euston", "Kentish Town"), "Bob")
    game, state = start("anti-mc", setup={"blocks": blocks}, Ann=ann, Bob=BOB)
    assert plays(game, state) == {"[LV+1] Mornington Crescent (NT)"}


def test_with_no_free_move_a_player_passes_if_that_is_legal_and_otherwise_pays_the_least(start):
    setup = {"blocks": {"Stockwell": "Bob", "Kennington": "Bob"}, "stacks": {"Oval": ["Re", "Re"]}}
    assert plays(*start(setup=setup, Ann={"station": "Oval"}, Bob=BOB)) == {"Pass"}
    game, state = start("anti-mc", {"nmr": "pass"}, setup, Ann={"station": "Oval"}, Bob=BOB)
    assert game.legal(state, "Ann") == []
    assert all(order.startswith("[Straddle]") for order in plays(game, state))


def test_the_pass_option_passes_except_on_a_first_move(start):
    assert plays(*start(options={"nmr": "pass"}, Ann={"station": "Oval"}, Bob=BOB)) == {"Pass"}
    assert all(order.endswith("[Home]") for order in plays(*start(options={"nmr": "pass"}, Ann={}, Bob={})))


def test_a_czech_player_in_check_takes_the_attacker_if_nothing_is_free(start):
    ann = {"pieces": {"C": "Morden", "CT": "Shadwell"}, "tokens": {"Bk": 0, "Gr": 0, "Re": 1}}
    game, state = start("czech", setup={"wild": []}, Ann=ann, Bob={"pieces": {"C": "Upney", "D": "Bank"}})
    assert game.legal(state, "Ann") == [*plays(game, state)] == ["(CT) Bank (DK) [Taking Driver]"]


def test_a_team_that_misses_three_first_turns_has_its_hq_drawn(start):
    game, state = start("flag", Ann={}, Bob={})
    for _ in range(6):
        assert not state.flags
        (step,) = missed(game, state, seeds=1)
        assert step.rulings[0].played == "Pass"
        state = step.state
    hqs = game.hqs(state)
    assert hqs == state.flags and len(set(hqs.values())) == 2
    assert all(max(game.graph.stations[hq].zones) < 5 for hq in hqs.values())
    assert all(order.startswith(hqs["Red"]) for order in game.legal(state, "Ann")[:-1])


def test_the_sticks_holder_writes_the_ostrichs_order_and_pays_its_fine(start):
    bob = BOB | {"luggage": ["Ostrich Stick"]}
    game, state = start(
        "ostrich", {"nmr": "pass"}, {"to_play": "Ostrich"}, Ann={}, Bob=bob, Ostrich={"station": "Oval"}
    )
    assert game.to_play(state) == {"Ostrich": "Bob"}
    (step,) = missed(game, state, seeds=1)
    assert [player.tokens.bronze for player in step.state.players] == [4, 2, 4]
