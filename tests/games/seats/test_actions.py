from datetime import timedelta

import pytest
from django.utils import timezone

from games.core import published
from games.core.errors import Forbidden, Refused
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.lobby import actions as lobby
from games.models import Game
from games.seats import actions as seats
from tests.support import cast

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_game_starts_when_full_and_tells_its_players():
    assert cast.waiting(joined=5).status == "open"
    game = cast.running()
    assert game.turn.deadline == timezone.now() + timedelta(days=7)
    assert game.seed_hash in cast.log(game)
    assert len(cast.notices("Flo", "gamestart")) == 1


def test_the_gm_can_start_a_smaller_game_if_the_rules_allow_its_size():
    game = cast.waiting(size=10, joined=7)
    with pytest.raises(Refused, match="not 7"):
        lobby.start_game(game.pk, cast.gm())
    lobby.remove_player(game.pk, cast.gm(), game.seats.last().pk)
    lobby.start_game(game.pk, cast.gm())
    assert (cast.fresh(game).status, cast.fresh(game).size) == ("running", 6)


def test_a_game_cannot_shrink_below_those_who_have_joined_and_starts_if_it_shrinks_to_them():
    game = cast.waiting(size=10, joined=8)
    with pytest.raises(Refused, match="8 players have joined"):
        lobby.resize(game.pk, cast.gm(), 6)
    lobby.resize(game.pk, cast.gm(), 8)
    assert cast.fresh(game).status == "running"


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"kind": "chess"}, "no game called"),
        ({"size": 7}, "not 7"),
        ({"time_zone": "London"}, "time zone"),
        ({"weekday": 4}, "both a day and a time"),
        ({"options": {"rounds": 3}}, "no option"),
        ({"team_sizes": {"Red": 3, "Blue": 3}}, "not played in teams"),
    ],
)
def test_a_game_that_could_not_be_played_is_not_opened(fields, why):
    with pytest.raises(Refused, match=why):
        cast.waiting(**fields)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        (" a NN ", "already has"),
        ("\u200b ", "empty"),
        ("x" * 41, "limit is 40"),
        ("A: B", "colon"),
        ("!?", "letter"),
    ],
)
def test_a_pseudonym_is_refused_with_its_cause(name, why):
    with pytest.raises(Refused, match=why):
        lobby.join(cast.waiting(joined=1).pk, cast.account("Bob"), name)


def test_a_pseudonym_loses_its_line_breaks_and_control_characters():
    assert lobby.join(cast.waiting().pk, cast.account("Bob"), " PC\r\n\x00Plod\u202e").name == "PC Plod"


def test_a_player_has_one_seat_and_can_leave_only_before_the_start():
    game = cast.waiting(joined=2)
    with pytest.raises(Refused, match="already have a seat"):
        lobby.join(game.pk, cast.account("Ann"), "Again")
    lobby.leave(game.pk, cast.account("Ann"))
    assert [seat.name for seat in game.seats.all()] == ["Bob"]
    with pytest.raises(Refused, match="already started"):
        lobby.leave(cast.running().pk, cast.account("Ann"))


def test_an_invitation_only_game_needs_its_code():
    game = cast.waiting(by_invitation=True)
    with pytest.raises(Forbidden):
        lobby.join(game.pk, cast.account("Ann"), "Ann", invitation="guess")
    assert lobby.join(game.pk, cast.account("Ann"), "Ann", invitation=game.invitation).name == "Ann"


def test_a_standby_takes_a_resigned_seat_with_a_full_turn_and_nothing_private(clock):
    game, lou = cast.running(), cast.account("Lou")
    seats.stand_by(game.pk, lou)
    cast.send(game, "Ann", "Buns")
    correspondence.write_to_gm(game.pk, cast.account("Ann"), "I am off")
    clock.shift(timedelta(days=6))
    seats.resign(game.pk, cast.account("Ann"))
    assert "a seat is free" in cast.notices("Lou", "seat")[0].subject

    seat = game.seats.get(name="Ann")
    seats.take_seat(game.pk, lou, seat.pk)
    with pytest.raises(Refused, match="not on offer"):
        seats.take_seat(game.pk, cast.account("Kit"), seat.pk)
    assert cast.fresh(game).turn.deadline == timezone.now() + timedelta(days=7)
    assert not game.messages.filter(occupant__user=lou).exists()
    assert cast.report(cast.pass_deadline(game, clock), 1)["Ann"]["ordered"] is None


def test_three_nmrs_in_a_row_offer_the_seat_until_its_player_comes_back():
    game = cast.running()
    offered = []
    for _ in range(3):
        cast.play_turn(game, {"Ann": None})
        offered.append([seat.name for seat in game.seats.filter(on_offer=True)])
    assert offered == [[], [], ["Ann"]]
    cast.send(game, "Ann")
    assert not game.seats.filter(on_offer=True).exists()


def test_nobody_can_swap_one_seat_for_another():
    game = cast.running()
    for name in ("Ann", "Bob"):
        seats.resign(game.pk, cast.account(name))
    with pytest.raises(Refused, match="another seat"):
        seats.take_seat(game.pk, cast.account("Ann"), game.seats.get(name="Bob").pk)


def test_the_gm_can_give_a_computer_only_a_seat_that_is_on_offer():
    game = cast.running()
    seat = game.seats.get(name="Ann")
    with pytest.raises(Refused, match="neither empty nor deserted"):
        seats.fill_seat(game.pk, cast.gm(), seat.pk, computer=True)
    seats.resign(game.pk, cast.account("Ann"))
    seats.fill_seat(game.pk, cast.gm(), seat.pk, computer=True)
    game = cast.fresh(game)
    assert published.game(game).computers == ("Ann",)
    assert game.turn.think_at is not None


@pytest.mark.parametrize(("identities", "shown"), [("always", [1, 1]), ("end", [0, 1]), ("never", [0, 0])])
def test_the_people_behind_pseudonyms_are_shown_as_the_game_says(identities, shown):
    def seen(game):
        on_profile = published.seats_on_show(cast.account("Ann")).count()
        assert ("ann-account" in repr(published.game(game))) == on_profile
        return on_profile

    game = cast.running(identities=identities)
    assert [seen(game), seen(cast.play_out(game))] == shown


def test_anonymous_press_has_no_author_and_hidden_press_leaves_only_a_mark():
    game = cast.running(anonymous_press=True)
    for _ in range(2):
        abuse = correspondence.write_press(
            game.pk, cast.account("Ann"), PressDraft("Rude words", "Rudeton", True)
        )
    game = cast.play_turn(game)
    correspondence.hide_press(game.pk, cast.gm(), abuse.pk, "Abusive")
    (letter,) = published.published_press(game.press.all())
    assert (letter.author, letter.text, letter.dateline, letter.hidden_because) == (None, "", "", "Abusive")
    assert published.record(cast.play_out(game)).press == ()


def test_a_statement_after_the_end_is_published_at_once():
    game = cast.play_out(cast.running())
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Good game"))
    assert [letter.text for letter in published.statements(game)] == ["Good game"]
    assert cast.fresh(game).edition > game.edition


def test_the_seat_of_a_player_who_is_out_is_offered_to_nobody():
    game = cast.play_turn(cast.running("anti-mc", 3))
    loser = game.players[0]
    game.position["players"][loser].update(out=True, station=None, line=None)
    game.save()
    cast.play_turn(game)
    seats.stand_by(game.pk, cast.account("Gus"))
    seats.resign(game.pk, cast.account(loser))
    assert not game.seats.get(name=loser).on_offer
    assert not cast.account("Gus").notices.exists()


def test_the_owner_cannot_resign_read_the_messages_to_the_gm_and_take_the_seat_back():
    cast.account("Ann", is_superuser=True)
    game = cast.running()
    correspondence.write_to_gm(game.pk, cast.account("Bob"), "I mean to play Buns")
    seats.resign(game.pk, cast.account("Ann"))
    with pytest.raises(Forbidden, match="site’s owner"):
        seats.take_seat(game.pk, cast.account("Ann"), game.seats.get(name="Ann").pk)
