import threading
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.clubs import actions as clubs
from games.core.errors import Forbidden, Late, Refused, Stale
from games.core.locking import lock
from games.models import Club, Heartbeat, Member, Outage, Proposal, SiteSettings
from games.proposals import actions
from games.proposals.actions import Draft
from games.rulesets.changes import Amend, Enact, Expel, NameSpeaker, Repeal
from games.rulesets.queries import in_force
from nomicweb.notices.models import ChatHook, ChatPost
from tests.support import cast
from tests.support.cast import adopt, in_words, propose, setting, votes

pytestmark = pytest.mark.django_db
RHYME = in_words("All press must rhyme")


@pytest.fixture(autouse=True)
def _a_wednesday(time_machine):
    time_machine.move_to("2027-01-06 09:00 +0000", tick=False)


@pytest.fixture
def at(time_machine):
    """Move the clock, and do what the site then would."""

    def move(moment):
        time_machine.move_to(timezone.now() + moment if isinstance(moment, timedelta) else moment, tick=False)
        actions.advance_due_clubs()

    return move


def again(proposal):
    return Proposal.objects.get(pk=proposal.pk)


def member(club, name):
    return club.members.get(user=cast.account(name))


def rules(club):
    return {row.number: row.text for row in in_force(club.pk)}


def monday(day, month=1, hour=12):
    return datetime(2027, month, day, hour, tzinfo=UTC)


def test_a_quick_vote_closes_when_every_active_member_has_voted_and_is_reported():
    club = cast.club()
    ChatHook.objects.create(topic=club.topic, owner=club.speaker, service="ntfy", address="https://ntfy.sh/x")
    proposal = propose(club, "Bob", setting("nmr_fine", 3, "cottaging"), comment="Mercy")
    (call,) = cast.notices("Cy", "ballot")
    assert "The fine for an NMR is 3 points (was 10 points)." in call.text
    assert "Vote by Thursday 7 January 2027, 09:00 GMT" in call.text
    assert votes(proposal, Ann="against", Bob="for").status == "voting"
    proposal = votes(proposal, Ann="for", Cy="pass")
    assert (proposal.status, proposal.ballot.status) == ("adopted", "passed")
    assert rules(club)[2] == "The fine for an NMR is 3 points"
    (report,) = cast.notices("Cy", "club")
    assert "is adopted. 2 FOR, 0 AGAINST, 1 PASS." in report.text and "gains 1 Kudos" in report.text
    opened, closed = ChatPost.objects.values_list("text", flat=True)
    assert "Voting is open on proposal 1" in opened and "is adopted" in closed
    assert votes(proposal, Cy="pass").status == "adopted"  # A double click.
    with pytest.raises(Late):
        votes(proposal, Cy="against")


@pytest.mark.parametrize(
    ("cast_votes", "status", "kudos"),
    [
        ({"Ann": "for"}, "rejected", 0),
        ({"Ann": "for", "Bob": "pass"}, "adopted", 0),
        ({"Ann": "for", "Bob": "against"}, "rejected", -1),
        ({"Bob": "pass", "Cy": "pass"}, "rejected", 0),
        ({"Bob": "for", "Cy": "for", "Di": "against"}, "adopted", 1),
    ],
)
def test_half_must_vote_and_for_must_exceed_against(at, cast_votes, status, kudos):
    club = cast.club(4)
    proposal = votes(propose(club, "Ann", RHYME), **cast_votes)
    for _ in range(2):
        at(timedelta(days=1))
    assert (again(proposal).status, member(club, "Ann").kudos) == (status, kudos)


def test_only_those_who_have_not_voted_are_reminded_and_only_once(at):
    votes(propose(cast.club(), "Ann", RHYME), Bob="for")
    for hours, reminded in [(17, []), (1, ["Ann", "Cy"]), (1, ["Ann", "Cy"])]:
        at(timedelta(hours=hours))
        told = [n for n in cast.NAMES[:3] for each in cast.notices(n, "ballot") if "reminder" in each.subject]
        assert told == reminded


def test_a_postal_proposal_can_be_changed_in_its_week_and_is_voted_on_in_the_next(at):
    club, ann = cast.club(pace="postal"), cast.account("Ann")
    first, second = propose(club, "Ann", in_words("Draft")), propose(club, "Ann", in_words("Other"))
    with pytest.raises(Refused, match="not opened"):
        votes(first, Bob="for")
    with pytest.raises(Forbidden):
        actions.withdraw(club.pk, cast.account("Bob"), 2)
    actions.revise(club.pk, ann, 1, Draft([RHYME]))
    actions.withdraw(club.pk, ann, 2)
    at(monday(11) - timedelta(seconds=1))
    assert again(first).status == "pending"
    at(monday(11))
    with pytest.raises(Stale, match="frozen"):
        actions.revise(club.pk, ann, 1, Draft([in_words("Too late")]))
    assert votes(first, Ann="for", Bob="for", Cy="for").status == "voting"
    at(monday(18))
    assert (rules(club)[2], again(second).status) == ("All press must rhyme", "withdrawn")


def test_the_nomic_week_keeps_to_noon_when_the_clocks_change(at):
    at(monday(17, 3))
    proposal = propose(cast.club(pace="postal"), "Ann", RHYME)
    at(monday(22, 3))
    assert again(proposal).ballot.closes_at == monday(29, 3, 11)


def test_proposals_that_close_together_take_effect_by_number_and_one_that_makes_no_sense_lapses(at):
    club = cast.club()
    adopt(club, RHYME)
    repeal = propose(club, "Ann", Repeal(2))
    amend = propose(club, "Bob", in_words("New"), Amend(2, {"kind": "words", "text": "And scan"}))
    for proposal in (amend, repeal):
        votes(proposal, Ann="for", Bob="for")
    at(timedelta(days=1))
    assert (again(repeal).status, again(amend).status) == ("adopted", "lapsed")
    assert "No rule 2 is in force" in again(amend).result and list(rules(club)) == [1]


def test_a_new_quorum_governs_later_votes_and_not_one_that_is_open(at):
    club = cast.club(4)
    earlier = propose(club, "Bob", RHYME)
    adopt(club, setting("quorum", "two thirds"))
    later = propose(club, "Bob", in_words("Other"))
    for proposal in (earlier, later):
        votes(proposal, Ann="for", Bob="for")
    at(timedelta(days=1))
    assert (again(earlier).status, again(later).status) == ("adopted", "rejected")
    assert "two thirds of the 4 Active members" in again(later).result


def test_a_club_can_change_its_pace_majority_and_kudos(at):
    club = cast.club(5)
    adopt(club, setting("majority", "double"), setting("kudos_against", 3), setting("pace", "postal"))
    proposal = propose(club, "Bob", RHYME)
    assert proposal.status == "pending" and rules(club)[1] == "The pace is postal"
    at(monday(11))
    votes(proposal, Ann="for", Bob="for", Cy="for", Di="against", Ed="against")
    at(monday(18))
    assert (again(proposal).status, again(proposal).kudos) == ("rejected", 2 - 6)


def test_three_silent_weeks_with_a_vote_make_a_member_inactive_until_they_act(at):
    club = cast.club()
    for day in (12, 13, 19, 40):  # In three weeks, with two between that have no vote.
        at(monday(1) + timedelta(days=day - 1))
        votes(propose(club, "Ann", in_words(f"Rule {day}")), Ann="for", Bob="for")
        at(timedelta(days=1))
        assert member(club, "Cy").status == "active"
    at(monday(15, 2))
    proposal = votes(propose(club, "Ann", in_words("Without Cy")), Ann="for", Bob="for")
    assert (member(club, "Cy").status, proposal.status) == ("inactive", "adopted")
    votes(propose(club, "Ann", RHYME), Cy="pass")
    assert member(club, "Cy").status == "active"


def test_no_outage_closes_a_vote_and_queued_votes_are_waited_for(at):
    club = cast.club()
    proposal = votes(propose(club, "Ann", RHYME), Ann="for")
    closes = proposal.ballot.closes_at
    web = Heartbeat.objects.create(name="web-1", at=closes + timedelta(seconds=1), busy_since=closes)
    at(closes + timedelta(seconds=1))
    assert again(proposal).status == "voting"
    web.delete()
    Outage.objects.create(began_at=closes - timedelta(hours=1), ended_at=closes + timedelta(hours=1))
    at(closes + timedelta(hours=1))
    assert again(proposal).ballot.closes_at == closes + timedelta(hours=3)
    assert "more time" in cast.notices("Cy", "ballot")[-1].subject
    votes(proposal, Bob="for")
    at(closes + timedelta(hours=3))
    assert again(proposal).status == "adopted"


def test_a_member_who_leaves_loses_their_vote_and_is_not_waited_for(at):
    club = cast.club(4)
    proposal = votes(propose(club, "Ann", RHYME), Ann="for", Bob="pass", Cy="against")
    for name in ("Cy", "Di"):
        clubs.leave(club.pk, cast.account(name))
    at(timedelta())
    assert again(proposal).result == "1 FOR, 0 AGAINST, 1 PASS."


def test_the_members_can_replace_their_speaker_and_expel():
    club = cast.club()
    ann, bob = member(club, "Ann"), member(club, "Bob")
    with pytest.raises(Refused, match="names another"):
        propose(club, "Bob", Expel(ann.pk))
    proposal = votes(
        propose(club, "Bob", NameSpeaker(bob.pk), Expel(ann.pk)), Ann="against", Bob="for", Cy="for"
    )
    assert Club.objects.get().speaker == bob.user and proposal.result == "2 FOR, 1 AGAINST, 0 PASS."
    assert proposal.ballot.votes.count() == 3
    with pytest.raises(Forbidden, match="expelled"):
        clubs.join(club.pk, ann.user, club.invitation)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ([], "at least one"),
        ([setting("quorum", "all")], "must be"),
        ([setting("most_pending", 0)], "from 1 to 10"),
        ([setting("quorum", "half")], "the rule already"),
        ([setting("quorum", "1/3"), setting("quorum", "2/3")], "one rule twice"),
        ([setting("fine", 1, "chess")], "no game called"),
        ([Repeal(7)], "No rule 7"),
        ([NameSpeaker(10**30)], "not a member"),
        ([in_words("x" * 501)], "limit is 500"),
        ([Enact({"kind": "words", "text": 5})], "in words"),
        ([in_words(str(number)) for number in range(11)], "10 changes"),
    ],
)
def test_a_proposal_that_makes_no_sense_is_refused_with_the_reason(changes, reason):
    with pytest.raises(Refused, match=reason):
        propose(cast.club(1), "Ann", *changes)


def test_limits_and_the_owners_switch(monkeypatch):
    club = cast.club()
    open_ones = [propose(club, "Ann", in_words(str(number))) for number in range(3)]
    with pytest.raises(Refused, match="3 pending"):
        propose(club, "Ann", RHYME)
    with pytest.raises(Forbidden):
        propose(club, "Lou", RHYME)
    monkeypatch.setattr("games.rulesets.plan.MOST_RULES", 2)
    SiteSettings.objects.create(pk=1, clubs_allowed=False)
    with pytest.raises(Forbidden, match="turned clubs off"):
        propose(club, "Bob", RHYME)
    first, second = (votes(each, Ann="for", Bob="for", Cy="for") for each in open_ones[:2])
    assert (first.status, second.status) == ("adopted", "lapsed") and "can have 2 rules" in second.result


def test_discussion_tells_those_involved_once_and_the_speaker_can_hide_it():
    club = cast.club()
    propose(club, "Bob", RHYME)
    for text in ("Why?", "Why?", "Really, why?"):
        comment = actions.comment(club.pk, cast.account("Cy"), 1, text)
    assert comment.proposal.comments.count() == 2
    assert [len(cast.notices(name, "talk")) for name in ("Ann", "Bob", "Cy")] == [0, 1, 0]
    with pytest.raises(Forbidden):
        actions.hide_comment(club.pk, cast.account("Bob"), comment.pk)
    actions.hide_comment(club.pk, cast.account("Ann"), comment.pk)
    assert comment.proposal.comments.get(is_hidden=True) == comment


def cottaging(club, joined=None):
    return cast.table("cottaging", 6, joined, computers=0, club=club)


def fine_in(game):
    return cast.fresh(game).options_in().get("house", {}).get("nmr_fine")


def next_turn(game):
    for name in cast.NAMES[:6]:
        cast.send(game, name, ready=True)


def test_a_rule_reaches_running_games_at_their_next_round_unless_it_is_for_new_games(at):
    club = cast.club(6)
    running, waiting, outside = cottaging(club), cottaging(club, 2), cottaging(None)
    at(timedelta(minutes=1))
    adopt(club, setting("nmr_fine", 3, "cottaging"))
    assert (fine_in(running), fine_in(waiting)) == (None, 3)
    assert "The fine for an NMR is 3 points" in cast.notices("Cy", "message")[0].text
    adopt(club, setting("nmr_fine", 0, "cottaging"), new_games_only=True)
    adopt(club, setting("trap_fine", 1, "cottaging"))
    for game in (running, outside):
        next_turn(game)
    assert [fine_in(game) for game in (running, waiting, cottaging(club), outside)] == [3, 0, 0, None]
    assert cast.fresh(running).coming_house == {"nmr_fine": 3, "trap_fine": 1}
    adopt(club, Repeal(2), Repeal(3))
    next_turn(running)
    assert cast.fresh(running).coming_house == {} and cast.difference_on_replay(running) is None


def in_threads(*jobs):
    barrier = threading.Barrier(len(jobs))

    def run(job):
        try:
            barrier.wait(10)
            job()
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=[job]) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)


def test_racing_counts_enact_once(postgres, time_machine):
    club = cast.club()
    proposal = votes(propose(club, "Ann", RHYME), Bob="for", Cy="for")
    time_machine.move_to(proposal.ballot.closes_at, tick=False)
    in_threads(*[actions.advance_due_clubs] * 4)
    assert club.rule_changes.count() == 2 and len(cast.notices("Bob", "club")) == 1
    assert Member.objects.get(pk=proposal.author_id).kudos == 2


def test_a_busy_game_delays_neither_the_count_nor_other_games_and_catches_up(postgres):
    club = cast.club(2)
    busy, free = cottaging(club, 1), cottaging(club, 1)
    with lock(busy.pk):
        in_threads(lambda: adopt(club, setting("nmr_fine", 3, "cottaging")))
    assert (Proposal.objects.get().status, fine_in(busy), fine_in(free)) == ("adopted", None, 3)
    actions.advance_due_clubs()
    assert fine_in(busy) == 3
