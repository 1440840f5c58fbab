"""The site sends nothing to an address that has not agreed to it, but the one letter that asks."""

import pytest
from django.test import Client

from games.accounts import actions as accounts
from games.core.errors import Forbidden, Refused
from games.correspondence import actions as correspondence
from games.lobby import actions as lobby
from games.mail import actions
from games.models import AddressRequest, Occupant, Order
from games.orders import actions as orders
from games.seats import actions as seats
from nomicweb.notices import bounces
from nomicweb.players.models import User
from tests.support import cast
from tests.support.mail import text_of
from tests.support.post import link_in


@pytest.fixture
def asked(post):
    """A running game whose GM has given an address for Ann."""
    game = cast.waiting()
    seat = lobby.seat_player(game.pk, cast.gm(), "Ann")
    for name in cast.NAMES[1:6]:
        lobby.join(game.pk, cast.account(name), name)
    desk = Client()
    desk.force_login(cast.gm())
    form = {"turn": "1.0", "seat": seat.pk, "address": ' "Ann Smith" <Ann@Example.com> '}
    for _ in range(2):
        desk.post(f"/admin/games/game/{game.pk}/give-address/", form)
    return cast.fresh(game)


def ann(game):
    return game.seats.get(name="Ann")


def test_until_they_agree_an_address_gets_only_the_one_letter_that_asks(asked, post, client):
    cast.play_turn(asked, {"Ann": None})
    (letter,) = post.to("Ann")
    assert "Are you" in client.get(link_in(letter)).text
    assert ann(asked).user is None and "example.com" not in cast.log(asked)


def test_one_reply_agrees_and_brings_the_call_for_orders(asked, post):
    post.reply("Ann", "Yes please, no problem")
    assert "To order for turn 1" in text_of(post.last("Ann"))
    assert "Turn 1: Buns" in post.reply("Ann", "Buns")
    cast.play_turn(asked, {"Ann": None})
    assert "Ann: Buns" in text_of(post.last("Ann", "turn 1 report"))
    assert "called for no order" in post.reply(post.last("Ann", "will you"), "Tongue")


def test_one_click_agrees_and_opens_the_order_page_as_does_the_link_in_every_letter(asked, post, client):
    for _ in range(2):
        assert "You are <b>Ann</b>" in client.post(link_in(post.last("Ann", "will you")), follow=True).text
    cast.play_turn(asked, {"Ann": None})
    assert len(post.to("Ann")) == 3
    for letter in post.to("Ann")[1:]:
        assert "You are <b>Ann</b>" in Client().get(link_in(letter), follow=True).text
    altered = link_in(post.last("Ann"))[:-3] + "00/"
    assert "You are <b>" not in Client().get(altered, follow=True).text


def test_no_is_final_and_the_gm_is_told(asked, post):
    post.reply("Ann", "No thanks.")
    assert len(post.to("Ann")) == 1 and "said no" in cast.notices("gm", "gm")[-1].body
    with pytest.raises(Refused, match="said no"):
        actions.give_address(asked.pk, cast.gm(), ann(asked).pk, "ann@example.com")


def test_nobody_else_can_agree_and_a_mistyped_address_loses_its_chance(asked, post, client):
    letter = post.last("Ann")
    assert post.reply(letter, "Yes", From="eve@example.com") == ""
    actions.give_address(asked.pk, cast.gm(), ann(asked).pk, "anne@example.com")
    post.reply(letter, "Yes")
    assert client.post(link_in(letter)).status_code == 409
    assert ann(asked).user is None and len(post.to("Ann")) == 1


def test_only_a_gm_with_no_seat_gives_an_address_and_only_to_a_postal_seat(asked):
    with pytest.raises(Forbidden):
        actions.give_address(asked.pk, cast.gm("other"), ann(asked).pk, "x@example.com")
    with pytest.raises(Refused, match="not a postal player"):
        actions.give_address(asked.pk, cast.gm(), asked.seats.get(name="Bob").pk, "x@example.com")


def test_a_new_address_inherits_no_order_and_the_old_one_can_send_none(post):
    game = post.postal_game()
    post.reply("Ann", "Danglies")
    old = post.last("Ann")
    actions.give_address(game.pk, cast.gm(), ann(game).pk, "new@example.com")
    post.reply("new@example.com", "Yes")
    assert ann(game).duty == "awaited" and not ann(game).occupant.orders.exists()
    assert "taken over your seat" in text_of(post.last("Ann"))
    assert post.reply(old, "Buns") == "" and Order.objects.count() == 1


def test_stop_ends_the_letters_and_the_links_but_not_the_seat(post, client):
    game = post.postal_game()
    letter = post.last("Ann")
    post.reply(letter, "STOP")
    cast.play_turn(game, {"Ann": None})
    assert post.last("Ann")["Message-ID"] == letter["Message-ID"]
    assert "You are <b>" not in client.get(link_in(letter), follow=True).text
    assert ann(game).occupant.plays_through_gm and "no more letters" in cast.notices("gm", "gm")[-1].body


def test_an_order_that_comes_with_stop_is_filed_and_gets_the_last_letter(post):
    game = post.postal_game()
    answer = post.reply("Ann", "Buns\n\nUnsubscribe")
    assert "Turn 1: Buns" in answer and "no more letters" in answer and not post.last("Ann")["Reply-To"]
    assert ann(game).occupant.plays_through_gm and ann(game).occupant.orders.get().text == "Buns"


def test_an_order_that_the_gm_enters_can_be_replaced_by_mail_and_the_gm_can_release_the_seat(post):
    game = post.postal_game()
    orders.enter_orders(game.pk, cast.gm(), game.turn.ref, {ann(game).pk: "Buns"})
    assert ann(game).duty == "sent" and "in place of" in post.reply("Ann", "Tongue")
    seats.release_seat(game.pk, cast.gm(), ann(game).pk)
    assert "released" in text_of(post.last("Ann"))


def test_signing_up_makes_the_seats_an_account_whose_address_needs_no_confirming(post, client):
    games = [post.postal_game(), post.postal_game()]
    letter = post.last("Ann")
    client.get(link_in(letter))
    form = {
        "username": "ann",
        "email": "ann@example.com",
        "password1": "tufnell-park",
        "password2": "tufnell-park",
    }
    client.post("/accounts/signup/", form)
    user = User.objects.get(username="ann")
    assert [(ann(game).user, ann(game).occupant.kind) for game in games] == [(user, "account")] * 2
    assert "Turn 1: Buns" in post.reply(letter, "Buns")
    assert not any("Confirm" in each["Subject"] for each in post.to("Ann"))
    assert "You are <b>" not in Client().get(link_in(letter), follow=True).text


def test_closing_an_account_erases_the_address_that_it_once_played_by_mail_from(post):
    game, user = post.postal_game(), cast.account("Zed")
    accounts.adopt_postal_player(ann(game).user, user)
    accounts.close_account(user)
    assert not AddressRequest.objects.filter(address="ann@example.com").exists()


def test_an_account_takes_postal_seats_only_when_it_asks_and_never_a_second_in_one_game(post, client):
    game, link = post.postal_game(), link_in(post.last("Ann"))
    User.objects.create_user("zed", password="tufnell-park", date_joined="2020-01-01T00:00Z")
    client.get(link)
    client.post("/accounts/login/", {"login": "zed", "password": "tufnell-park"})
    assert "Add them to my account" in client.get(link).text and ann(game).user.is_guest
    for other in (cast.account("Bob"), cast.gm()):
        browser = Client()
        browser.force_login(other)
        assert browser.post(link).status_code in (400, 403)
    client.post(link)
    assert ann(game).user.username == "zed"


def test_two_players_who_share_an_address_are_kept_apart(post):
    game = cast.waiting()
    for name in ("Ann", "Bob"):
        actions.give_address(
            game.pk, cast.gm(), lobby.seat_player(game.pk, cast.gm(), name).pk, "us@example.com"
        )
        post.reply("us@example.com", "Yes")
    assert len({occupant.user_id for occupant in Occupant.objects.all()} - {None}) == 2


def test_a_bounce_is_told_to_the_gm_and_the_player_who_can_start_their_mail_again(post, client):
    game, link = post.postal_game(), link_in(post.last("Ann"))
    bounces.pause("ann@example.com")
    assert "A letter to Ann could not be delivered" in cast.notices("gm", "gm")[-1].body
    count = len(post.to("Ann"))
    cast.play_turn(game, {"Ann": None})
    assert len(post.to("Ann")) == count
    assert "your mail is paused" in client.get(link, follow=True).text
    assert "start my mail again" in client.get("/me/").text
    client.post("/account/mail/restart/")
    assert not bounces.is_paused("ann@example.com")


def test_what_is_no_address_is_refused_by_the_form(asked, client):
    client.force_login(cast.gm())
    for typed in ("(" * 5000 + "@x", "a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com"):
        form = {"turn": "1.0", "seat": ann(asked).pk, "address": typed}
        assert client.post(f"/admin/games/game/{asked.pk}/give-address/", form).status_code == 200
    assert ann(asked).occupant.address_requests.count() == 1


@pytest.mark.parametrize(
    "address", ["GM-account@example.com", "gm-account+x@example.com", "co-account@example.com"]
)
def test_a_gms_own_address_cannot_be_given_to_a_seat(asked, address):
    asked.gms.add(cast.gm("co"))
    with pytest.raises(Refused, match="one of the game’s GMs"):
        actions.give_address(asked.pk, cast.gm(), ann(asked).pk, address)


def test_a_first_address_is_shown_nothing_secret_from_before(post, client):
    game = cast.waiting("mornington", 4, team_sizes={"Red": 2, "Blue": 2}, table_talk=True)
    seat = lobby.seat_player(game.pk, cast.gm(), "Ann", team="Red")
    for name in cast.NAMES[1:4]:
        lobby.join(game.pk, cast.account(name), name, team="Red" if name == "Bob" else "Blue")
    correspondence.write_to_team(game.pk, cast.account("Bob"), "Our secret plan")
    correspondence.talk(game.pk, cast.account("Cy"), "Between us players")
    actions.give_address(game.pk, cast.gm(), seat.pk, "ann@example.com")
    post.reply("Ann", "Yes")
    correspondence.write_to_team(game.pk, cast.account("Bob"), "Welcome aboard")
    page = client.get(link_in(post.last("Ann")), follow=True).text
    assert "Welcome aboard" in page and "secret plan" not in page and "Between us" not in page


def test_an_order_entered_before_the_first_address_is_not_shown_and_its_loss_costs_no_fine(asked, post):
    orders.enter_orders(asked.pk, cast.gm(), asked.turn.ref, {ann(asked).pk: "Danglies"})
    post.reply("Ann", "Yes")
    assert "send these again: the order for turn 1" in " ".join(text_of(post.last("Ann")).split())
    assert not ann(asked).occupant.orders.exists()
    assert cast.report(cast.play_turn(asked, {"Ann": None}), 1)["Ann"]["fines"] == 0
