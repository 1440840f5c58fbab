"""Every notice is true when it is written."""

from datetime import timedelta

import pytest

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.models import TurnRef
from games.orders import actions as orders
from games.seats import actions as seats
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_an_order_that_has_become_illegal_is_reported_with_the_real_deadline():
    game = cast.running()
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(2), "Buns + Handcuffs")
    cast.play_turn(game, {"Ann": "Tongue + Handcuffs"})
    (notice,) = cast.notices("Ann", "order_trouble")
    assert notice.text.endswith("The deadline for turn 2 is Monday 11 January 2027, 12:00 GMT.")


def test_the_receipt_for_an_illegal_order_says_so_first():
    cast.send(cast.running(), "Ann", "Bunz", insist=True)
    (receipt,) = cast.notices("Ann", "receipt")
    assert receipt.subject.endswith("(illegal order)")
    assert receipt.text.startswith("Your order is on file, but it is illegal.")


def test_receipts_show_which_stands_whatever_order_they_arrive_in():
    game = cast.running()
    first = cast.send(game, "Ann", "Buns")
    cast.send(game, "Ann", "Tongue")
    one, two = (notice.text for notice in cast.notices("Ann", "receipt"))
    assert "This is order 1 for the turn." in one
    assert f"This is order 2 for the turn, in place of {first.receipt}." in two


def test_resuming_when_all_are_ready_promises_no_deadline():
    game = cast.running(early_resolution=True)
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    for name in game.players:
        cast.send(game, name, "Buns", ready=True)
    deadlines.resume(game.pk, cast.gm(), game.turn.ref)
    assert cast.fresh(game).turns_played == 1
    assert cast.notices("Ann", "deadline_moved")[-1].text.endswith("so it is played now.")
    assert "deadline for turn 1" not in cast.log(game)


def test_a_standby_and_the_log_are_told_only_the_new_deadline(clock):
    game = cast.running()
    seats.resign(game.pk, cast.account("Ann"))
    clock.move_to(game.turn.deadline - timedelta(minutes=2), tick=False)
    seats.take_seat(game.pk, cast.account("Gus"), game.seats.get(name="Ann").pk)
    said = {
        notice.text.partition("The deadline for turn 1 is ")[2]
        for notice in cast.account("Gus").notices.all()
    }
    assert said == {"Monday 18 January 2027, 11:58 GMT."}
    assert "is now Monday 18 January 2027, 11:58 GMT." in cast.log(game)


def test_hidden_press_leaves_every_inbox(client):
    game = cast.running()
    letter = correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Something vile"))
    cast.play_turn(game)
    client.force_login(cast.account("Bob"))
    assert "Something vile" in client.get("/inbox/").text
    correspondence.hide_press(game.pk, cast.gm(), letter.pk, "Abuse")
    for address in ("/inbox/", "/account/data/"):
        page = client.get(address).text
        assert "Something vile" not in page
        assert "Press hidden by the GM: Abuse" in page


@pytest.mark.parametrize("address", ["/me/", "/games/{}/"])
def test_no_page_says_that_an_illegal_order_is_in(client, address):
    game = cast.running()
    cast.send(game, "Ann", "Bunz", insist=True)
    client.force_login(cast.account("Ann"))
    page = client.get(address.format(game.pk)).text
    assert "Your order on file is illegal" in page
    assert "order is in" not in page
