from datetime import UTC, datetime, timedelta

import pytest

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.models import Game, Order
from games.seats import actions as seats
from tests.support import cast
from tests.support.desk import Admin

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _clock(time_machine):
    time_machine.move_to(NOW, tick=False)


def deadline(game):
    return cast.fresh(game).turn.deadline


def test_a_waiting_list_is_filled_trimmed_resized_and_started(gm):
    game = cast.waiting(size=8, joined=5)
    gm.do(game, "remove", seat="Ed")
    gm.do(game, "seat-postal", pseudonym="Postie")
    gm.do(game, "seat-computer", pseudonym="Robot")
    gm.do(game, "resize", size=10)
    assert cast.fresh(game).size == 10
    assert "The game has started" in gm.do(game, "start").text
    kinds = dict(game.seats.values_list("name", "occupant__kind"))
    assert kinds == dict.fromkeys(cast.NAMES[:4], "account") | {"Postie": "postal", "Robot": "computer"}


def test_teams_are_assigned_and_resized(gm):
    game = cast.waiting("flag", 4, 1, team_sizes={"Red": 1, "Blue": 3})
    gm.do(game, "assign-team", seat="Ann", team="Red")
    assert "The Red team is full" in gm.do(game, "seat-postal", pseudonym="Postie", team="Red").text
    gm.do(game, "resize", team_Red=2, team_Blue=2)
    gm.do(game, "seat-postal", pseudonym="Postie", team="Red")
    assert list(game.seats.values_list("team", flat=True)) == ["Red", "Red"]


@pytest.mark.parametrize(("slug", "typed", "days"), [("extend", {"by": "2 days"}, 9), ("hold-over", {}, 14)])
def test_a_deadline_is_put_back_once_however_often_the_form_is_sent(gm, slug, typed, days):
    game = cast.running()
    tab = gm.page(game, slug)
    tab.send(**typed)
    assert "already moved" in tab.send(**typed).text
    assert deadline(game) == NOW + timedelta(days=days)


def test_a_deadline_is_moved_in_a_named_zone(gm):
    game = cast.running()
    page = gm.do(game, "move", day="2027-03-20", time="6 pm", zone="America/New York")
    assert deadline(game) == datetime(2027, 3, 20, 22, tzinfo=UTC)
    assert "Saturday 20 March 2027, 22:00 GMT" in page.text


def test_a_clock_time_that_is_skipped_is_explained(gm):
    game = cast.running()
    assert "there is no 01:30" in gm.do(game, "move", day="2027-03-28", time="01:30").text
    assert deadline(game) == game.turn.deadline


@pytest.mark.parametrize(("which", "hour"), [("The first, in BST", 0), ("The second, in GMT", 1)])
def test_a_clock_time_that_comes_twice_is_asked_about(gm, which, hour):
    game = cast.running()
    page = gm.do(game, "move", day="2027-10-31", time="01:30")
    assert "comes twice" in page.text
    page.send(fold=which)
    assert deadline(game) == datetime(2027, 10, 31, hour, 30, tzinfo=UTC)


@pytest.mark.parametrize(("day", "why"), [("2027-02-01", "at least 5 minutes"), ("0001-01-01", "the year")])
def test_a_deadline_in_the_past_runs_no_turn(gm, day, why):
    game = cast.running()
    assert why in gm.do(game, "move", day=day).text
    assert deadline(game) == game.turn.deadline


def test_a_game_is_paused_and_resumed(gm, time_machine):
    game = cast.running()
    assert "Paused, with about 7 days left" in gm.do(game, "pause").text
    assert "does not apply" in gm.page(game, "extend").text
    time_machine.shift(timedelta(days=2))
    gm.do(game, "resume")
    assert deadline(game) == NOW + timedelta(days=9)


def test_only_the_missing_are_chased_and_a_double_click_chases_once(gm):
    game = cast.running()
    cast.send(game, "Ann")
    tab = gm.page(game, "chase")
    tab.send()
    assert "Chased 5 players" in tab.send().text
    assert [len(cast.notices(name, "reminder")) for name in ("Ann", "Bob")] == [0, 1]


def test_running_a_turn_says_who_would_nmr_and_runs_only_that_turn(gm):
    game = cast.running()
    for name in cast.NAMES[:4]:
        cast.send(game, name)
    tab = gm.page(game, "run")
    assert "2 players would NMR No order is on file from Ed and Flo." in tab.text
    assert cast.fresh(game).turns_played == 0
    tab.send()
    assert "Turn 1 has already been played" in tab.send().text
    assert cast.fresh(game).turns_played == 1


def test_a_turn_that_fails_to_resolve_is_a_message_and_not_an_error_page(gm, monkeypatch):
    game = cast.running()
    monkeypatch.setattr(GAMES["cottaging"], "resolve", lambda *arguments: 1 / 0)
    assert "no order is lost" in gm.do(game, "run").text


def test_an_illegal_order_is_kept_on_the_page_and_can_be_insisted_on(gm):
    game = cast.running()
    page = gm.do(game, "enter-order", seat="Bob", order="Elbows")
    assert page.values["order"] == ["Elbows"] and not Order.objects.exists()
    page.send(insist="on")
    assert list(Order.objects.values_list("actor", "text", "source")) == [("Bob", "Elbows", "gm")]


def test_an_order_typed_for_a_turn_gone_by_is_kept_and_not_filed(gm):
    game = cast.running("mornington", 2)
    tab = gm.page(game, "enter-order")
    cast.play_turn(game)
    page = tab.send(order="Pass")
    assert "no longer open" in page.text and page.values["order"] == ["Pass"]
    assert Order.objects.count() == 1


def test_an_announcement_is_made_once(gm):
    game = cast.running()
    tab = gm.page(game, "announce")
    tab.send(text="Mind <b>the</b> gap")
    assert "Mind &lt;b&gt;the" in tab.send(text="Mind <b>the</b> gap").response.text
    assert len(cast.notices("Ann", "message")) == 1


def test_an_announcement_written_before_the_turn_ran_must_be_sent_again(gm):
    game = cast.running()
    tab = gm.page(game, "announce")
    cast.play_turn(game)
    page = tab.send(text="Hurry up")
    assert "moved on to turn 2" in page.text and "Hurry up" not in cast.log(game)
    page.send()
    assert "Hurry up" in cast.log(game)


def test_an_overlong_announcement_is_kept(gm):
    page = gm.do(cast.running(), "announce", text="x" * 5001)
    assert "the limit is 5,000" in page.text and page.values["text"] == ["x" * 5001]


def test_a_note_goes_on_the_latest_report_or_a_chosen_one(gm):
    game = cast.play_turn(cast.running())
    gm.do(game, "note", note="Well played")
    gm.page(game, "note", "?report=2").send(note="To come")
    assert dict(game.turns.values_list("number", "note")) == {0: "", 1: "Well played", 2: "To come"}
    assert gm.page(game, "note").values["note"] == ["Well played"]


def test_a_co_gm_can_then_manage_the_game(gm):
    game, other = cast.running(), cast.gm("other")
    assert "no GM called" in gm.do(game, "co-gm", username="ann-account").text
    gm.do(game, "co-gm", username="Other-Account")
    assert "The game is paused" in Admin(other).do(game, "pause").text


def test_the_latest_turn_is_corrected(gm):
    game = cast.play_turn(cast.running(), {"Ann": None})
    page = gm.do(game, "correct", actor="Ann: NMR", reason="Lost in the post")
    assert "Either write the right order" in page.text
    page.send(order="tongue")
    assert cast.report(game, 1)["Ann"]["played"] == "Tongue"
    gm.do(game, "correct", actor="Bob", nmr="on", reason="Not his")
    assert cast.report(game, 1)["Bob"]["ruling"] == "nmr"
    assert cast.difference_on_replay(game) is None


def test_a_turn_is_taken_back_once(gm):
    game = cast.play_turn(cast.play_turn(cast.running("mornington", 2)))
    tab = gm.page(game, "take-back")
    tab.send(reason="Misheard")
    assert "Only the latest turn" in tab.send(reason="Misheard").text
    assert cast.fresh(game).turn.ref == (2, 1)


def test_a_fine_from_an_earlier_turn_is_waived(gm):
    game = cast.play_turn(cast.play_turn(cast.running(), {"Ann": None}))
    gm.do(game, "waive", fine="Turn 1: Ann", reason="Postal strike")
    assert game.turns.get(number=1).waived == ["Ann"]


def test_press_is_hidden_without_naming_an_anonymous_writer(gm):
    game = cast.running(anonymous_press=True)
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Rude", anonymous=True))
    tab = gm.page(cast.play_turn(game), "hide-press")
    assert list(tab.choices["letter"]) == ["Turn 1, anonymous: “Rude”"]
    tab.send(reason="Abuse")
    assert game.press.get().hidden_because == "Abuse"


@pytest.mark.parametrize("result", ["drawn", "abandoned"])
def test_a_game_is_ended(gm, result):
    game = cast.running()
    assert "The game is over" in gm.do(game, "end", result=result, reason="Agreed").text
    assert cast.fresh(game).status == Game.Status.FINISHED
    assert game.adjustments.get().data["result"] == result


def test_a_seat_is_filled_and_released(gm):
    game = cast.running()
    seats.resign(game.pk, cast.account("Ann"))
    gm.do(game, "fill", kind="A postal")
    assert game.seats.get(name="Ann").occupant.kind == "postal"
    gm.do(game, "release")
    gm.do(game, "fill")
    assert game.seats.get(name="Ann").is_computer


def test_newcomers_are_admitted_and_declined(gm):
    game = cast.running("mornington", 2)
    seats.apply_to_join(game.pk, cast.account("Cy"), "Cy")
    gm.do(game, "propose", pseudonym="Postie")
    gm.do(game, "admit", newcomer="Postie")
    gm.do(game, "decline", newcomer="Cy")
    assert [seat.name for seat in game.seats.all()] == ["Ann", "Bob", "Postie"]
    assert not game.applications.exists()


def test_a_newcomer_who_needs_consent_shows_whose(gm):
    game = cast.running("anti-mc", 2)
    application = seats.apply_to_join(game.pk, cast.account("Cy"), "Cy")
    seats.consent(game.pk, cast.account("Ann"), application.pk)
    assert "Yet to consent: Bob." in gm.page(game).text


def test_a_reply_answers_the_messages_that_were_shown_and_no_later_one(gm):
    game = cast.running()
    for text in ("First", "Second"):
        correspondence.write_to_gm(game.pk, cast.account("Ann"), text)
    tab = gm.page(game, "reply")
    assert "First" in tab.text and "Second" in tab.text
    correspondence.write_to_gm(game.pk, cast.account("Ann"), "Third")
    tab.send(text="Noted")
    assert [m.text for m in game.messages.filter(channel="to-gm", answered=False)] == ["Third"]
    assert [notice.body for notice in cast.notices("Ann", "message")] == ["Noted"]


def test_any_act_that_moves_the_deadline_says_so(db, time_machine):
    game = cast.play_turn(cast.running())
    time_machine.shift(86_400)
    done = Admin().do(game, "correct", actor="Ann", order="Tongue", reason="Misread")
    assert "Turn 1 has been run again. The deadline for turn 2 is now" in done.text


def test_any_act_that_plays_the_turn_says_so(db):
    game = cast.waiting("mornington", 3)
    for name in ("Pat", "Quin", "Ros"):
        lobby.seat_player(game.pk, cast.gm(), name)
    assert (
        "Every order was in, so turn 1 has been played." in Admin().do(game, "enter-order", order="Bank").text
    )
