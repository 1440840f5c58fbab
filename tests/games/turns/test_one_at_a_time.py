"""What only the Mornington games ask of the host: waiting orders, newcomers, teams and the Ostrich."""

import pytest

from games.core import published
from games.core.errors import Refused, Stale
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.engine.ranked import Choice
from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.models import TurnRef
from games.seats import actions as seats
from games.waiting_orders import actions as waiting_orders
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")
HOMES = {"Ann": "Angel", "Bob": "Oval", "Cy": "Bank"}


def on_the_map(kind="mornington", **fields):
    """Ann, Bob and Cy at their Homes, in that order of play."""
    setup = {"round": 2, "players": {name: {"station": station} for name, station in HOMES.items()}}
    return cast.running(kind, 3, players=list(HOMES), setup=setup, **fields)


def leave(game, name, *choices, turns_taken=0):
    waiting_orders.save_waiting_orders(game.pk, cast.account(name), turns_taken, choices)


def test_a_round_passes_in_moments_on_the_first_waiting_order_that_applies_and_is_legal():
    game = on_the_map()
    leave(
        game,
        "Bob",
        Choice("Pass", "ann", "bank"),
        Choice("Epping"),
        Choice("Clapham North", "ANN", "moorgate"),
        Choice("Pass"),
    )
    leave(game, "Cy", Choice("Pass"))
    cast.send(game, "Ann", "Moorgate", ready=True)
    assert cast.report(game, 2)["Bob"]["played"] == "Clapham North (NT)"
    assert cast.fresh(game).turn.to_play == {"Ann": "Ann"}
    cast.send(game, "Ann", "Pass", ready=True)
    assert cast.fresh(game).turn.to_play == {"Bob": "Bob"}, "A list is used once."


def test_if_no_waiting_order_applies_the_player_is_told_and_has_the_full_turn():
    game = on_the_map()
    leave(game, "Bob", Choice("Pass", "Ann", "Bank"))
    cast.send(game, "Ann", "Pass", ready=True)
    assert cast.fresh(game).turn.to_play == {"Bob": "Bob"}
    assert "Ann is not at Bank" in cast.notices("Bob", "order_trouble")[0].body


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ([Choice("Pass", "Zed", "Bank")], "one of these pieces"),
        ([Choice("Pass", "Ann", "Picadilly")], "Did you mean Piccadilly Circus"),
        ([Choice("Pass")] * 11, "can hold 10"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(choices, why):
    with pytest.raises(Refused, match=why):
        leave(on_the_map(), "Bob", *choices)


def test_a_stale_tab_cannot_leave_orders_for_a_later_turn():
    game = on_the_map()
    cast.send(game, "Ann", "Pass", ready=True)
    for name in ("Ann", "Bob"):
        with pytest.raises(Stale):
            leave(game, name, Choice("Pass"))


def test_a_newcomer_plays_last_and_survives_a_take_back():
    game = cast.play_turn(on_the_map())
    seats.admit(game.pk, cast.gm(), seats.apply_to_join(game.pk, cast.account("Di"), "Di").pk)
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "A slip")
    movers = [next(iter(cast.play_turn(game).turn.to_play)) for _ in range(4)]
    assert movers == ["Bob", "Cy", "Di", "Ann"]
    assert cast.difference_on_replay(game) is None


def test_anti_mc_admits_a_newcomer_only_with_every_consent():
    game = on_the_map("anti-mc")
    application = seats.apply_to_join(game.pk, cast.account("Di"), "Di")
    for name in HOMES:
        with pytest.raises(Refused, match=f"have not: .*{name}"):
            seats.admit(game.pk, cast.gm(), application.pk)
        seats.consent(game.pk, cast.account(name), application.pk)
    seats.admit(game.pk, cast.gm(), application.pk)
    assert cast.fresh(game).size == 4


@pytest.mark.parametrize(("kind", "size"), [("czech", 2), ("cottaging", 6)])
def test_some_games_take_no_newcomer(kind, size):
    with pytest.raises(Refused, match="no newcomer"):
        seats.apply_to_join(cast.running(kind, size).pk, cast.account("Lou"), "Lou")


def test_teams_are_chosen_assigned_or_filled_and_their_channel_is_private_until_the_end():
    game = cast.waiting("flag", 4, 2, team_sizes={"Red": 1, "Blue": 3})
    lobby.choose_team(game.pk, cast.account("Bob"), "Red")
    with pytest.raises(Refused, match="Red team is full"):
        lobby.assign_team(game.pk, cast.gm(), game.seats.get(name="Ann").pk, "Red")
    lobby.join(game.pk, cast.account("Cy"), "Cy", team="Blue")
    lobby.join(game.pk, cast.account("Di"), "Di")
    game = cast.fresh(game)
    assert game.options["teams"] == {"Red": ["Bob"], "Blue": ["Ann", "Cy", "Di"]}

    correspondence.write_to_team(game.pk, cast.account("Ann"), "Go left")
    assert [len(cast.notices(name, "message")) for name in ("Ann", "Bob", "Cy")] == [0, 0, 1]
    assert published.team_channels(game) == {}
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "By agreement")
    assert [message.text for message in published.team_channels(cast.fresh(game))["Blue"]] == ["Go left"]


def test_the_holder_of_the_stick_orders_for_the_ostrich_and_pays_its_fine(clock):
    game = cast.running("ostrich", 2)
    while "Ostrich" not in game.turn.to_play:
        game = cast.play_turn(game)
    holder, ref = game.turn.to_play["Ostrich"], game.turn.ref
    assert "order for the Ostrich" in cast.notices(holder, "your_turn")[-1].subject
    cast.pass_deadline(game, clock)
    corrections.waive_fine(game.pk, cast.gm(), ref, "Ostrich", "It had its head in the sand")
    assert f"Waived {holder}’s fine of 2" in cast.log(game)
    assert cast.difference_on_replay(game) is None


@pytest.mark.parametrize("kind", [kind for kind, rules in GAMES.items() if rules.info.on_network])
def test_deadlines_alone_bring_a_game_to_an_end_that_replays(clock, kind):
    game = cast.running(kind, 2, options={"rounds": 4})
    while game.turn:
        game = cast.pass_deadline(game, clock)
        assert not (game.turn and game.turn.failures)
    assert cast.difference_on_replay(game) is None
