import pytest
from msgspec.structs import replace

from games.core.errors import Refused
from games.core.locking import lock
from games.core.published.records import audit_record
from games.corrections import actions as corrections
from games.engine.adjustments import Amendment
from games.house_rules import steps
from games.imports.actions import import_game
from games.imports.past import check_past
from games.models import Game, Seat, TurnRef
from games.orders import actions as orders
from tests.support import cast

pytestmark = pytest.mark.django_db
NO_CUFFS = {"barred": ["Handcuffs"]}


def amend(game, house):
    with lock(game.pk) as locked:
        return steps.amend(locked, house, "Proposal 7 was adopted.")


def amendments(game):
    return [
        (each.after, each.house)
        for each in audit_record(cast.fresh(game)).adjustments
        if isinstance(each, Amendment)
    ]


def test_a_change_waits_for_the_next_round_and_the_players_are_told():
    game = cast.running(options={"house": {"nmr_fine": 3}})
    assert amend(game, {"nmr_fine": 0, **NO_CUFFS})
    (notice,) = cast.notices("Bob", "message")
    assert notice.body.splitlines() == [
        "The house rules change from turn 2.",
        "The fine for an NMR is 0 points (was 3 points).",
        "No Handcuffs.",
        "Proposal 7 was adopted.",
    ]
    for number, fine in (1, 3), (2, 0):
        cast.play_turn(game, {"Ann": None})
        assert cast.report(game, number)["Ann"]["fines"] == fine
    assert amendments(game) == [(1, {"nmr_fine": 0, **NO_CUFFS})]
    assert cast.difference_on_replay(cast.play_out(game)) is None


def test_of_two_changes_in_a_round_the_later_stands_and_may_call_the_first_off():
    game = cast.running()
    assert amend(game, {"nmr_fine": 1}) and amend(game, {})
    assert not amend(game, {"nmr_fine": 10})
    assert amendments(cast.play_turn(game)) == []
    assert not cast.fresh(game).house_changes


def test_a_waiting_list_starts_under_the_new_rules():
    game = cast.waiting()
    amend(game, NO_CUFFS)
    assert cast.fresh(game).options == {"house": NO_CUFFS}


def test_a_game_in_its_last_turn_is_left_alone():
    game = cast.running()
    for _ in range(4):
        cast.play_turn(game)
    assert not amend(game, NO_CUFFS)
    assert not cast.notices("Bob", "message")


def test_rules_that_the_game_cannot_have_are_refused():
    with pytest.raises(Refused, match="closed"):
        amend(cast.running(), {"closed": ["Bank"]})
    with pytest.raises(Refused, match="from 0 to 100"):
        cast.waiting(options={"house": {"nmr_fine": 101}})


def test_an_order_sent_ahead_that_a_change_makes_illegal_is_never_fined():
    game = cast.running()
    cast.send(game, "Ann", "Buns")
    cast.send(game, "Bob", "Buns")
    for name, number in ("Ann", 2), ("Bob", 3):
        orders.submit_order(game.pk, cast.account(name), TurnRef(number), "Tongue + Handcuffs")
    amend(game, NO_CUFFS)
    cast.play_turn(game, {"Ann": None, "Bob": None})
    (notice,) = cast.notices("Ann", "order_trouble")
    assert "A house rule bars the Handcuffs" in notice.body and "with no fine" in notice.body
    assert game.seats.get(name="Ann").duty == Seat.Duty.AWAITED
    cast.play_turn(game, {"Ann": None, "Bob": "Fingers", "Cy": None})
    cast.play_turn(game, {"Ann": None, "Bob": None})
    assert [cast.report(game, 2)[name]["fines"] for name in ("Ann", "Cy")] == [0, 10]
    assert [cast.report(game, 3)[name]["fines"] for name in ("Ann", "Bob")] == [10, 0]
    assert cast.difference_on_replay(cast.play_out(game)) is None


def test_a_turn_that_is_run_again_keeps_its_own_rules():
    game = cast.running()
    amend(game, {"nmr_fine": 1, **NO_CUFFS})
    cast.play_turn(game, {"Bob": None})
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Ann", "Buns + Handcuffs", "Misread")
    report = cast.report(game, 1)
    assert (report["Ann"]["ruling"], report["Bob"]["fines"]) == ("accepted", 10)
    assert amendments(game) == [(1, {"nmr_fine": 1, **NO_CUFFS})]
    assert not any("Handcuffs" in order for order in cast.legal(game, "Bob"))
    assert cast.difference_on_replay(cast.play_out(game)) is None


def test_an_imported_game_brings_its_amendments():
    game = cast.running(options={"house": {"nmr_fine": 3}})
    amend(game, NO_CUFFS)
    cast.play_turn(game, {"Bob": None})
    record = replace(audit_record(cast.play_turn(game)), published=None)
    copy = import_game(cast.gm(), Game(), check_past(record))
    assert (copy.rules(1).table.house, copy.rules().table.house) == ({"nmr_fine": 3}, NO_CUFFS)
    assert cast.difference_on_replay(copy) is None
