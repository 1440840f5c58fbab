import html
import json
import re

import pytest
from django.core.cache import caches
from playwright.sync_api import expect

from games.turns import actions as turns
from tests.support import cast
from tests.support.pages import queries, words

pytestmark = pytest.mark.django_db


def play(game, *orders):
    for text in orders:
        (player,) = cast.fresh(game).turn.to_play.values()
        cast.send(game, player, text, ready=True)
    return cast.fresh(game)


@pytest.fixture
def game():
    orders = ["Angel (NT) [Home]", "Oval (NT) [Home]", "Euston (NT) [Blocking Bank] [Red Token on Euston]"]
    return play(cast.running("mornington", 2), *orders)


def drawing(response):
    return json.loads(html.unescape(re.search(r'data-scene="(.*?)"', response.text)[1]))


def test_a_report_gives_the_turn_in_notation_in_english_and_on_the_map(client, game):
    response = client.get(f"/games/{game.pk}/turns/3/")
    assert f"{game.players[0]}: Euston (NT) [Blocking Bank]" in words(response)
    assert "rode from Angel on the Northern line to Euston." in words(response)
    ((start, _, end),) = [trail["path"] for trail in drawing(response)["trails"]]
    assert (start, end) == ("Angel", "Euston")


def test_an_earlier_turn_shows_the_position_as_it_was(client, game):
    marks = drawing(client.get(f"/games/{game.pk}/turns/1/"))["marks"]
    assert [mark["station"] for mark in marks if mark["shape"] == "player"] == ["Angel"]


def test_the_state_document_is_the_same_as_a_page_and_as_text(client, game):
    first, second = game.players
    page, text = (client.get(f"/games/{game.pk}/{rest}") for rest in ("state/", "state.txt"))
    facts = [f"{second}: Oval", f"Bank, by {first}", "Euston: Re", f"{first}: Angel (NT) [Home]"]
    for fact in (*facts, *game.position["wild"]):
        assert fact in words(page)
        assert fact in text.text


def test_a_missed_turn_is_marked_and_its_fine_told(client, game):
    turns.run_turn_now(game.pk, cast.gm(), game.turn.ref)
    page = words(client.get(f"/games/{game.pk}/turns/4/"))
    assert "NMR No order was received" in page
    assert "Bronze for a missed turn" in page


def test_a_player_who_is_out_is_in_parentheses(client):
    game = play(cast.running("anti-mc", 2), "Warren Street [Home]", "Oval [Home]", "Mornington Crescent")
    assert f"({game.players[0]}) Out" in words(client.get(f"/games/{game.pk}/state/"))


def test_the_zine_groups_turns_by_round(client, game):
    assert re.search(
        r"Round 1 1 \w+: Angel .* 2 \w+: Oval .* Round 2 3 \w+: Euston", words(client.get("/zine/"))
    )


@pytest.mark.parametrize(
    ("kind", "fields", "heading"),
    [
        ("czech", {}, "Ann's pieces"),
        ("flag", {"team_sizes": {"Red": 1, "Blue": 1}}, "Flag (R): at"),
        ("ostrich", {}, "Ostrich (ordered by"),
    ],
)
def test_each_variant_shows_what_is_its_own(client, kind, fields, heading):
    game = cast.running(kind, 2, **fields)
    for _ in range(5):
        game = play(game, next(order for order in cast.legal(game, *game.turn.to_play) if order != "Pass"))
    for rest in ("", "turns/5/", "state/"):
        assert heading in words(client.get(f"/games/{game.pk}/{rest}"))


def test_query_counts_do_not_grow_with_turns(client, game):
    def counts():
        caches["template_fragments"].clear()
        return [queries(client, f"/games/{game.pk}/{rest}") for rest in ("", "turns/2/", "state/")]

    few = counts()
    play(game, *["Pass"] * 6)
    assert counts() == few


def test_a_reader_steps_through_the_game_without_reloading_the_map(live_server, game, page):
    page.goto(f"/games/{game.pk}/turns/1/")
    expect(page.locator("#map [data-at='Angel'] .player")).to_have_count(1)
    page.evaluate("window.sameDocument = true")
    page.get_by_role("link", name="Next").focus()
    for name in (f"Round 1: {game.players[1]}", f"Round 2: {game.players[0]}"):
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator("#map [data-at='Bank'] .block")).to_have_count(1)
    expect(page.get_by_role("region", name="What happens next").locator(".countdown")).to_have_count(1)
    expect(page).to_have_url(f"/games/{game.pk}/turns/3/")
    page.keyboard.press("Home")
    expect(page.get_by_role("heading", level=1)).to_have_text("Gamestart")
    expect(page.locator("#map .marks .player")).to_have_count(0)
    assert page.evaluate("window.sameDocument")


def test_without_javascript_the_steps_are_links(live_server, game, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"/games/{game.pk}/turns/2/")
    page.get_by_role("link", name="Next").click()
    page.get_by_text("The map in words").click()
    expect(page.get_by_text("Block is at Bank")).to_be_visible()
