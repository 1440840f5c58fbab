import pytest

from games.computer_players.actions import think
from games.corrections import actions as corrections
from games.lobby import actions as lobby
from games.models import Game, TurnRef
from games.seats import actions as seats
from tests.support import cast
from tests.support.desk import Admin
from tests.support.pages import said, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(clock):
    return cast.running("mornington", 3, options={"pace": "round"}, players=["Ann", "Bob", "Cy"])


def send_list(client, game, name, *choices, **more):
    client.force_login(cast.account(name))
    form = {"turn": cast.fresh(game).turn.number, "revision": 0, "choice": choices, **more}
    return client.post(f"/games/{game.pk}/orders/", form, follow=True)


def test_one_deadline_plays_everyones_list_and_sends_one_report(game, client, clock):
    assert {seat.duty for seat in game.seats.all()} == {"awaited"}
    send_list(client, game, "Ann", "Oval")
    page = send_list(client, game, "Bob", "Angel", "Bank", piece_if=["Ann", ""], station_if=["oval", ""])
    assert "If Ann is at Oval: Angel" in words(page) and 'name="choice" value="Bank"' in page.text
    send_list(client, game, "Cy", "Oval", "Angel")
    game = cast.pass_deadline(game, clock)
    assert (game.turns_played, game.turn.round) == (1, 2)
    assert cast.report(game, 1)["Bob"]["played"].startswith("Angel")
    (report,) = cast.notices("Cy", "report")
    assert "Cy has a move drawn, with no fine" in report.text
    assert not game.occupants.filter(nmrs__gt=0).exists()
    for page in ("", "turns/1/", "state/", "orders/"):
        assert "with no fine" in client.get(f"/games/{game.pk}/{page}").text
    assert cast.difference_on_replay(game) is None


def test_a_list_that_is_changed_on_the_same_page_is_no_double_click(game, client):
    for first in ("Oval", "Angel", "Angel"):
        send_list(client, game, "Ann", first, "Bank", "")
    assert [order.text for order in game.orders.all()] == ["Oval; Bank", "Angel; Bank"]


def test_a_refused_list_comes_back_as_typed_and_a_plan_left_out_is_pointed_out(game, client):
    page = send_list(client, game, "Ann", "Oval", "Anjel Road")
    assert "Choice 2" in page.text and 'value="Anjel Road"' in page.text and not game.orders.exists()
    assert "“Bank” is not in your list" in words(send_list(client, game, "Ann", "Oval", order="Bank"))
    send_list(client, game, "Ann", "", order="Bank")
    assert game.orders.last().text == "Bank"


def test_a_correction_plays_the_round_again_and_a_fine_can_be_waived(game):
    cast.play_turn(game, {"Ann": "Oval", "Bob": "Oval; Angel", "Cy": None})
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), "Cy", "Ill")
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Bank\nOval", "Misread")
    assert cast.report(game, 1)["Bob"]["played"].startswith("Oval")
    assert cast.difference_on_replay(game) is None


def test_a_newcomer_joins_the_round_that_is_open(game):
    seats.admit(game.pk, cast.gm(), seats.apply_to_join(game.pk, cast.account("Di"), "Di").pk)
    game = cast.play_turn(game, {"Di": "Epping"})
    assert cast.report(game, 1)["Di"]["played"].startswith("Epping")
    assert cast.difference_on_replay(game) is None


def test_the_gm_opens_one_and_a_postal_list_plays_it_early_against_a_computer(client):
    form = Admin().open("/admin/games/game/add/?kind=mornington")
    typed = {"title": "Monthly", "size": "2", "option_pace": "A whole round", "option_rounds": "30"}
    assert "Up to 30 turns" in form.send(**typed, estimate="").text
    form.send(**typed, early_resolution="on")
    game = Game.objects.get()
    lobby.seat_player(game.pk, cast.gm(), "Postie")
    lobby.seat_player(game.pk, cast.gm(), "Titan", computer=True)
    think(game.pk, cast.fresh(game).turn_id)
    assert "turn 1 has been played" in Admin().do(game, "enter-order", order="Oval\r\nAngel").text
    client.post(f"/games/{game.pk}/turns/1/sandbox/")
    assert len(Game.objects.get(is_practice=True).turn.to_play) == 1


def test_insisting_on_a_list_with_one_bad_choice_threatens_no_fine_that_will_not_come(game, client, clock):
    refused = send_list(client, game, "Ann", "Oval", "Anjel Road")
    filed = send_list(client, game, "Ann", "Oval", "Anjel Road", insist=refused.context["refused_order"])
    for text in (said(refused), words(filed), cast.notices("Ann", "receipt")[-1].text):
        assert "fined only if" in text
        assert not any(threat in text for threat in ("will be fined", "and be fined", "will be amended"))
    assert cast.report(cast.pass_deadline(game, clock), 1)["Ann"]["fines"] == 0
