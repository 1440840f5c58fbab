import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.models import Game, Seed
from nomicweb.ops import limits
from tests.support import cast


def test_games_are_paged_newest_first_and_filtered(stranger, game):
    later = [cast.waiting().pk for _ in range(3)]
    page = stranger.read("/games", limit=2, offset=1).json()
    assert (page["count"], [item["id"] for item in page["items"]]) == (4, [later[1], later[0]])
    assert stranger.read("/games", status="running", kind="cottaging").json()["count"] == 1


@pytest.mark.parametrize(
    "query", [{"limit": 101}, {"offset": -1}, {"offset": 10**30}, {"kind": "\0"}, {"status": "x"}]
)
def test_a_bad_query_is_told_which_part(stranger, query):
    response = stranger.read("/games", **query)
    assert response.status_code == 422 and response.json()["detail"].startswith(*query)


def test_a_game_gives_its_open_turn_and_standings(stranger, game):
    shown = stranger.read(f"/games/{game.pk}").json()
    assert shown["turn"] == {"number": 1, "revision": 0}
    assert {row["player"] for row in shown["standings"]["rows"]} == set(cast.NAMES[:6])


def test_a_report_has_its_rulings_events_and_press(stranger, game):
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Well met."))
    cast.play_turn(game, {"Bob": None})
    report = stranger.read(f"/games/{game.pk}/turns/1").json()
    assert [ruling["actor"] for ruling in report["rulings"] if ruling["ruling"] == "nmr"] == ["Bob"]
    assert report["events"] and all(event["type"] and event["text"] for event in report["events"])
    assert report["press"] == stranger.read(f"/games/{game.pk}/press").json()["items"]
    assert report["press"][0]["author"] == "Ann"
    assert stranger.read(f"/games/{game.pk}/turns", offset=1).json()["items"] == [report]


@pytest.mark.parametrize("path", ["/turns/1", "/turns/1?revision=0", f"/turns/{10**30}", "0" * 30])
def test_an_open_turn_or_an_unknown_game_is_not_found(stranger, game, path):
    assert stranger.get(f"/api/v1/games/{game.pk}{path}").json()["error"] == "not_found"


def test_nothing_secret_is_in_any_answer(caller, db):
    game = cast.running(by_invitation=True)
    cast.send(game, "Ann", "SECRET order", insist=True, letter=PressDraft("SECRET press"))
    bob = caller("Bob")
    paths = [
        f"/games/{game.pk}{part}"
        for part in ("", "/turns", "/turns/0", "/press", "/log", "/legal", "/orders")
    ]
    for response in map(bob.read, ["/games", "/me/due", *paths]):
        assert response.status_code == 200
        for secret in ("SECRET", "ann-account", Seed.objects.filter(game=game).get().secret, game.invitation):
            assert secret not in response.text


def test_a_practice_game_is_only_its_players(stranger, caller, game):
    Game.objects.update(is_practice=True)
    codes = [each.read(f"/games/{game.pk}").status_code for each in (stranger, caller("Lou"), caller("Ann"))]
    assert codes == [404, 404, 200] and stranger.read("/games").json()["count"] == 0


def test_lists_take_no_more_queries_as_they_grow(stranger, game):
    def queries():
        with CaptureQueriesContext(connection) as made:
            stranger.read("/games")
            stranger.read(f"/games/{game.pk}/turns")
        return len(made)

    before = queries()
    cast.running()
    cast.play_turn(game)
    assert queries() == before


def test_too_many_requests_are_told_when_to_come_back(stranger, caller, monkeypatch):
    monkeypatch.setattr(limits, "API", limits.Limit(2, "API requests", limits.MINUTE))
    *_, last, refused = [stranger.read("/games") for _ in range(3)]
    assert (last.status_code, refused.status_code) == (200, 429) and 0 < int(refused["Retry-After"]) <= 60
    assert caller("Ann").read("/games").status_code == 200


def test_the_reference_page_describes_every_path_of_the_schema(stranger):
    page = stranger.read("/docs").text
    paths = stranger.read("/openapi.json").json()["paths"]
    assert "/api/v1/games/{game_id}/orders" in paths
    assert all(f"{path}<" in page for path in paths) and 'id="Problem"' in page


def test_a_malformed_id_and_a_wrong_method_are_refused_in_json(stranger):
    for path in ("/games/abc", "/games/-1/turns", "/nowhere"):
        assert stranger.read(path).json()["error"] == "not_found"
    refusal = stranger.delete("/api/v1/games/1")
    assert (refusal.status_code, refusal.json()["error"], refusal["Allow"]) == (405, "wrong_method", "GET")


def test_the_schema_says_where_a_token_is_needed_and_where_it_is_optional(stranger):
    paths = stranger.read("/openapi.json").json()["paths"]
    assert paths["/api/v1/games"]["get"]["security"] == [{}, {"PersonalToken": []}]
    assert paths["/api/v1/me/due"]["get"]["security"] == [{"PersonalToken": []}]
