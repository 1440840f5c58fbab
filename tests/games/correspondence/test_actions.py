import pytest

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.models import TurnRef
from games.orders import actions as orders
from games.seats import actions as seats
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_press_sent_with_an_order_for_a_later_turn_is_printed_in_that_turns_report():
    game = cast.running()
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(3), "Buns", letter=PressDraft("Surprise"))
    for _ in range(2):
        cast.play_turn(game, {"Ann": "Tongue"})
        assert not game.press.published().exists()
    cast.play_turn(game, {"Ann": None})
    assert game.press.published().get().turn_number == 3


def test_a_leavers_held_press_is_returned_and_never_printed_under_the_standbys_name():
    game = cast.running()
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("My parting shot"))
    seats.resign(game.pk, cast.account("Ann"))
    seats.take_seat(game.pk, cast.account("Gus"), game.seats.get(name="Ann").pk)
    while cast.fresh(game).turn:
        cast.play_turn(game, {"Ann": None})
    assert not game.press.published().exists()
    assert cast.notices("Ann", "seat")[0].text.endswith("will not be printed:\n\nMy parting shot")
