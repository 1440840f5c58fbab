import pytest

from games.accounts.actions import close_account
from games.clubs import actions as clubs
from games.core import permissions
from games.core.errors import Forbidden, Refused
from games.core.locking import lock
from games.hosting.actions import rematch
from games.lobby import actions as lobby
from games.models import Club, SiteSettings
from games.rulesets.changes import NameSpeaker
from games.turns.steps import end_early
from tests.support import cast

pytestmark = pytest.mark.django_db


def test_the_founder_is_the_first_member_and_speaker_and_a_double_click_founds_one_club():
    ann = cast.account("Ann")
    club = clubs.found_club(ann, "  The  Night Tube ", key="k")
    assert clubs.found_club(ann, "The Night Tube", key="k") == club == Club.objects.get()
    assert club.name == "The Night Tube"
    assert permissions.is_speaker(ann, club) and permissions.is_member(ann, club.pk)


def test_the_owner_limits_clubs_or_turns_them_off():
    SiteSettings.objects.create(pk=1, clubs_each=1)
    cast.club()
    with pytest.raises(Forbidden, match="Speaker of 1"):
        cast.club()
    SiteSettings.objects.update(clubs_allowed=False)
    with pytest.raises(Forbidden, match="turned clubs off"):
        clubs.found_club(cast.account("Bob"), "Another")


def test_an_unlisted_club_and_its_games_are_for_its_members():
    club = cast.club(2, is_unlisted=True)
    game = cast.table(size=3, joined=1, club=club, is_unlisted=True)
    bob, cy = cast.account("Bob"), cast.account("Cy")
    assert permissions.may_read_club(bob, club) and permissions.may_read(bob, game)
    assert not permissions.may_read_club(cy, club) and not permissions.may_read(cy, game)
    lobby.join(game.pk, bob, "Bob")
    with pytest.raises(Forbidden, match="members of its club"):
        lobby.join(game.pk, cy, "Cy", invitation=game.invitation)


def test_the_speaker_admits_those_who_have_no_link_while_there_is_room():
    SiteSettings.objects.create(pk=1, club_members=3)
    club, ann = cast.club(2), cast.account("Ann")
    cy, di = (clubs.join(club.pk, cast.account(name), "a wrong link") for name in ("Cy", "Di"))
    assert (
        not permissions.is_member(cy.user, club.pk) and "asks to join" in cast.notices("Ann", "club")[0].text
    )
    with pytest.raises(Forbidden):
        clubs.answer_applicant(club.pk, cast.account("Bob"), cy.pk, admit=True)
    clubs.answer_applicant(club.pk, ann, cy.pk, admit=True)
    assert permissions.is_member(cy.user, club.pk)
    with pytest.raises(Refused, match="full"):
        clubs.answer_applicant(club.pk, ann, di.pk, admit=True)


def test_an_unlisted_club_takes_only_its_present_link_and_no_guest():
    club = cast.club(1, is_unlisted=True)
    with pytest.raises(Forbidden, match="Sign up"):
        clubs.join(club.pk, cast.account("Cy", is_guest=True), club.invitation)
    clubs.renew_link(club.pk, club.speaker)
    with pytest.raises(Forbidden, match="by its link"):
        clubs.join(club.pk, cast.account("Bob"), club.invitation)


def test_a_speaker_who_closes_their_account_is_followed_and_no_longer_named(client):
    club = cast.club()
    bob = club.members.get(user=cast.account("Bob"))
    cast.adopt(club, NameSpeaker(bob.pk))
    close_account(bob.user)
    assert Club.objects.get().speaker == cast.account("Ann")
    page = client.get(f"/clubs/{club.pk}/proposals/1/").text
    assert "A former member becomes Speaker" in page and "bob" not in page.lower()


def test_only_a_member_opens_a_clubs_game_and_a_rematch_stays_in_the_club():
    with pytest.raises(Forbidden, match="not a member"):
        cast.table(club=clubs.found_club(cast.account("Lou"), "Theirs"))
    club = cast.club(2, is_unlisted=True)
    game = cast.table(club=club)
    with lock(game.pk) as locked:
        end_early(locked, "drawn")
    again = rematch(game.pk, cast.account("Bob"))
    assert (again.club, again.is_unlisted, game.is_unlisted) == (club, True, True)
