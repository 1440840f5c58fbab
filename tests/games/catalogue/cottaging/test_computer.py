import time
from collections import Counter

import pytest

from games.catalogue.cottaging.computer import odds
from games.computers import choose
from games.computers.selfplay import Trial, play
from games.engine.chance import Chance
from tests.support.records import replayed


def test_orders_are_mixed_in_the_stated_odds():
    game = replayed()
    mixture = odds(game.state, "Ann")
    orders = Counter(choose(game.rules, game.state, "Ann", Chance(str(seed))) for seed in range(100))
    assert max(mixture.values()) < 0.6
    for choice, share in mixture.items():
        assert orders[str(choice)] / 100 == pytest.approx(share, abs=0.12)


def test_danglies_is_favoured_against_an_opponent_who_is_barred_from_it():
    state = replayed().state
    pair = state.pairings[0][0]
    player = state.opponent(pair[0], 2)

    def danglies(first_play):
        orders = dict.fromkeys(state.sheets, "Fingers") | dict.fromkeys(pair, first_play)
        mixture = odds(replayed(turns=[orders]).state, player)
        return sum(share for choice, share in mixture.items() if choice.option == "Danglies")

    assert danglies("Danglies") > 0.9 > 0.5 > danglies("Fingers")


def test_the_computer_wins_well_over_its_share_against_random_players():
    results = [
        play(Trial("cottaging", 6, {}, "test"), number, True, time.process_time) for number in range(120)
    ]
    assert not any(result.crash or result.illegal for result in results)
    assert sum(result.winners == result.computers for result in results) >= 120 / 6 * 1.75
