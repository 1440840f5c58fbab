import pytest

from benchmarks.beginner import play


@pytest.mark.parametrize("slug", ["mornington", "anti-mc", "flag"])
def test_the_easy_player_loses_to_an_attentive_beginner(slug):
    assert [play(slug, number, "test") for number in range(4)].count("won") >= 3
