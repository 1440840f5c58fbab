import pytest

from games.corrections import actions as corrections
from games.models import TurnRef
from games.orders import actions as orders
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_gamestart_names_the_readers_seat_and_leads_to_the_order_page():
    game = cast.running()
    (notice,) = cast.notices("Bob", "gamestart")
    assert "You are Bob." in notice.text and notice.text.endswith(f"/games/{game.pk}/orders/")


def test_a_report_calls_for_an_order_only_from_those_with_none_on_file():
    game = cast.running()
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(2), "Tongue")
    cast.play_turn(game)
    assert ["Send your order" in cast.notices(name, "report")[0].text for name in ("Ann", "Bob")] == [
        False,
        True,
    ]


def test_a_correction_brings_the_new_report():
    game = cast.play_turn(cast.running())
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    first, corrected = cast.notices("Bob", "report")
    assert "Tongue" in corrected.text and corrected.text != first.text
    assert ("Misread" in corrected.text, corrected.path) == (True, f"/games/{game.pk}/turns/1/")
