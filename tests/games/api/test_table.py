import pytest

from games.models import Game
from tests.support import cast

NEW = {"kind": "mornington", "title": "Ours", "size": 2, "name": "Ann"}


def test_a_game_is_started_by_one_call_joined_by_another_and_then_begins(caller, stranger):
    made = caller("Ann").send("/games", **NEW)
    game = made.json()
    assert (made.status_code, game["status"], game["gms"], game["run_by_players"]) == (201, "open", [], True)
    assert stranger.read("/games").json()["count"] == 1
    joined = caller("Bob").send(f"/games/{game['id']}/join", name="Bob").json()
    assert joined["status"] == "running" and {seat["name"] for seat in joined["seats"]} == {"Ann", "Bob"}


def test_an_unlisted_game_answers_only_to_its_invitation_and_its_players(caller, stranger):
    game, bob = caller("Ann").send("/games", **NEW, unlisted=True).json(), caller("Bob")
    here = f"/games/{game['id']}"
    assert bob.send(f"{here}/join", name="Bob").status_code == bob.read(here).status_code == 404
    assert stranger.read(here, invitation=game["invitation"]).status_code == 200
    assert bob.send(f"{here}/join", name="Bob", invitation=game["invitation"]).status_code == 201
    assert bob.read(here).status_code == 200 and bob.read("/games").json()["count"] == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"kind": "whist"}, "Choose from cottaging"),
        ({"size": 99}, "not 99"),
        ({"turn_seconds": 5}, "turn_seconds"),
        ({"options": {"colour": 1}}, "no option"),
        ({"unlsited": True}, "unlsited"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(caller, change, reason):
    refused = caller("Ann").send("/games", **NEW | change)
    assert refused.status_code == 422 and reason in refused.json()["detail"] and not Game.objects.exists()


def test_waiting_orders_are_left_read_back_and_used(caller):
    game, bob = cast.table(players=["Ann", "Bob"]), caller("Bob")
    path, orders = f"/games/{game.pk}/waiting-orders", [{"text": "Pass", "piece": "", "station": ""}]
    left = bob.send(path, **bob.read(path).json() | {"orders": orders})
    assert left.json() == bob.read(path).json() == {"turns_taken": 0, "orders": orders}
    cast.send(game, "Ann", ready=True)
    assert bob.read(path).json()["orders"] == [] and bob.send(path, **left.json()).status_code == 409


def test_messages_reach_only_their_readers(caller):
    path, ann = f"/games/{cast.table(size=3).pk}/messages", caller("Ann")
    assert ann.send(path, channel="letter", to="Bob", text="Psst").json()["recipient"] == "Bob"
    assert ann.send(path, channel="table", to="Bob", text="Meant for one").status_code == 422
    ann.send(path, channel="table", text="Hello, all")
    texts = {
        name: [each["text"] for each in caller(name).read(path).json()["items"]] for name in ("Bob", "Cy")
    }
    assert texts == {"Bob": ["Hello, all", "Psst"], "Cy": ["Hello, all"]}


def test_a_table_agrees_a_draw_and_a_rematch(caller):
    here, ann, bob = f"/games/{cast.table().pk}", caller("Ann"), caller("Bob")
    ballot = ann.send(f"{here}/ballots", question="draw").json()
    assert (ballot["yes"], ballot["awaited"]) == (["Ann"], ["Bob"]) and bob.read(f"{here}/ballots").json()[
        "items"
    ] == [ballot]
    assert bob.send(f"{here}/ballots/{ballot['id']}/vote", yes=True).json()["status"] == "passed"
    assert [player.send(f"{here}/rematch").json()["status"] for player in (ann, bob)] == ["open", "running"]
