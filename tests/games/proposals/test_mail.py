from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.errors import Refused
from games.models import Proposal, Vote
from games.proposals import actions
from games.proposals.mail import read_vote
from nomicweb.inbound import actions as inbound
from tests.support import cast
from tests.support.mail import text_of
from tests.support.post import post, reply_to  # noqa: F401


@pytest.fixture
def letter(post):  # noqa: F811
    cast.propose(cast.club(), "Ann", cast.in_words("All press must rhyme"))
    return post.last("Bob")


@pytest.mark.parametrize(
    ("words", "choice"),
    [
        ("FOR", "for"),
        ("Hello,\r\n\r\n  i vote for!\r\nBob", "for"),
        ("*Against*", "against"),
        ("No", "against"),
        ("I pass.", "pass"),
        ("Thanks for asking", None),
        ("For now I am against", None),
        ("FOR\nAGAINST", None),
    ],
)
def test_a_vote_is_read_as_it_was_meant_or_refused(words, choice):
    if choice:
        assert read_vote(words) == choice
    else:
        with pytest.raises(Refused, match="FOR, AGAINST or PASS"):
            read_vote(words)


def test_a_reply_votes_and_a_later_one_changes_the_vote(post, letter, time_machine):  # noqa: F811
    assert "reply with FOR, AGAINST or PASS" in text_of(letter)
    assert "no vote in it" in post.reply(letter, "")
    assert "did not come from this address" in post.reply(letter, "FOR", From="cy-account@example.com")
    assert "You voted FOR" in post.reply(letter, "For")
    written = timezone.now() + timedelta(minutes=1)
    time_machine.move_to(written + timedelta(minutes=5))
    assert "You voted AGAINST" in post.reply("Bob", "against")
    assert "since sent another" in post.reply(letter, "PASS", at=written)
    assert Vote.objects.get().choice == "against"


def test_a_vote_on_the_page_stands_against_an_earlier_reply_that_is_read_late(post, letter, time_machine):  # noqa: F811
    written = timezone.now() + timedelta(minutes=1)
    time_machine.move_to(written + timedelta(minutes=5))
    cast.votes(Proposal.objects.get(), Bob="against")
    assert "since sent another" in post.reply(letter, "FOR", at=written)
    assert Vote.objects.get().choice == "against"


def test_a_reply_that_came_in_time_is_read_before_the_count(post, letter, time_machine):  # noqa: F811
    closes = cast.votes(Proposal.objects.get(), Ann="for").ballot.closes_at
    time_machine.move_to(closes + timedelta(minutes=1))
    inbound.store(reply_to(letter, "FOR").as_bytes(), closes - timedelta(seconds=1))
    actions.advance_due_clubs()
    inbound.read_new()
    actions.advance_due_clubs()
    assert Proposal.objects.get().status == "adopted"
    assert "was not counted" in post.reply(letter, "AGAINST")
