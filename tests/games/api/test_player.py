import json
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.models import Order, Press
from nomicweb.ops import limits
from nomicweb.ops.arrivals import ENVIRON_KEY
from nomicweb.players.models import Token, User
from tests.support import cast


@pytest.fixture
def ann(caller):
    return caller("Ann")


def test_a_program_finds_its_turn_and_the_order_it_sends_last_is_played(ann, game):
    [due] = ann.read("/me/due").json()["items"]
    assert (due["game_id"], due["turn"], due["duty"]) == (game.pk, 1, "awaited")
    legal = ann.read(f"/games/{game.pk}/legal").json()["orders"]
    assert sorted(legal) == cast.legal(game, "Ann")
    for text in legal[:2]:
        response = ann.send(f"/games/{game.pk}/orders", turn=1, text=text)
        assert (response.status_code, response.json()["fate"]) == (201, "on file")
    assert response.json()["receipt"] == Order.objects.latest("id").receipt
    cast.play_turn(game, {"Ann": None})
    assert cast.report(game, 1)["Ann"]["played"] == legal[1]
    history = ann.read(f"/games/{game.pk}/orders")
    assert [order["fate"] for order in history.json()["items"]] == ["played", "replaced"]
    assert "no-store" in history["Cache-Control"]


def test_a_game_played_in_turns_lists_orders_only_for_whoever_is_to_play(caller, db):
    game = cast.running("mornington", 3)
    first, second = caller(game.players[0]), caller(game.players[1])
    assert second.read(f"/games/{game.pk}/legal").json()["actor"] is None
    text = first.read(f"/games/{game.pk}/legal").json()["orders"][0]
    assert first.send(f"/games/{game.pk}/orders", turn=1, text=text, ready=True).json()["fate"] == "played"
    assert second.read("/me/due").json()["items"][0]["turn"] == 2
    assert second.read(f"/games/{game.pk}/turns/1").json()["rulings"][0]["played"] == text


def test_an_unreadable_order_names_the_rule_and_is_filed_only_on_insisting(ann, game):
    problem = ann.send(f"/games/{game.pk}/orders", turn=1, text="Fly").json()
    assert problem["error"] == "unreadable" and problem["rule"] and not Order.objects.exists()
    assert ann.send(f"/games/{game.pk}/orders", turn=1, text="Fly", insist=True).status_code == 201


def test_late_stale_and_unseated_orders_are_refused_each_in_its_own_word(ann, caller, game, time_machine):
    def answer(sender):
        response = sender.send(f"/games/{game.pk}/orders", turn=1, text=text)
        return response.status_code, response.json()["error"]

    text = cast.legal(game, "Ann")[0]
    assert answer(caller("Lou")) == (403, "forbidden")
    time_machine.move_to(game.turn.deadline + timedelta(seconds=1))
    assert answer(ann) == (409, "late")
    cast.pass_deadline(game, time_machine)
    assert answer(ann) == (409, "stale")


def test_press_goes_alone_or_with_an_order_and_is_held(ann, game):
    assert ann.send(f"/games/{game.pk}/press", text="One").json()["published_at"] is None
    ann.send(f"/games/{game.pk}/orders", turn=1, text=cast.legal(game, "Ann")[0], press={"text": "Two"})
    assert [letter.text for letter in Press.objects.held()] == ["One", "Two"]


def test_press_is_rate_limited(ann, game, monkeypatch):
    monkeypatch.setattr(limits, "PRESS", limits.Limit(1, "pieces of press", limits.HOUR))
    assert [ann.send(f"/games/{game.pk}/press", text=text).status_code for text in "ab"] == [201, 429]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ("{", 400, "not JSON"),
        ("[" * 100_000, 400, "not JSON"),
        ("[]", 422, "letter"),
        ("", 422, "letter"),
        ('{"text": 3}', 422, "text"),
        ('{"text": "Hello", "anonymus": true}', 422, "anonymus"),
        (json.dumps({"text": "x" * 10_001}), 422, "the limit is 10,000"),
        (json.dumps({"text": "x" * 300_000}), 413, "200,000 bytes"),
    ],
    ids=range(8),
)
def test_a_bad_body_is_told_why(ann, game, body, status, reason):
    response = ann.post(f"/api/v1/games/{game.pk}/press", body, content_type="application/json")
    assert response.status_code == status and reason in response.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_by_notepad_is_read(ann, game, encoding):
    body = '{"text": "Zoë"}\r\n'.encode(encoding)
    ann.post(f"/api/v1/games/{game.pk}/press", body, content_type="application/json")
    assert Press.objects.get().text == "Zoë"


def test_a_browsers_session_is_no_token(stranger, game):
    stranger.force_login(cast.account("Ann"))
    response = stranger.send(f"/games/{game.pk}/press", text="Hello")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(
    "end", [lambda: Token.objects.all().delete(), lambda: User.objects.update(is_active=False)]
)
def test_a_token_stops_when_it_is_revoked_or_its_account_barred(ann, end):
    assert ann.read("/me/due").status_code == 200 and Token.objects.get().used_at
    end()
    assert ann.read("/me/due").status_code == ann.read("/games").status_code == 401


def test_legal_orders_are_worked_out_once_for_a_position(caller, game):
    ann, path = caller("Ann"), f"/games/{game.pk}/legal"
    with patch.object(game.rules_class, "legal", autospec=True, side_effect=game.rules_class.legal) as legal:
        assert ann.read(path).json() == ann.read(path).json()
    assert legal.call_count == 1
    cast.play_turn(game, {"Ann": "Buns"})
    cast.play_turn(game, {"Ann": "Buns"})
    assert sorted(ann.read(path).json()["orders"]) == cast.legal(game, "Ann")
    assert "Buns" not in cast.legal(game, "Ann")


def test_what_is_due_says_when_the_order_on_file_is_illegal(caller, game):
    ann = caller("Ann")
    for text, is_illegal in [("Nonsense", True), ("Buns", False)]:
        cast.send(game, "Ann", text, insist=True)
        assert bool(ann.read("/me/due").json()["items"][0]["fault"]) == is_illegal


def test_an_order_is_judged_by_when_it_arrived(caller, game, time_machine):
    time_machine.move_to(game.turn.deadline + timedelta(seconds=2))
    ann, path, order = caller("Ann"), f"/api/v1/games/{game.pk}/orders", {"turn": 1, "text": "Buns"}
    for arrived, status in [(timezone.now(), 409), (game.turn.deadline, 201)]:
        assert ann.post(path, order, "application/json", **{ENVIRON_KEY: arrived}).status_code == status


def test_an_order_that_cannot_be_written_is_told_to_try_again(caller, game):
    def full_disk(execute, sql, *more):
        if sql.startswith('INSERT INTO "games_order"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *more)

    with connection.execute_wrapper(full_disk):
        refusal = caller("Ann").send(f"/games/{game.pk}/orders", turn=1, text="Buns")
    assert (refusal.status_code, refusal.json()["error"]) == (503, "busy")
