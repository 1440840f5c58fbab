from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.ballots import actions as ballots
from games.core.errors import Forbidden, Refused, Stale
from games.models import Ballot, Outage, TurnRef
from games.seats import actions as seats
from nomicweb.notices.models import Notice
from tests.support import cast
from tests.support.ordering import post, read, signed_in
from tests.support.pages import said, words

pytestmark = pytest.mark.django_db
IN_ORDER = ["Ann", "Bob", "Cy"]


@pytest.fixture
def game():
    return cast.table(size=3, players=IN_ORDER)


def propose(game, name, question, subject=""):
    return ballots.propose(game.pk, cast.account(name), question, subject)


def vote(ballot, name, is_yes=True):
    return ballots.vote(ballot.game_id, cast.account(name), ballot.pk, is_yes=is_yes).status


def close(ballot, clock):
    clock.move_to(ballot.closes_at + timedelta(seconds=1))
    ballots.count_due_ballots()
    return Ballot.objects.get(pk=ballot.pk).status


def test_a_majority_pauses_and_resumes_with_the_time_that_was_left(game, time_machine):
    assert vote(propose(game, "Ann", "pause"), "Bob") == "passed"
    assert cast.fresh(game).status == "paused"
    time_machine.move_to(timezone.now() + timedelta(days=5))
    assert vote(propose(game, "Cy", "resume"), "Bob") == "passed"
    assert abs(cast.fresh(game).turn.deadline - game.turn.deadline - timedelta(days=5)) < timedelta(seconds=9)
    assert "“Pause the game” has passed, with 2 for and 0 against." in cast.log(game)
    assert not [notice.text for notice in Notice.objects.all() if "the gm" in notice.text.lower()]


def test_one_of_two_can_neither_end_a_pause_at_once_nor_keep_it_for_ever(time_machine):
    game = cast.table(turn_length=timedelta(minutes=1))
    vote(propose(game, "Ann", "pause"), "Bob")
    resume = propose(game, "Ann", "resume")
    assert vote(resume, "Bob", False) == "open" and resume.closes_at > timezone.now() + timedelta(hours=23)
    assert close(resume, time_machine) == "passed" and cast.fresh(game).status == "running"


def test_more_time_is_given_once_however_often_yes_is_pressed(game):
    ballot = propose(game, "Ann", "more-time")
    assert [vote(ballot, "Bob"), vote(ballot, "Bob")] == ["passed", "passed"]
    assert cast.fresh(game).turn.deadline == game.turn.deadline + timedelta(days=1)
    with pytest.raises(Stale, match="already passed"):
        vote(ballot, "Cy", False)


def test_two_deciding_votes_at_once_carry_it_out_once(postgres):
    game = cast.table(size=3, players=IN_ORDER)
    ballot = propose(game, "Ann", "more-time")

    def say_yes(name):
        with closing(connection):
            try:
                return vote(ballot, name)
            except Stale:
                return "late"

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(say_yes, ["Bob", "Cy"])) == ["late", "passed"]
    assert cast.fresh(game).turn.deadline == game.turn.deadline + timedelta(days=1)


def test_a_take_back_needs_everyone_and_goes_back_to_its_proposers_turn(game):
    with pytest.raises(Refused):
        propose(game, "Ann", "take-back")
    cast.send(game, "Ann", ready=True)
    cast.send(game, "Bob", ready=True)
    ballot = propose(game, "Ann", "take-back")
    assert [vote(ballot, "Bob"), vote(ballot, "Cy")] == ["open", "passed"]
    assert cast.fresh(game).turn.ref == TurnRef(1, 1) and cast.difference_on_replay(game) is None


def test_a_question_about_one_turn_lapses_when_that_turn_is_played(game):
    ballot = propose(game, "Bob", "more-time")
    cast.send(game, "Ann", ready=True)
    deadline = cast.fresh(game).turn.deadline
    assert vote(ballot, "Cy") == "lapsed" and cast.fresh(game).turn.deadline == deadline
    with pytest.raises(Stale):
        ballots.propose(game.pk, cast.account("Bob"), "more-time", ref=game.turn.ref)


def test_a_draw_needs_every_yes_and_silence_is_not_one(game, time_machine):
    ballot = propose(game, "Ann", "draw")
    vote(ballot, "Bob")
    assert close(ballot, time_machine) == "failed" and "has failed" in cast.notices("Ann", "ballot")[0].text
    ballot = propose(game, "Ann", "draw")
    assert propose(game, "Bob", "draw") == ballot and vote(ballot, "Cy") == "passed"
    assert (
        cast.fresh(game).outcome == "The players agreed to a draw."
        and cast.difference_on_replay(game) is None
    )


def test_a_refused_proposal_cannot_be_made_again_at_once(game):
    vote(propose(game, "Ann", "draw"), "Bob", False)
    with pytest.raises(Refused, match="only just said no"):
        propose(game, "Ann", "draw")


def test_only_a_dropout_can_be_replaced_and_their_successor_has_no_vote_in_an_open_ballot(game):
    with pytest.raises(Refused):
        propose(game, "Ann", "replace", "Cy")
    pause = propose(game, "Ann", "pause")
    seats.resign(game.pk, cast.account("Cy"))
    replace = propose(game, "Ann", "replace", "cy")
    seats.take_seat(game.pk, cast.account("Lou"), game.seats.get(name="Cy").pk)
    with pytest.raises(Forbidden):
        vote(pause, "Lou")
    ballots.count_due_ballots()
    assert Ballot.objects.get(pk=replace.pk).status == "lapsed"
    seats.resign(game.pk, cast.account("Lou"))
    assert vote(propose(game, "Ann", "replace", "Cy"), "Bob") == "passed"
    assert game.seats.get(name="Cy").is_computer


@pytest.mark.parametrize("is_yes", [True, False])
def test_a_newcomer_is_admitted_or_declined_by_ballot(game, is_yes):
    seats.apply_to_join(game.pk, cast.account("Lou"), "Lou")
    for name in ("Ann", "Bob"):
        vote(Ballot.objects.get(), name, is_yes)
    assert game.seats.filter(name="Lou").exists() == is_yes and not game.applications.exists()
    assert ("admitted" if is_yes else "The table has declined") in cast.notices("Lou", "seat")[0].text


def test_an_outage_closes_no_ballot(game, time_machine):
    ballot, hour = propose(game, "Ann", "pause"), timedelta(hours=1)
    Outage.objects.create(began_at=ballot.closes_at - hour, ended_at=ballot.closes_at + timedelta(seconds=1))
    assert close(ballot, time_machine) == "open"
    assert close(Ballot.objects.get(), time_machine) == "passed"


def test_a_gms_game_has_no_ballots():
    with pytest.raises(Refused, match="has a GM"):
        propose(cast.running(), "Ann", "pause")


def test_the_pages_ask_for_a_vote_and_voting_wipes_nothing(game):
    ann, bob = signed_in("Ann"), signed_in("Bob")
    post(ann, game, propose="1 0 pause ")
    assert "Your vote is wanted in Our table: Pause the game" in words(bob.get("/me/"))
    assert "Pause the game? Ann asks." in read(bob, game)
    voted = post(bob, game, vote_yes=Ballot.objects.get().pk, letter_message="Half written")
    assert "The table has paused the game" in said(voted) and "Half written</textarea>" in voted.text


def test_two_open_ballots_do_not_keep_changing_their_game(game):
    propose(game, "Ann", "pause")
    propose(game, "Ann", "draw")
    edition = cast.fresh(game).edition
    for _ in range(3):
        ballots.count_due_ballots()
    assert cast.fresh(game).edition == edition


def test_a_ballot_whose_count_fails_holds_up_no_other(game, time_machine, monkeypatch, caplog):
    broken, other = propose(game, "Ann", "pause"), propose(cast.table(size=3), "Ann", "more-time")
    monkeypatch.setattr(ballots, "pause_game", lambda locked: 1 / 0)
    assert close(other, time_machine) == "passed"
    assert f"Could not count ballot {broken.pk}" in caplog.text
