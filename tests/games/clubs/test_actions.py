import pytest

from games.clubs import actions as clubs
from games.core import permissions
from games.core.errors import Forbidden
from games.lobby import actions as lobby
from games.models import Club, SiteSettings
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
