"""Where two use cases meet, and one could spoil what the other promised."""

from datetime import date, timedelta

import pytest

from games.absences import actions as absences
from games.accounts import actions as accounts
from games.announcements import actions as announcements
from games.computer_players import actions as computer_players
from games.core import published
from games.core.errors import Refused
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.engine.ranked import Choice
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import TurnRef
from games.orders import actions as orders
from games.seats import actions as seats
from games.waiting_orders import actions as waiting_orders
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock", "seventh_game")


def seat(game, name):
    return game.seats.get(name=name)


def deserted_by_ann():
    game = cast.running(size=8)
    for _ in range(3):
        game = cast.play_turn(game, {"Ann": None})
    assert seat(game, "Ann").on_offer
    return game


def test_a_gm_cannot_step_out_of_a_seat_to_rule_and_then_step_back():
    game = cast.waiting(joined=5)
    lobby.join(game.pk, cast.gm(), "Flo")
    seats.resign(game.pk, cast.gm())
    with pytest.raises(Refused, match="GM of this game"):
        seats.take_seat(game.pk, cast.gm(), seat(game, "Flo").pk)
    with pytest.raises(Refused, match="GM of this game"):
        seats.stand_by(game.pk, cast.gm())


def test_the_owner_can_take_a_seat_only_in_a_game_that_they_have_not_ruled_on():
    owner, ruled, other = cast.account("owner", is_superuser=True), cast.running(), cast.running()
    announcements.announce(ruled.pk, owner, "Play nicely")
    for game in (ruled, other):
        seats.resign(game.pk, cast.account("Ann"))
    with pytest.raises(Refused, match="GM of this game"):
        seats.take_seat(ruled.pk, owner, seat(ruled, "Ann").pk)
    seats.take_seat(other.pk, owner, seat(other, "Ann").pk)


def test_a_gm_cannot_admit_themselves():
    game, deputy = cast.running("mornington", 2), cast.gm("deputy")
    application = seats.apply_to_join(game.pk, deputy, "Cy")
    game_settings.appoint_co_gm(game.pk, cast.gm(), deputy.username)
    with pytest.raises(Refused, match="co-GM"):
        seats.admit(game.pk, deputy, application.pk)
    with pytest.raises(Refused, match="GM of this game"):
        seats.apply_to_join(game.pk, cast.gm(), "Di")


def test_resigning_and_coming_back_wins_no_time_and_no_new_allowance(clock):
    game, ann = cast.running(), cast.account("Ann")
    absences.book_absence(game.pk, ann, date(2027, 3, 1), date(2027, 3, 14))
    clock.shift(timedelta(days=6))
    seats.resign(game.pk, ann)
    seats.take_seat(game.pk, ann, seat(game, "Ann").pk)
    assert cast.fresh(game).turn.deadline == game.turn.deadline
    with pytest.raises(Refused, match="0 left"):
        absences.book_absence(game.pk, ann, date(2027, 4, 1), date(2027, 4, 2))


@pytest.mark.parametrize("act", ["standby", "correction"])
def test_a_paused_game_keeps_time_that_the_gm_had_added(act):
    game = cast.play_turn(cast.running())
    deadlines.hold_over(game.pk, cast.gm(), game.turn.ref, game.turn.deadline)
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    if act == "standby":
        seats.resign(game.pk, cast.account("Ann"))
        seats.take_seat(game.pk, cast.account("Lou"), seat(game, "Ann").pk)
    else:
        corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    assert cast.fresh(game).time_left == timedelta(days=14)


def test_a_correction_ends_an_offer_only_if_it_removes_the_nmr():
    game = deserted_by_ann()
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(3), "Bob", "", "Never sent")
    assert seat(game, "Ann").on_offer
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(3, 1), "Ann", "Buns", "By post", insist=True)
    assert not seat(game, "Ann").on_offer


def test_an_order_sent_long_ago_keeps_the_seat_when_it_is_played():
    game = cast.running(size=8)
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(4), "Buns")
    for offered in (False, False, True, False):
        game = cast.play_turn(game, {"Ann": None})
        assert seat(game, "Ann").on_offer == offered


def test_leaving_waiting_orders_keeps_a_seat_that_is_on_offer():
    game = cast.running("mornington", 2, options={"nmr": "random"})
    absent = game.players[0]
    for _ in range(5):
        game = cast.play_turn(game, {absent: None})
    assert seat(game, absent).on_offer
    waiting_orders.save_waiting_orders(game.pk, cast.account(absent), 3, [Choice("Bank")])
    assert not seat(game, absent).on_offer


def test_a_correction_does_not_charge_a_standby_with_the_nmr_before_their_time(clock):
    game = deserted_by_ann()
    clock.shift(60)
    seats.take_seat(game.pk, cast.account("Lou"), seat(game, "Ann").pk)
    for revision in range(2):
        clock.shift(60)
        corrections.rerun_turn(game.pk, cast.gm(), TurnRef(3, revision), "Bob", "", "Never sent")
        standby = seat(game, "Ann").occupant
        assert (standby.turns, standby.nmrs) == (0, 0)


def test_a_correction_keeps_the_note_for_the_coming_report():
    game = cast.play_turn(cast.running())
    announcements.annotate_report(game.pk, cast.gm(), TurnRef(2), "Happy new year")
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    assert cast.fresh(game).turn.note == "Happy new year"


def test_a_revived_game_offers_its_empty_seat_again():
    game = cast.running("matches", 2)
    for take in (2, 2, 2, 1):
        game = cast.play_turn(game, dict.fromkeys(game.players, f"Take {take}"))
    seats.resign(game.pk, cast.account("Bob"))
    cast.play_turn(game, {"Ann": "Take 2"})
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(5), "Misread")
    assert seat(game, "Bob").on_offer


def test_a_computer_thinks_again_after_a_correction():
    game = cast.waiting(joined=5)
    lobby.seat_player(game.pk, cast.gm(), "Robot", computer=True)
    game = cast.play_turn(game, {"Robot": None})
    computer_players.think(game.pk, game.turn_id)
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    assert seat(game, "Robot").duty == "awaited"
    assert cast.fresh(game).turn.think_at is not None


def test_an_order_from_before_a_take_back_is_not_played_until_its_writer_has_looked_again():
    game = cast.play_turn(cast.running("matches", 2))
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    cast.send(game, "Bob", "Take 2", ready=True)
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "Slip of the thumb")
    deadlines.resume(game.pk, cast.gm(), TurnRef(1, 1))
    cast.send(game, "Ann", "Take 2", ready=True)
    assert (cast.fresh(game).turns_played, seat(game, "Bob").duty) == (1, "sent")


def test_those_with_waiting_orders_are_told_of_a_correction():
    game = cast.play_turn(cast.running("matches", 2))
    waiting_orders.save_waiting_orders(game.pk, cast.account("Ann"), 1, [Choice("Take 1")])
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "Slip of the thumb")
    assert "see that it still suits" in cast.notices("Ann", "order_trouble")[0].body


def test_a_refusal_tells_the_gm_nothing_of_orders_sent_ahead():
    game = cast.running()
    cast.send(game, "Ann", "Buns")
    orders.submit_order(game.pk, cast.account("Ann"), TurnRef(2), "Buns")
    with pytest.raises(Refused):
        orders.submit_order(game.pk, cast.account("Ann"), TurnRef(3), "Buns")
    orders.enter_orders(game.pk, cast.gm(), TurnRef(3), {seat(game, "Ann").pk: "Buns"})


def test_a_message_reaches_a_seated_gm_whose_co_gm_has_gone():
    game, deputy = cast.waiting(joined=5), cast.gm("deputy")
    game_settings.appoint_co_gm(game.pk, cast.gm(), deputy.username)
    lobby.join(game.pk, cast.gm(), "Flo")
    accounts.close_account(deputy)
    assert correspondence.write_to_gm(game.pk, cast.account("Ann"), "Is anyone there?").for_seated_gms
    assert [notice.body for notice in cast.notices("gm", "message")] == ["Is anyone there?"]


def test_the_place_of_anonymous_press_does_not_say_when_it_was_written():
    game = cast.running(anonymous_press=True)
    for name, text, anonymous in [
        ("Ann", "Z", True),
        ("Ann", "Y", False),
        ("Bob", "A", True),
        ("Cy", "X", False),
    ]:
        correspondence.write_press(game.pk, cast.account(name), PressDraft(text, anonymous=anonymous))
    cast.play_turn(game)
    assert [letter.text for letter in published.published_press(game.press.all())] == ["Y", "X", "A", "Z"]
