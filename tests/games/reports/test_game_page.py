import pytest
from django.core.cache import caches

from games.announcements import actions as announcements
from games.core.formats import local_time
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.registry import GAMES
from games.game_settings import actions as game_settings
from games.models import Game
from tests.support import cast
from tests.support.pages import queries, words
from tests.support.seventh_game import seventh_game  # noqa: F401

pytestmark = pytest.mark.django_db


def page(client, game, rest=""):
    return words(client.get(f"/games/{game.pk}/{rest}"))


def test_a_waiting_list_says_how_many_are_wanted(client):
    game = cast.waiting(joined=2)
    assert "Waiting for 4 more players" in page(client, game)
    assert client.get(f"/games/{game.pk}/state/").status_code == 404


def test_a_running_game_says_who_is_to_play_and_by_when(client):
    game = cast.play_turn(cast.running())
    assert f"Turn 2: everyone is to play Orders are due by {local_time(game.turn.deadline)}" in page(
        client, game
    )


def test_an_announcement_heads_the_page_until_the_next_report_and_stays_in_the_log(client):
    game = cast.running()
    announcements.announce(game.pk, cast.gm(), "Mind the gap.")
    assert "From the GM," in page(client, game)
    cast.play_turn(game)
    assert "From the GM," not in page(client, game)
    assert "Announcement by gm-account: Mind the gap." in page(client, game, "log/")


def test_the_end_brings_out_identities_and_statements(client):
    game = cast.running()
    assert "ann-account" not in page(client, game)
    game = cast.play_out(game)
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("I was robbed."))
    shown = page(client, game)
    assert game.outcome in shown
    assert "Ann played by ann-account" in shown
    assert "End-game statements I was robbed. Ann" in shown


def test_a_teams_channel_is_published_at_the_end(client):
    game = cast.running("flag", 2, team_sizes={"Red": 1, "Blue": 1})
    correspondence.write_to_team(game.pk, cast.account("Ann"), "Go by Bank.")
    assert "Go by Bank" not in page(client, game)
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "Time.")
    assert "Ann: Go by Bank." in page(client, game)


@pytest.mark.usefixtures("seventh_game")
def test_a_game_with_no_templates_reads_well(client):
    game = cast.running("matches", 2)
    first, second = game.players
    cast.send(game, first, "take 2", ready=True)
    for rest in ("", "turns/1/", "state/"):
        shown = page(client, game, rest)
        assert f"Round 1: {second} to play" in shown
        assert f"{first}: Take 2" in shown
        assert f"{first} takes 2." in shown
    assert f"1. {first}: Take 2" in client.get(f"/games/{game.pk}/state.txt").text
    assert f"{first} takes 2." in words(client.get("/zine/"))
    assert "The players take turns" in words(client.get("/rules/matches/"))


@pytest.mark.parametrize("slug", list(GAMES))
def test_every_game_has_rules_that_credit_its_designer(client, slug):
    assert GAMES[slug].info.credit in words(client.get(f"/rules/{slug}/"))
    assert f"/rules/{slug}/" in client.get("/rules/").text


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/whist/").status_code == 404


def test_query_counts_do_not_grow_with_games_players_or_turns(client):
    def counts(game):
        caches["template_fragments"].clear()
        own = ["", "turns/1/", "turns/1.txt", "state/", "state.txt", "log/", "check/", "feed.atom"]
        addresses = ["/", "/games/", "/games/running/", "/zine/", "/zine/issues/", "/feed.atom"]
        return [queries(client, each) for each in (*addresses, *(f"/games/{game.pk}/{rest}" for rest in own))]

    cast.waiting(joined=1)
    small = cast.running()
    correspondence.write_press(small.pk, cast.account("Ann"), PressDraft("Hello."))
    few = counts(cast.play_turn(cast.play_turn(small)))
    cast.waiting(joined=3)
    big = cast.running(size=12)
    for name in cast.NAMES[:3]:
        correspondence.write_press(big.pk, cast.account(name), PressDraft("Hello."))
        cast.play_turn(big)
    assert counts(big) == few


def test_markup_in_a_title_stays_text(client):
    game = cast.play_turn(cast.running(title="<i id=x>&"))
    own = [f"/games/{game.pk}/{rest}" for rest in ("", "turns/1/", "state/", "log/", "check/", "feed.atom")]
    for address in ("/", "/games/", "/zine/", "/feed.atom", *own):
        text = client.get(address).text
        assert "&lt;i id=x&gt;&amp;" in text
        assert "<i id=x>" not in text


def test_practice_games_are_in_no_list(client):
    cast.play_turn(cast.running(title="My own"))
    Game.objects.update(is_practice=True)
    for address in ("/", "/games/", "/games/running/", "/zine/", "/feed.atom"):
        assert "My own" not in words(client.get(address))


@pytest.mark.parametrize("name", ["gm", "other"])
def test_only_its_own_gm_is_led_from_a_game_to_the_desk(client, name):
    game = cast.running()
    client.force_login(cast.gm(name))
    assert (f"/admin/games/game/{game.pk}/" in client.get(game.get_absolute_url()).text) == (name == "gm")


def test_an_announcement_stays_however_much_is_logged_after_it(client):
    game = cast.running()
    announcements.announce(game.pk, cast.gm(), "The GM is away on Friday.")
    for number in range(8):
        game_settings.retitle(game.pk, cast.gm(), f"Title {number}")
    assert "The GM is away on Friday." in client.get(game.get_absolute_url()).text
