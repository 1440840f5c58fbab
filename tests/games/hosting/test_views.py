"""Starting a game, following its link as a guest, and what an unlisted game shows to whom."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import tasks
from games.engine.registry import GAMES
from games.models import Game, SiteSettings
from nomicweb.players.models import User
from tests.support import cast
from tests.support.desk import Admin
from tests.support.ordering import practise, signed_in
from tests.support.pages import said, words
from tests.support.visiting import GAME_PAGES, SITE_PAGES, Visitor, owner, places

pytestmark = pytest.mark.django_db
FORM = {"kind": "czech", "size": 2, "pace": 60, "who": "link", "name": "Ann"}
PASSWORD = "tufnell-park"


def start(client, **changes):
    return client.post("/games/new/", FORM | changes, follow=True)


def sit(client, game, name="Bob"):
    client.get(game.link_to_join)
    form = {"do": "join", "pseudonym": name, "invitation": game.invitation}
    return client.post(f"/games/{game.pk}/seat/", form, follow=True)


def sign_up(client):
    form = {"username": "bob", "email": "bob@example.org", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", form, follow=True)


def test_the_form_gives_a_link_with_preview_tags_and_a_friend_needs_only_a_pseudonym(client):
    waiting = start(signed_in("Ann"))
    game = Game.objects.get()
    assert f'value="{game.link_to_join}"' in waiting.text and game.title == "Ann’s game of The Czech Variant"
    preview = Client().get(game.link_to_join).text
    assert all(f'property="og:{tag}"' in preview for tag in ("title", "description", "image"))
    seated = sit(client, game)
    assert seated.request["PATH_INFO"] == f"/games/{game.pk}/orders/"
    assert "You are in the game as Bob" in said(seated)
    assert cast.fresh(game).status == "running" and not game.gms.exists()


@pytest.mark.parametrize("kind", GAMES.automatic)
def test_every_game_starts_at_its_largest_size_with_computers_in_the_empty_seats(kind):
    ann, size = signed_in("Ann"), max(GAMES[kind].info.sizes)
    start(ann, kind=kind, size=size, name="Atlas")
    game = Game.objects.get()
    for _ in range(2):
        assert ann.post(f"/games/{game.pk}/seat/", {"do": "computers"}).status_code == 302
    assert cast.fresh(game).status == "running" and game.seats.count() == size


def test_a_double_click_opens_one_game_and_seats_one_guest():
    ann = signed_in("Ann")
    assert start(ann, size=4).redirect_chain == start(ann, size=4).redirect_chain
    game, first, second = Game.objects.get(), Client(), Client()
    first.get(game.link_to_join)
    second.cookies.update(first.cookies)
    assert all("You are in the game as Bob" in said(sit(half, game)) for half in (first, second))
    assert game.seats.count() == 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"size": 5}, "players, not 5"),
        ({"computers": 2}, "room for you and 1 more"),
        ({"in_teams": "on"}, "not played in teams"),
        ({"name": "a:b"}, "cannot have a colon"),
        ({"title": "x" * 81}, "the limit is 80"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(change, reason):
    refused = start(signed_in("Ann"), **{"title": "Tuesday night"} | change)
    assert reason in said(refused) and change.get("title", "Tuesday night") in refused.text
    assert not Game.objects.exists()


def test_a_stranger_signs_up_and_comes_back_to_the_form_as_they_filled_it(client):
    back = start(client, title="Tuesday night").context["redirect_field_value"]
    sign_up(client)
    assert 'value="Tuesday night"' in client.get(back).text and not Game.objects.exists()


def test_the_owner_limits_open_games_or_turns_them_off(client):
    ann, settings = signed_in("Ann"), Admin(owner()).open("/admin/games/game/settings/")
    settings.send(open_games_each="1")
    start(ann)
    assert "The limit is 1 unfinished" in said(start(ann, title="Another"))
    settings.send(players_start_games=None)
    assert start(signed_in("Bob")).status_code == 403 and "/games/new/" not in client.get("/").text
    assert Game.objects.count() == SiteSettings.objects.count() == 1


def test_the_host_can_only_fill_the_list_and_passes_that_on_by_leaving():
    game, ann, bob = cast.table(size=4, joined=2), signed_in("Ann"), signed_in("Bob")
    seat = f"/games/{game.pk}/seat/"
    assert bob.post(seat, {"do": "computers"}).status_code == 403
    ann.post(seat, {"do": "leave"})
    assert cast.fresh(game).host == cast.account("Bob")
    assert bob.post(seat, {"do": "leave"}).url == "/me/" and not Game.objects.exists()


def test_an_owner_who_plays_at_a_table_cannot_manage_it():
    game, boss = cast.table(size=3, joined=1), Admin(owner())
    assert boss.client.get(f"/admin/games/game/{game.pk}/change/").status_code == 200
    sit(boss.client, game)
    assert boss.client.get(f"/admin/games/game/{game.pk}/change/").status_code == 404


@pytest.mark.parametrize("how", ["signing up", "signing in"])
def test_a_guest_keeps_their_seat_and_practice_games(client, how):
    game, before = cast.table(joined=1, is_unlisted=True), practise(client, "cottaging")
    sit(client, game)
    after = practise(client, "czech")
    if how == "signing up":
        sign_up(client)
    else:
        User.objects.create_user("bob", password=PASSWORD)
        client.post("/accounts/login/", {"login": "bob", "password": PASSWORD})
    elsewhere = Client()
    elsewhere.force_login(User.objects.get(username="bob"))
    assert {elsewhere.get(f"/games/{each.pk}/orders/").status_code for each in (game, before, after)} == {200}
    assert "gamestart" in words(elsewhere.get("/inbox/")) and not User.objects.filter(is_guest=True).exists()


def test_a_guest_who_signs_in_as_a_rival_does_not_get_two_seats(client):
    game = cast.table(joined=1)
    sit(client, game)
    User.objects.filter(username="ann-account").update(
        password=User.objects.create_user("x", password=PASSWORD).password
    )
    client.post("/accounts/login/", {"login": "ann-account", "password": PASSWORD})
    assert list(game.seats.filter(on_offer=True).values_list("name", flat=True)) == ["Bob"]


def test_a_guest_can_do_only_what_a_table_needs(client):
    sit(client, cast.table(joined=1))
    gms = cast.waiting()
    for address, form in [
        (f"/games/{gms.pk}/seat/", {"do": "join", "pseudonym": "Bob"}),
        ("/account/tokens/", {"name": "Bot"}),
        ("/games/new/", FORM),
    ]:
        assert client.post(address, form).url.startswith("/accounts/")
    assert "You are a guest" in words(client.get("/account/"))


def test_an_unlisted_game_is_nowhere_to_be_found_even_once_it_has_ended():
    game = cast.table(title="Zqsecret", is_unlisted=True, identities="always", players=["Ann", "Bob"])
    cast.send(game, "Ann", ready=True)
    waiting, bob = cast.table(joined=1, title="Zqsecret", is_unlisted=True), Visitor(cast.account("Bob"))
    strangers = (Visitor(), Visitor(owner()))
    for status, row in (("running", waiting), ("running", game), ("finished", game)):
        Game.objects.filter(pk=game.pk).update(status=status, finished_at=timezone.now())
        values = places(row, cast.account("Ann")) | {"calendar": "none"}
        for page in GAME_PAGES:
            bob.get(page.format(**values))  # Which would fill any cache.
            for visitor in strangers:
                response = visitor.get(page.format(**values))
                assert response.status_code != 200 and b"zqsecret" not in response.content.lower(), page
        for page in SITE_PAGES if row == game else ():
            if not page.startswith(("/map/", "/rules/")):  # They are slow, and read no game.
                assert b"zqsecret" not in strangers[1].get(page.format(**values)).content.lower(), page
    assert "Zqsecret" in bob.get(game.get_absolute_url()).text


def test_whoever_has_the_link_can_read_all_of_an_unlisted_game(client):
    game = cast.table(is_unlisted=True)
    assert client.get(f"/games/{game.pk}/?invitation=wrong").status_code == 404
    client.get(game.link_to_join)
    report = client.get(f"/games/{game.pk}/turns/0/")
    assert report.status_code == 200 and "private" in report["Cache-Control"]


def test_a_game_that_everyone_has_left_alone_ends_and_writes_no_more(time_machine):
    game = cast.table("czech")
    while game.turn:
        game = cast.pass_deadline(game, time_machine)
    assert game.turns_played == 6 and "nobody was playing" in game.outcome
    assert (
        cast.account("Ann").notices.latest("pk").kind == "game_over"
        and cast.difference_on_replay(game) is None
    )


def test_one_player_who_keeps_ordering_keeps_it_going(time_machine):
    game = cast.table("cottaging", 6)
    for _ in range(4):
        cast.send(game, "Cy")
        game = cast.pass_deadline(game, time_machine)
    assert game.status == "running"


def test_an_idle_list_is_deleted_with_its_guests_and_an_idle_pause_is_abandoned(client, time_machine):
    waiting, paused = cast.table(size=3, joined=1), cast.table(computers=1, players=["Ann", "Colossus"])
    sit(client, waiting)
    signed_in("Ann").post(f"/games/{paused.pk}/orders/", {"propose": "1 0 pause"})
    for days, statuses in [(29, ["open", "paused"]), (2, ["finished"])]:
        time_machine.move_to(timezone.now() + timedelta(days=days))
        tasks.prune()
        assert [game.status for game in Game.objects.order_by("pk")] == statuses
    assert not User.objects.filter(is_guest=True).exists()


def test_a_rematch_is_one_press_and_seats_those_who_accept():
    game, ann, bob = cast.table(size=3, computers=1, is_unlisted=True), signed_in("Ann"), signed_in("Bob")
    seat = f"/games/{game.pk}/seat/"
    assert ann.post(seat, {"do": "rematch"}).status_code == 400
    for player in (ann, bob):
        player.post(f"/games/{game.pk}/orders/", {"propose": "1 0 draw"})
    assert bob.post(seat, {"do": "rematch"}).url == bob.post(seat, {"do": "rematch"}).url
    again = cast.fresh(game).rematch
    assert again.status == "open" and "Accept the rematch" in words(ann.get(f"/games/{game.pk}/orders/"))
    assert ann.post(seat, {"do": "rematch"}).url == f"/games/{again.pk}/orders/"
    again = cast.fresh(again)
    assert again.status == "running" and again.is_unlisted and sorted(again.players) == sorted(game.players)
