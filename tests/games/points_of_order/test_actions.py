import pytest

from games.clubs import actions as clubs
from games.core.errors import Forbidden, Refused, Stale
from games.core.locking import lock
from games.points_of_order import actions
from games.proposals import actions as proposals
from games.rulesets.changes import Award, Repeal
from games.turns.steps import end_early
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    """Lou is its Speaker, and plays in nothing."""
    club = clubs.found_club(cast.account("Lou"), "Ours")
    for name in ("Ann", "Bob"):
        clubs.join(club.pk, cast.account(name), club.invitation)
    return club


def raised(club, kind="mornington", size=2, **table):
    game = cast.table(kind, size, club=club, **table)
    actions.raise_point(club.pk, cast.account("Bob"), "That did not rhyme", game.pk)
    return game


def answer(club, speaker="Lou", **award):
    return actions.answer_point(club.pk, cast.account(speaker), 1, "Nor did it", **award)


def purse(game, name):
    game = cast.fresh(game)
    return game.rules().restore(game.position).player(name).tokens


@pytest.mark.parametrize("options", [{}, {"pace": "round"}])
def test_the_answer_is_published_once_and_its_award_is_in_the_record(club, options):
    game = raised(club, options=options)
    assert "That did not rhyme" in cast.notices("Lou", "club")[-1].text
    before = purse(game, "Bob").red
    for _ in range(2):
        answer(club, player="bob", amount=2, unit="red")
    assert purse(game, "Bob").red == before + 2 and "Bob gains 2 Red." in cast.log(game)
    assert "Nor did it" in cast.notices("Ann", "club")[-1].text
    assert cast.difference_on_replay(game) is None
    with pytest.raises(Stale):
        actions.answer_point(club.pk, club.speaker, 1, "On second thoughts")


def test_points_can_be_taken_in_cottaging(club):
    game = raised(club, "cottaging", 6, computers=4)
    answer(club, player="Ann", amount=-1)
    assert cast.fresh(game).position["players"]["Ann"]["score"] == -1 and "Ann loses 1 point." in cast.log(
        game
    )
    assert cast.difference_on_replay(game) is None


@pytest.mark.parametrize(
    ("award", "reason"),
    [
        ({"player": "Ann", "amount": 4}, "up to 3"),
        ({"player": "Ann"}, "both"),
        ({"player": "Zed", "amount": 1}, "The players"),
        ({"player": "Ann", "amount": 1, "unit": "Sweets"}, "can award Bronze"),
        ({"player": "Ann", "amount": -3, "unit": "Green"}, "does not have"),
    ],
)
def test_an_award_is_bounded_and_a_refused_one_publishes_nothing(club, award, reason):
    raised(club, setup={"players": {"Ann": {"tokens": {"Gr": 2}}}})
    with pytest.raises(Refused, match=reason):
        answer(club, **award)
    assert club.points.get().answered_at is None


def test_only_the_speaker_answers_and_no_member_proposes_an_award(club):
    game = raised(club)
    with pytest.raises(Forbidden):
        answer(club, "Ann")
    with pytest.raises(Refused, match="No rule names a player"):
        cast.propose(club, "Ann", Award(game.pk, "Ann", 3, "Red"))
    with pytest.raises(Refused, match="not one of the club’s games"):
        actions.raise_point(club.pk, cast.account("Bob"), "Elsewhere", cast.table().pk)


@pytest.mark.parametrize(
    ("bobs", "has_ended", "status"),
    [("for", False, "adopted"), ("against", False, "rejected"), ("for", True, "lapsed")],
)
def test_a_speaker_who_plays_needs_the_members_vote(bobs, has_ended, status):
    club = cast.club(2)
    game = raised(club)
    before = purse(game, "Ann").bronze
    proposal = answer(club, "Ann", player="Ann", amount=3).proposal
    assert purse(game, "Ann").bronze == before
    if has_ended:
        with lock(game.pk) as locked:
            end_early(locked, "drawn")
    assert cast.votes(proposal, Ann="for", Bob=bobs).status == status
    assert purse(game, "Ann").bronze - before == (3 if status == "adopted" else 0)


def test_the_proposal_that_upholds_an_award_cannot_be_turned_into_another(client):
    club = cast.club(2, pace="postal")
    raised(club)
    number = answer(club, "Ann", player="Ann", amount=3).proposal.number
    with pytest.raises(Refused, match="only be withdrawn"):
        proposals.revise(club.pk, cast.account("Ann"), number, proposals.Draft([Repeal(1)]))
    client.force_login(cast.account("Ann"))
    page = client.get(f"/clubs/{club.pk}/proposals/{number}/").text
    assert "Withdraw it" in page and "Change it" not in page


def test_an_order_that_a_penalty_makes_illegal_is_set_aside_and_not_fined(club, time_machine):
    game = raised(club, players=["Ann", "Bob"], setup={"players": {"Ann": {"tokens": {"Bk": 2}}}})
    for name in game.players:
        cast.send(game, name, ready=True)
    cast.send(game, "Ann", "[LV+2] Farkle", ready=False)
    answer(club, player="Ann", amount=-1, unit="Black")
    assert "The Speaker’s ruling has set aside" in cast.notices("Ann", "order_trouble")[0].text
    assert game.seats.get(name="Ann").duty == "awaited"
    cast.pass_deadline(game, time_machine)
    assert cast.report(game, 3)["Ann"]["fines"] == 0 and cast.difference_on_replay(game) is None
