import pytest
from django.urls import reverse

from games.seats import actions as seats
from tests.support import cast
from tests.support.ordering import signed_in
from tests.support.pages import said

pytestmark = pytest.mark.django_db


def change(client, game, do, **fields):
    return client.post(reverse("games:seat", args=[game.pk]), {"do": do, **fields}, follow=True)


def page(client, game, **query):
    return client.get(game.get_absolute_url(), query)


def test_joining_and_leaving_are_harmless_to_click_twice():
    game, ann = cast.waiting(), signed_in("Ann")
    for _ in range(2):
        assert "You are in the game as Mrs Trellis" in said(
            change(ann, game, "join", pseudonym="Mrs Trellis")
        )
    assert game.seats.count() == 1
    for _ in range(2):
        assert "You have left" in said(change(ann, game, "leave"))
    assert not game.seats.exists()


def test_whoever_fills_the_list_is_taken_to_their_order():
    game = cast.waiting(joined=5)
    assert "Turn 1: send your order" in said(change(signed_in("Zed"), game, "join", pseudonym="Zed"))


def test_a_refused_pseudonym_is_kept_in_the_form():
    refused = change(signed_in("Bob"), cast.waiting(joined=1), "join", pseudonym="ANN")
    assert refused.status_code == 400
    assert "already has a “Ann”" in said(refused)
    assert 'value="ANN"' in refused.text


def test_a_pseudonym_sent_while_signed_out_is_back_in_the_form_after_signing_in(client):
    game = cast.waiting()
    asked = change(client, game, "join", pseudonym="Trellis & Co")
    back = signed_in("Ann").get(asked.wsgi_request.GET["next"])
    assert 'value="Trellis &amp; Co"' in back.text
    assert not game.seats.exists()


def test_an_invitation_is_needed_is_never_given_away_and_survives_signing_in(client):
    game, ann = cast.waiting(by_invitation=True), signed_in("Ann")
    assert "Ask its GM for the link" in said(page(ann, game))
    assert game.invitation not in page(ann, game, invitation="wrong").text
    assert change(ann, game, "join", pseudonym="Ann").status_code == 403
    assert f"invitation%3D{game.invitation}" in page(client, game, invitation=game.invitation).text
    assert f'value="{game.invitation}"' in page(ann, game, invitation=game.invitation).text
    change(ann, game, "join", pseudonym="Ann", invitation=game.invitation)
    assert game.seats.get().name == "Ann"


def test_only_teams_with_room_are_offered():
    game, ann = cast.waiting("flag", 3, team_sizes={"Red": 1, "Blue": 2}), signed_in("Ann")
    change(ann, game, "join", pseudonym="Ann", team="Red")
    assert '<option value="Red"' not in page(signed_in("Bob"), game).text
    change(ann, game, "team", team="Blue")
    assert "Red (1 free)" in page(signed_in("Bob"), game).text


def test_resigning_asks_first_and_a_standby_takes_the_seat():
    game, ann, lou = cast.running(), signed_in("Ann"), signed_in("Lou")
    assert "Stand down" in said(change(lou, game, "stand_by"))
    resign = reverse("games:resign", args=[game.pk])
    assert "Resign as Ann?" in said(ann.get(resign))
    assert not game.seats.filter(on_offer=True).exists()
    assert ann.post(resign).url == ann.post(resign).url == game.get_absolute_url()

    assert "Ann’s seat is on offer in Test game" in said(lou.get(reverse("games:home")))
    assert "Take over as Ann" in said(page(lou, game))
    for _ in range(2):
        taken = change(lou, game, "take", seat=game.seats.get(name="Ann").pk)
        assert "You are Ann." in said(taken) and "Turn 1: send your order" in said(taken)


def test_a_standby_can_stand_down():
    game, lou = cast.running(), signed_in("Lou")
    seats.stand_by(game.pk, cast.account("Lou"))
    change(lou, game, "stand_down")
    assert not game.standbys.exists()


def test_a_newcomer_asks_and_each_player_is_asked_for_consent():
    game, ann, lou = cast.running("anti-mc", 3), signed_in("Ann"), signed_in("Lou")
    while game.admission != "by consent":
        game = cast.play_turn(game)
    assert "Ask to join as a newcomer" in said(page(lou, game))
    assert "You have asked to join as Lou" in said(change(lou, game, "apply", pseudonym="Lou"))
    assert "Lou needs your consent" in said(ann.get(reverse("games:home")))
    assert "Consent to Lou" in said(page(ann, game))

    after = change(ann, game, "consent", application=game.applications.get().pk)
    assert "Consent to Lou" not in said(after)
    assert "needs your consent" not in said(ann.get(reverse("games:home")))
    assert "needs your consent" in said(signed_in("Bob").get(reverse("games:home")))
    change(lou, game, "withdraw")
    assert not game.applications.exists()


def test_a_game_that_takes_no_newcomers_offers_no_form():
    game = cast.running()
    assert "Ask to join" not in said(page(signed_in("Lou"), game))
    assert change(signed_in("Lou"), game, "apply", pseudonym="Lou").status_code == 400
