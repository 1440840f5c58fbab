import pytest

from network.graph import bundled
from nomicweb.cli import main
from tests.support.cast import give_computer
from tests.support.seventh_game import PILE, seventh_game  # noqa: F401

pytestmark = pytest.mark.usefixtures("seventh_game")


def selfplay(capsys, *words):
    status = main(["selfplay", "--games", "4", "--processes", "1", *words])
    return status, capsys.readouterr().out


def perfect(rules, state, actor, chance):
    return f"Take {(PILE - sum(state)) % 3 or 1}"


def test_the_figures_of_a_solved_game_are_its_known_ones(capsys, monkeypatch):
    give_computer(monkeypatch, "matches", perfect)
    status, out = selfplay(capsys, "matches")
    words = " ".join(out.split())
    assert status == 0
    assert "Won: 4 (100.0%; 95% interval 51.0% to 100.0%)" in words
    assert "Rounds: median 3, shortest 3, longest 3" in words
    assert "Seat 1 0.0 wins, 0.00 times its fair share Seat 2 4.0 wins, 2.00 times" in words
    assert "Take 2 3.00 a game" in words
    assert "Crashes: 0 Illegal orders: 0" in words


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (lambda *_: "Take 7", "game 1, round 1, Seat 1: Take 7."),
        (lambda *_: 1 / 0, "game 1: ZeroDivisionError"),
    ],
)
def test_an_illegal_order_or_a_crash_is_named_and_fails_the_run(capsys, monkeypatch, strategy, words):
    give_computer(monkeypatch, "matches", strategy)
    status, out = selfplay(capsys, "matches")
    assert status == 1
    assert words in out


def test_the_seed_decides_the_games_whatever_the_number_of_processes(capsys):
    runs = [["--seed", "a"], ["--seed", "a", "--processes", "2"], ["--seed", "b"]]
    one, two, other = (selfplay(capsys, "cottaging", *words)[1].splitlines()[1:-1] for words in runs)
    assert one == two != other


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--players", "7"], "not 7"), (["--option", "rounds=3"], '"rounds"'), (["--teams", "2"], '"teams"')],
)
def test_an_impossible_table_is_refused_before_any_game(capsys, words, cause):
    assert main(["selfplay", "cottaging", *words]) == 1
    assert cause in capsys.readouterr().err


def test_one_strength_can_be_pitted_against_another(capsys):
    status, out = selfplay(capsys, "cottaging", "--strength", "strong", "--against", "easy")
    assert status == 0
    assert "One strong computer side against 5 easy: 4 games finished" in out
    assert "Won outright, of 4 decided" in out
    assert "Between computers" not in out


def test_opening_routes_and_the_first_player_out_are_reported(capsys):
    assert "opening routes" in selfplay(capsys, "mornington", "--only", "computers", "--games", "1")[1]
    assert "First player out" in selfplay(capsys, "anti-mc", "--only", "computers", "--games", "1")[1]


@pytest.mark.parametrize(("kind", "section"), [("computers", 1), ("random", 2)])
def test_one_kind_of_game_can_be_played_alone_with_the_same_figures(capsys, kind, section):
    both, alone = (selfplay(capsys, "cottaging", *words)[1].split("\n\n") for words in ((), ("--only", kind)))
    assert alone[1:-1] == [both[section]]


def test_a_game_can_be_played_on_another_bundled_network(capsys):
    _, out = selfplay(capsys, "mornington", "--network", "Sydney", "--games", "1", "--only", "computers")
    assert any(terminus in out for terminus in bundled("sydney").termini - bundled().termini)
    assert main(["selfplay", "cottaging", "--network", "paris"]) != 0
    assert "not played on a network" in capsys.readouterr().err
