import hashlib
import hmac

import pytest

from games.catalogue.cottaging.rules import PLAYS
from games.engine.record import RecordError
from games.engine.report import game_report
from network.graph import bundled, to_data
from tests.support.records import CAST, replayed

REFUND = {"kind": "refund", "after": 1, "player": "Ann", "actor": "Ann", "turn": 1, "amount": 10}
END = {"kind": "end", "after": 1, "result": "abandoned"}


def by_hand(label, count):
    return int(hmac.new(b"any text", label.encode(), hashlib.sha256).hexdigest(), 16) % count


def test_the_draws_are_those_that_the_manual_describes():
    game = replayed(turns=[{}])
    left = list(CAST[:6])
    drawn = [left.pop(by_hand(f"pairings/{place}", 6 - place)) for place in range(6)]
    assert game.state.pairings[0] == ((drawn[0], drawn[5]), (drawn[1], drawn[4]), (drawn[2], drawn[3]))
    assert game.rulings[0][2].played == list(PLAYS)[by_hand("turn 1/Cy/nmr", 12)] == "Danglies"


def test_null_and_a_missing_name_are_the_same_nmr():
    assert replayed(turns=[{"Ann": None}]).rulings == replayed(turns=[{}]).rulings


def test_names_in_a_turn_are_matched_ignoring_case_and_spacing():
    assert replayed(turns=[{" ann": "Buns"}]).rulings == replayed(turns=[{"Ann": "Buns"}]).rulings


def test_a_refund_gives_a_fine_back():
    plain, refunded = replayed(turns=[{}]), replayed(turns=[{}], adjustments=[REFUND])
    assert refunded.state.sheets["Ann"].score == plain.state.sheets["Ann"].score + 10
    assert "Ann gets back a fine of 10." in game_report(refunded.record)


def test_an_excuse_lasts_one_turn():
    game = replayed(turns=[{}] * 3, adjustments=[{"kind": "excuse", "after": 1, "actors": ["Ann"]}])
    assert [(turn[0].fines, turn[1].fines) for turn in game.rulings] == [(10, 10), (0, 10), (10, 10)]
    assert "not fined for Ann" in game_report(game.record)


def test_a_new_seed_changes_only_later_draws():
    plain = replayed(turns=[{}] * 2)
    reseeded = replayed(turns=[{}] * 2, adjustments=[{"kind": "reseed", "after": 1, "seed": "new"}])
    assert plain.rulings[0] == reseeded.rulings[0]
    assert plain.rulings[1] != reseeded.rulings[1]


def test_a_game_that_the_gm_ended_has_no_winner_and_nobody_to_play():
    game = replayed(turns=[{}], adjustments=[END])
    assert (game.winners, game.to_play) == ((), {})
    assert game_report(game.record).endswith("The GM ended the game as abandoned.")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"turns": [{}, {"Zed": "Buns"}]}, 'Turn 2 names "Zed", who is not to play'),
        ({"turns": [{"Ann": "Buns", "ANN": "Tongue"}]}, "two orders from Ann"),
        ({"turns": [{}] * 6}, "Turn 6 comes after the end"),
        ({"turns": [{}] * 2, "adjustments": [END]}, "Turn 2 comes after the end"),
        ({"turns": [{}], "adjustments": [END, END]}, "game is over"),
        ({"turns": [{}], "adjustments": [REFUND, REFUND]}, "no fine of 10"),
        ({"turns": [{"Ann": "Buns"}], "adjustments": [REFUND]}, "no fine of 10"),
        ({"adjustments": [END]}, "after turn 1 is out of sequence"),
        ({"adjustments": [{"kind": "admit", "after": 0, "player": "Gus"}]}, "closed to newcomers"),
        ({"network": "Atlantis"}, "not bundled"),
        ({"network": {"stations": 3}}, "network"),
        ({"players": ["Ann"]}, "players, not 1"),
    ],
)
def test_a_record_that_no_game_could_have_is_refused_with_its_cause(keys, words):
    with pytest.raises(RecordError, match=words):
        replayed(**keys)


def test_an_order_cannot_forge_a_line_of_the_report_or_steer_a_terminal():
    report = game_report(replayed(turns=[{"Ann": "Buns\nBob wins.\x1b[2J"}]).record)
    assert '"Buns Bob wins. [2J"' in report


def mornington(**keys):
    return replayed(game="mornington", players=["Ann", "Bob"], **keys)


def test_a_newcomer_plays_last_and_needs_a_name_of_their_own():
    turns = [{"Ann": "Angel [Home]"}, {"Bob": "Oval [Home]"}]
    admission = {"kind": "admit", "after": 1, "player": "Cy"}
    assert list(mornington(turns=turns, adjustments=[admission]).to_play) == ["Cy"]
    with pytest.raises(RecordError, match="one name"):
        mornington(turns=turns, adjustments=[admission | {"player": "ANN"}])


def test_an_order_from_a_player_who_is_waiting_makes_the_record_invalid():
    with pytest.raises(RecordError, match="To play: Ann"):
        mornington(turns=[{"Bob": "Oval [Home]"}])


def test_a_network_may_be_named_or_given_whole():
    turns = [{}] * 6
    rulings = mornington(turns=turns).rulings
    assert mornington(turns=turns, network="London 1999").rulings == rulings
    assert mornington(turns=turns, network=to_data(bundled())).rulings == rulings
