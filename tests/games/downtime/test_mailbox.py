"""The mail is read before anyone who plays by it is fined, and a dead mailbox delays nobody else."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.ballots import actions as ballots
from games.downtime.mailbox import PIPE_WAIT, POLL_WAIT
from games.downtime.steps import clock_went_back
from nomicweb.inbound import actions as inbound
from nomicweb.inbound import mailbox
from nomicweb.inbound.mailbox import GAP
from nomicweb.inbound.models import IncomingMail, MailboxState
from tests.support import cast
from tests.support.post import post, reply_to  # noqa: F401

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)


@pytest.fixture(autouse=True)
def _mailbox(post, settings):  # noqa: F811
    settings.MAILBOX_URL = "imaps://localhost"


def last_read(at, **fields):
    MailboxState(pk=1, read_at=at, **fields).save()


def test_a_turn_waits_until_the_mailbox_has_been_read_past_its_deadline(post, time_machine):  # noqa: F811
    game = post.postal_game()
    deadline, reply = game.turn.deadline, reply_to(post.last("Ann"), "Danglies")
    last_read(deadline - SECOND)
    assert cast.pass_deadline(game, time_machine, 30 * SECOND).turns_played == 0
    inbound.store(reply.as_bytes(), deadline)
    last_read(timezone.now())
    assert cast.pass_deadline(game, time_machine).turns_played == 0
    inbound.read_new()
    assert cast.pass_deadline(game, time_machine).turns_played == 1
    assert cast.report(game, 1)["Ann"]["played"] == "Danglies"


def test_a_dead_mailbox_moves_the_deadline_twice_and_then_nobody_is_fined(post, time_machine):  # noqa: F811
    game = post.postal_game()
    last_read(game.turn.deadline - GAP, failed_at=game.turn.deadline)
    for _ in range(2):
        game = cast.pass_deadline(game, time_machine)
        assert game.turns_played == 0 and game.turn.deadline >= timezone.now() + HOUR
    assert "could not read its mail" in cast.log(game) and post.last("Ann", "deadline has moved")
    cast.pass_deadline(game, time_machine)
    assert (cast.report(game, 1)["Ann"]["ruling"], cast.report(game, 1)["Ann"]["fines"]) == ("nmr", 0)


@pytest.mark.parametrize("answers", [False, True])
def test_a_clock_put_back_leaves_no_mail_counted_as_read(post, time_machine, monkeypatch, answers):  # noqa: F811
    game, now = post.postal_game(), timezone.now()
    time_machine.move_to(wrong := game.turn.deadline + HOUR, tick=False)
    last_read(wrong)

    def hang():
        time_machine.move_to(now, tick=False)
        clock_went_back(now, wrong)
        if not answers:
            raise TimeoutError
        return True

    monkeypatch.setattr(mailbox, "_fetch", hang)
    mailbox.poll()
    assert cast.pass_deadline(game, time_machine).turns_played == 0


def test_an_outage_that_ended_just_before_the_deadline_is_made_up(post, time_machine):  # noqa: F811
    game = post.postal_game()
    deadline = game.turn.deadline
    last_read(deadline + SECOND, down_from=deadline - HOUR, down_until=deadline - SECOND)
    assert cast.pass_deadline(game, time_machine, 2 * SECOND).turn.deadline > deadline + HOUR / 2


def test_a_dead_mailbox_delays_no_turn_that_lacks_no_order_by_mail(post, time_machine):  # noqa: F811
    on_the_page, by_mail = cast.running(), post.postal_game()
    post.reply("Ann", "Buns")
    last_read(timezone.now(), failed_at=timezone.now())
    for game in (on_the_page, by_mail):
        assert cast.pass_deadline(game, time_machine).turns_played == 1


def test_a_first_reply_that_a_dead_mailbox_hid_costs_no_fine_and_is_brought_to_the_gm(post, time_machine):  # noqa: F811
    game = cast.running()
    deadline, reply = game.turn.deadline, reply_to(post.last("Ann"), "Buns")
    last_read(timezone.now())
    assert cast.pass_deadline(game, time_machine).turns_played == 0
    assert cast.pass_deadline(game, time_machine, POLL_WAIT).turns_played == 1
    assert cast.report(game, 1)["Ann"]["fines"] == 0 and "could not read its mail" in cast.log(game)
    assert cast.difference_on_replay(game) is None
    post.receive(reply, arrived_at=deadline)
    assert IncomingMail.objects.get(status="unplaced").reason == "overtaken"


def test_a_message_still_in_the_pipe_is_given_a_moment(post, settings, time_machine):  # noqa: F811
    settings.MAILBOX_URL = ""
    game = post.postal_game()
    assert cast.pass_deadline(game, time_machine).turns_played == 0
    assert cast.pass_deadline(game, time_machine, PIPE_WAIT).turns_played == 1


def test_an_nmr_is_fined_once_the_mailbox_has_been_read(post, time_machine):  # noqa: F811
    game = cast.running()
    last_read(game.turn.deadline + SECOND)
    assert cast.report(cast.pass_deadline(game, time_machine, 2 * SECOND), 1)["Ann"]["fines"] == 10


def test_a_tables_ballot_waits_for_a_vote_that_is_still_in_the_mailbox(post, time_machine):  # noqa: F811
    game = cast.table(size=3)
    post.reply("Bob", "help")
    ballot = ballots.propose(game.pk, cast.account("Ann"), "pause")
    reply = reply_to(post.last("Bob", "your vote"), "No")
    last_read(ballot.closes_at - GAP, failed_at=ballot.closes_at)
    time_machine.move_to(ballot.closes_at + HOUR / 2, tick=False)
    ballots.count_due_ballots()
    inbound.store(reply.as_bytes(), ballot.closes_at)
    last_read(timezone.now())
    ballots.count_due_ballots()
    assert game.ballots.get().status == "open"
    inbound.read_new()
    ballots.count_due_ballots()
    assert game.ballots.get().status == "failed"
