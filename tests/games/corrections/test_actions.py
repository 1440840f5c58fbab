import pytest

from games.computer_players.actions import think
from games.core import published
from games.core.errors import BadOrder, Refused, Stale
from games.corrections import actions as corrections
from games.deadlines import actions as deadlines
from games.lobby import actions as lobby
from games.models import Seed, TurnRef
from games.orders import actions as orders
from games.orders.queries import order_rows, own_orders
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock", "seventh_game")


def score(game, name):
    return cast.fresh(game).position["players"][name]["score"]


def test_a_turn_runs_again_with_the_same_draws_and_keeps_the_old_report(clock):
    game = cast.pass_deadline(cast.running(), clock)
    before = cast.report(game, 1)
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Buns", "It came by post")
    after = cast.report(game, 1)
    assert (after["Ann"]["played"], after["Ann"]["fines"]) == ("Buns", 0)
    assert all(after[name]["played"] == before[name]["played"] for name in game.players if name != "Ann")
    old, new = published.reports(game, game.turns.filter(number=1).order_by("revision"))
    assert (old.superseded, old.correction, new.superseded) == (True, "It came by post", False)
    assert "It came by post" in cast.log(game)
    assert game.occupants.get(seat__name="Ann").nmrs == 0
    assert cast.difference_on_replay(cast.play_out(game)) is None


def test_orders_for_the_next_turn_are_kept_and_their_senders_told(clock):
    game = cast.play_turn(cast.running())
    cast.send(game, "Bob", "Tongue")
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Fingers", "Misread")
    assert (len(cast.notices("Bob", "order_trouble")), len(cast.notices("Cy", "order_trouble"))) == (1, 0)
    assert cast.report(cast.pass_deadline(game, clock), 2)["Bob"]["ordered"] == "Tongue"


def test_a_correction_names_its_revision_and_only_the_latest_turn():
    game = cast.play_turn(cast.play_turn(cast.running()))
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(2), "Ann", "Tongue", "Misread")
    for stale in (TurnRef(1), TurnRef(2)):
        with pytest.raises(Stale):
            corrections.rerun_turn(game.pk, cast.gm(), stale, "Ann", "Tongue", "Misread")


def test_a_refused_correction_changes_nothing():
    game = cast.play_turn(cast.running())
    with pytest.raises(BadOrder):
        corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Bunz", "Misread")
    with pytest.raises(Refused, match="reason is empty"):
        corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Buns", " ")
    assert cast.fresh(game).turn == game.turn
    assert not game.turns.filter(status="superseded").exists()


def test_revealed_simultaneous_orders_are_never_reopened():
    game = cast.play_turn(cast.running())
    with pytest.raises(Refused, match="revealed"):
        corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "Oops")


def test_a_turn_taken_back_awaits_a_new_order_and_refuses_the_old_tab():
    game = cast.play_turn(cast.running("matches", 2))
    cast.send(game, "Bob", "Take 2")
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(1), "Slip of the thumb")
    assert cast.fresh(game).turn.ref == TurnRef(1, 1)
    assert game.seats.get(name="Ann").duty == "awaited"
    with pytest.raises(Stale):
        orders.submit_order(game.pk, cast.account("Ann"), TurnRef(1), "Take 1")
    cast.send(game, "Ann", "Take 2", ready=True)
    assert game.seats.get(name="Bob").duty == "sent"
    assert cast.difference_on_replay(cast.play_out(game)) is None


def test_a_paused_game_stays_paused_through_a_correction():
    game = cast.play_turn(cast.running())
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    game = cast.fresh(game)
    assert (game.status, game.turn.deadline, game.time_left) == ("paused", None, game.turn_length)


@pytest.mark.parametrize("acts", [["take back"], ["rerun"], ["rerun", "take back"]], ids=" then ".join)
def test_a_correction_that_revives_a_game_commits_to_a_new_seed(clock, acts):
    game = cast.running("matches", 2)
    for take in (2, 2, 2, 1, 2):
        game = cast.play_turn(game, dict.fromkeys(game.players, f"Take {take}"))
    for revision, act in enumerate(acts):
        if act == "rerun":
            corrections.rerun_turn(game.pk, cast.gm(), TurnRef(5, revision), "Ann", "Take 1", "Misread")
        else:
            corrections.take_back_turn(game.pk, cast.gm(), TurnRef(5, revision), "Misread")
    revived = cast.fresh(game)
    assert (revived.status, revived.winners, published.record(revived)) == ("running", [], None)
    assert revived.seed_hash != game.seed_hash
    assert Seed.objects.filter(game=revived).last().after == revived.turns_played
    while revived.turn:
        revived = cast.pass_deadline(revived, clock)
    assert cast.difference_on_replay(game) is None


def test_a_fine_is_waived_once_and_the_record_still_replays():
    game = cast.play_turn(cast.play_turn(cast.running(), {"Ann": None}))
    before = score(game, "Ann")
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), "Ann", "In hospital")
    for name in ("Ann", "Bob"):
        with pytest.raises(Refused, match="no fine to waive"):
            corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), name, "Again")
    assert score(game, "Ann") == before + 10
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(2), "Bob", "", "Never sent")
    assert game.adjustments.count() == 1
    assert cast.difference_on_replay(cast.play_out(game)) is None


def test_a_waiver_lapses_when_a_correction_removes_its_fine():
    game = cast.play_turn(cast.running(), {"Ann": None})
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), "Ann", "In hospital")
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Buns", "It came by post")
    assert score(game, "Ann") == cast.report(game, 1)["Ann"]["points"]
    assert cast.difference_on_replay(game) is None


def test_the_winners_follow_fines_waived_after_the_end(clock):
    game = cast.running()
    while game.turn:
        game = cast.pass_deadline(game, clock)
    second = max(
        (name for name in game.players if name not in game.winners), key=lambda name: score(game, name)
    )
    for number in range(1, 6):
        corrections.waive_fine(game.pk, cast.gm(), TurnRef(number), second, "The post was on strike")
    best = max(score(game, name) for name in game.players)
    assert set(cast.fresh(game).winners) == {name for name in game.players if score(game, name) == best}
    assert cast.difference_on_replay(game) is None


def test_a_game_ended_by_the_gm_has_no_winner_reveals_no_pending_order_and_replays():
    game = cast.play_turn(cast.running())
    cast.send(game, "Ann", "Pending secret", insist=True)
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "abandoned", "The zine has folded")
    game = cast.fresh(game)
    assert (game.status, game.winners, game.turn) == ("finished", [], None)
    assert "Pending secret" not in repr(published.record(game))
    assert cast.difference_on_replay(game) is None


def test_a_stale_tab_cannot_order_for_the_position_that_a_correction_replaced():
    game = cast.play_turn(cast.running("matches", 2))
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Take 2", "Misread")
    with pytest.raises(Stale):
        orders.submit_order(game.pk, cast.account("Bob"), game.turn.ref, "Take 1", ready=True)
    assert cast.fresh(game).turn.ref == TurnRef(2, 1)


def test_a_turn_that_was_only_reopened_is_not_called_corrected():
    game = cast.play_turn(cast.running())
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    reports = published.reports(game, cast.play_turn(game).turns.published().order_by("number"))
    assert [report.is_correction for report in reports] == [False, True, False]


def test_an_order_that_was_played_and_taken_back_is_not_said_to_be_kept():
    game = cast.play_turn(cast.play_turn(cast.running("matches", 2)))
    for number in (2, 1):
        corrections.take_back_turn(game.pk, cast.gm(), TurnRef(number), "A slip")
    assert not any("order is kept" in notice.text for notice in cast.account("Bob").notices.all())
    assert [order.fate for order in own_orders(order_rows(cast.account("Bob")))] == ["not played"]
    cast.send(game, "Ann", ready=True)
    assert game.seats.get(name="Bob").duty == "awaited"


def test_an_order_that_is_said_to_be_kept_is_played_after_two_turns_are_taken_back(clock):
    game = cast.play_turn(cast.play_turn(cast.running("matches", 3)))
    cast.send(game, "Cy", "Take 2")
    for number in (2, 1):
        corrections.take_back_turn(game.pk, cast.gm(), TurnRef(number), "A slip")
    assert "order is kept" in cast.notices("Cy", "order_trouble")[-1].text
    game = cast.pass_deadline(cast.play_turn(cast.play_turn(game)), clock)
    assert cast.report(game, 3)["Cy"]["ordered"] == "Take 2"


def test_taking_back_goes_through_the_computers_turns_to_a_persons():
    game = cast.waiting("matches", 3, joined=1)
    for name in ("Hal", "Deep"):
        lobby.seat_player(game.pk, cast.gm(), name, computer=True)
    cast.send(game, "Ann", ready=True)
    for _ in range(2):
        think(game.pk, cast.fresh(game).turn_id)
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(3), "Mistyped")
    assert cast.fresh(game).turn.to_play == {"Ann": "Ann"}
    assert "Took back turns 1 to 3" in cast.log(game)
    assert cast.difference_on_replay(game) is None


def test_a_correction_that_restores_an_nmr_joins_it_to_the_run_before():
    game = cast.running()
    for order in (None, None, "Buns"):
        game = cast.play_turn(game, {"Ann": order})
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(3), "Ann", "", "It was for another game")
    seat = game.seats.get(name="Ann")
    assert (seat.occupant.turns, seat.occupant.nmrs, seat.occupant.nmrs_in_a_row) == (3, 3, 3)
    assert seat.on_offer


def test_taking_back_an_order_brings_back_the_run_of_nmrs_that_it_ended():
    game = cast.running("matches", 2)
    for order in (None, "Take 1", "Take 1"):
        game = cast.play_turn(game, dict.fromkeys(game.players, order))
    corrections.take_back_turn(game.pk, cast.gm(), TurnRef(3), "A slip")
    assert game.seats.get(name="Ann").occupant.nmrs_in_a_row == 1


def test_a_correction_logs_the_new_deadline(clock):
    game = cast.play_turn(cast.running())
    clock.shift(86_400)
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Tongue", "Misread")
    assert "The deadline for turn 2 is now Tuesday 12 January 2027, 12:00 GMT." in cast.log(game)


def test_the_latest_report_takes_in_a_waived_fine():
    game = cast.play_turn(cast.play_turn(cast.running(), {"Ann": None}))
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), "Ann", "In hospital")
    assert game.turns.published().get(number=2).standings == cast.fresh(game).standings != game.standings
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(2), "Bob", "Tongue", "Misread")
    assert game.turns.published().get(number=2).standings == cast.fresh(game).standings


@pytest.mark.parametrize("act", ["rerun", "take back"])
def test_a_paused_game_that_one_correction_ends_and_another_revives_is_still_paused(act):
    game = cast.running("matches", 2)
    for take in (2, 2, 2, 1, 1):
        game = cast.play_turn(game, dict.fromkeys(game.players, f"Take {take}"))
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    for revision in range(2):
        corrections.rerun_turn(game.pk, cast.gm(), TurnRef(5, revision), "Ann", "Take 2", "Misread")
        assert cast.fresh(game).status == "finished"
    if act == "rerun":
        corrections.rerun_turn(game.pk, cast.gm(), TurnRef(5, 2), "Ann", "Take 1", "Right the first time")
    else:
        corrections.take_back_turn(game.pk, cast.gm(), TurnRef(5, 2), "Play it again")
    game = cast.fresh(game)
    assert (game.status, game.turn.deadline) == ("paused", None)
    deadlines.resume(game.pk, cast.gm(), game.turn.ref)
    assert cast.fresh(game).turn.deadline
