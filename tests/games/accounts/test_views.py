from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.models import Absence, Game, Seed
from games.results.actions import update_results
from games.seats import actions as seats
from nomicweb.players.models import Token, User
from tests.support import cast


@pytest.fixture
def ann(db, client):
    ann = cast.account("Ann")
    ann.set_password("tufnell-park")
    ann.save()
    client.force_login(ann)
    return ann


@pytest.fixture
def game(ann):
    return cast.running()


def events(client, user):
    response = client.get(reverse("games:calendar", args=[user.calendar_key]))
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_the_calendar_has_the_deadline_and_an_alarm_until_an_order_is_in(client, ann):
    game = cast.running(title=r"Tea; cake, \ Zoë")
    client.logout()
    [before] = events(client, ann)
    assert before.start == game.turn.deadline.replace(microsecond=0) and before.walk("VALARM")
    assert before["summary"] == r"Tea; cake, \ Zoë: turn 1 deadline"
    cast.send(game, "Ann", "SECRET", insist=True)
    [illegal] = events(client, ann)
    assert "illegal" in illegal["summary"] and illegal.walk("VALARM")
    assert b"SECRET" not in illegal.to_ical() and b"rder in" not in illegal.to_ical()
    cast.send(game, "Ann")
    [after] = events(client, ann)
    assert after["uid"] == before["uid"] and not after.walk("VALARM") and "order in" in after["summary"]


def test_a_calendar_with_no_deadline_still_has_the_component_that_rfc_5545_requires(client, ann):
    assert Calendar.from_ical(
        client.get(reverse("games:calendar", args=[ann.calendar_key])).content
    ).subcomponents


def test_a_paused_game_is_not_in_the_calendar(client, ann, game):
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    assert events(client, ann) == []


def test_a_replaced_calendar_address_stops_working(client, ann):
    client.post(reverse("players:renew_calendar"))
    assert client.get(reverse("games:calendar", args=[ann.calendar_key])).status_code == 404
    assert User.objects.get(pk=ann.pk).calendar_key in client.get(reverse("players:settings")).text


def test_the_history_says_what_became_of_each_of_my_orders(client, ann, game):
    def fates():
        return [order.fate for order in client.get(reverse("games:order_history")).context["orders"]]

    cast.send(game, "Ann")
    cast.play_turn(game)
    cast.send(game, "Ann")
    assert fates() == ["on file", "played", "replaced"]
    seats.resign(game.pk, ann)
    assert fates() == ["not played", "played", "replaced"]


def test_a_standby_inherits_no_history(client, ann, game):
    cast.send(game, "Ann", "SECRET", insist=True)
    seats.resign(game.pk, ann)
    seats.take_seat(game.pk, cast.account("Lou"), game.seats.get(name="Ann").pk)
    client.force_login(cast.account("Lou"))
    assert (
        "SECRET"
        not in client.get(reverse("games:order_history")).text + client.get(reverse("games:my_data")).text
    )


def test_account_pages_take_no_more_queries_as_games_are_added(client, ann, game):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for name in ("games:order_history", "games:absences", "games:my_data", "players:settings"):
                assert client.get(reverse(name)).status_code == 200
            client.get(reverse("games:profile", args=[ann.username]))
            events(client, ann)
        return len(made)

    cast.play_turn(game)
    before = queries()
    cast.play_turn(cast.running(identities="always"))
    assert queries() == before


def book(client, games, first, last):
    day = {
        name: timezone.localdate() + timedelta(days)
        for name, days in [("first_day", first), ("last_day", last)]
    }
    return client.post(reverse("games:absences"), {"games": [game.pk for game in games], **day}, follow=True)


def test_an_absence_is_booked_for_several_games_and_moves_their_deadlines(client, game):
    games = [game, cast.running()]
    assert "9 days left" in book(client, games, 5, 9).text
    assert all(cast.fresh(each).turn.deadline > each.turn.deadline for each in games)


def test_if_one_game_refuses_an_absence_none_is_booked_and_the_dates_are_kept(client, game):
    response = book(client, [game, cast.running(title="Strict", absence_days=2)], 5, 9)
    assert "Strict: That is 5 days" in response.text
    assert str(timezone.localdate() + timedelta(5)) in response.text
    assert not Absence.objects.exists() and cast.fresh(game).turn.deadline == game.turn.deadline


def test_only_its_owner_cancels_an_absence(client, ann, game):
    book(client, [game], 20, 21)
    link = reverse("games:cancel_absence", args=[Absence.objects.get().pk])
    client.force_login(cast.account("Bob"))
    assert client.post(link).status_code == 404
    client.force_login(ann)
    assert "14 days left" in client.post(link, follow=True).text


def test_a_hidden_seat_changes_nothing_on_a_profile(client, ann):
    link = reverse("games:profile", args=[ann.username])
    before = client.get(link).text
    cast.play_turn(cast.running(identities="end"), {"Ann": None})
    cast.play_out(cast.running(identities="never"))
    assert client.get(link).text == before


def test_a_profile_counts_games_wins_and_turns_on_time(client, game):
    cast.play_turn(game, {"Ann": None})
    game = cast.play_out(game)
    update_results()
    for name in cast.NAMES[:6]:
        shown = client.get(reverse("games:profile", args=[cast.account(name).username])).context
        assert (shown["games"], shown["wins"]) == (1, name in game.winners)
        assert (shown["on_time"], shown["turns"]) == (game.turns_played - (name == "Ann"), game.turns_played)


def test_my_data_has_what_i_wrote_and_no_key_or_anyone_elses_secret(client, ann, game):
    Token.issue(ann, "My bot")
    for name in ("Ann", "Bob"):
        cast.send(game, name, f"{name} order", insist=True, letter=PressDraft(f"{name} press"))
        correspondence.write_to_gm(game.pk, cast.account(name), f"{name} message")
    response = client.get(reverse("games:my_data"))
    data = response.json()
    texts = [row["text"] for part in ("orders", "press", "messages") for row in data[part]]
    assert texts == ["Ann order", "Ann press", "Ann message"] and data["account"]["email"] == ann.email
    for secret in (
        "Bob order",
        ann.password,
        ann.calendar_key,
        Token.objects.get().digest,
        Seed.objects.filter(game=game).get().secret,
    ):
        assert secret not in response.text


def close(client, password="tufnell-park"):
    return client.post(reverse("games:close_account"), {"password": password})


def test_closing_an_account_gives_up_its_seats_and_leaves_its_games_readable(client, ann, game):
    finished, waiting, other = cast.play_out(cast.running()), cast.waiting(joined=2), cast.waiting()
    seats.stand_by(other.pk, ann)
    assert "ann-account" in client.get(finished.get_absolute_url()).text
    close(client)
    closed = User.objects.get(pk=ann.pk)
    assert not (closed.is_active or closed.email or closed.notices.exists() or closed.standbys.exists())
    assert game.seats.get(name="Ann").on_offer and waiting.seats.count() == 1
    page = client.get(finished.get_absolute_url()).text
    assert "Ann" in page and "ann-account" not in page
    assert cast.fresh(finished).edition > finished.edition and not cast.difference_on_replay(finished)
    assert client.get(reverse("games:profile", args=["ann-account"])).status_code == 404


def test_closing_needs_the_password(client, ann):
    assert "not your password" in close(client, "wrong").text
    assert User.objects.get(pk=ann.pk).is_active


def test_a_games_only_gm_must_hand_it_on_before_closing(client, ann):
    Game.objects.get(pk=cast.waiting().pk).gms.set([ann])
    assert "only GM of “Test game”" in close(client).text
    assert User.objects.get(pk=ann.pk).is_active
