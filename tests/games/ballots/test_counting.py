import pytest

from games.ballots.counting import verdict

VOTES = {"y": True, "n": False, "-": None}


@pytest.mark.parametrize(
    ("rule", "votes", "while_open", "at_the_close"),
    [
        ("everyone", "yyy", True, True),
        ("everyone", "yy-", None, False),
        ("everyone", "yn-", False, False),
        ("majority", "yy-", True, True),
        ("majority", "y-", None, True),
        ("majority", "yn", False, False),
        ("majority", "yn-", None, False),
        ("majority", "--", None, False),
        ("half", "yy", True, True),
        ("half", "y-", None, True),
        ("half", "yn", None, True),
        ("half", "ynn", False, False),
        ("everyone", "", False, False),
    ],
)
def test_a_ballot_is_decided_as_soon_as_no_vote_to_come_could_change_it(
    rule, votes, while_open, at_the_close
):
    cast = [VOTES[vote] for vote in votes]
    assert [verdict(rule, cast, is_closed=is_closed) for is_closed in (False, True)] == [
        while_open,
        at_the_close,
    ]
