"""A club with one of everything, for the crawls."""

from games.points_of_order import actions as points
from games.proposals import actions as proposals
from tests.support import cast


def eventful_club(text="Some words", **fields):
    """Of Ann, its Speaker, and Bob. Proposal 1 is being voted on, and she may still change proposal 3.

    Proposal 2 made rule 2, and the pace postal. Her Point of Order awaits an answer.
    """
    club, ann = cast.club(2, **fields), cast.account("Ann")
    cast.propose(club, "Ann", cast.setting("nmr_fine", 3, "cottaging"), title=text, comment=text)
    cast.adopt(club, cast.in_words(text), cast.setting("pace", "postal"))
    cast.propose(club, "Ann", cast.in_words(f"{text} again"))
    proposals.comment(club.pk, cast.account("Bob"), 1, text)
    points.raise_point(club.pk, ann, text)
    return club
