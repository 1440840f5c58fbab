from datetime import timedelta

import pytest
from django.utils import timezone

from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from nomicweb.notices import chat
from nomicweb.notices.models import ChatHook, ChatPost
from tests.support import cast
from tests.support.ordering import signed_in
from tests.support.pages import said, words
from tests.support.stand_in import HANG

pytestmark = pytest.mark.django_db
LOUD = "@everyone <!channel> <@1> [x](y)"


def page(game):
    return f"/games/{game.pk}/chat/"


def add(game, stand_in, service="discord", path="/zqhook", **fields):
    form = {"service": service, "address": stand_in.url + path, **fields}
    response = signed_in("Ann").post(page(game), form, follow=True)
    chat.deliver_due()
    return response


def test_a_test_is_sent_and_its_result_shown_but_never_the_address(stand_in):
    game = cast.table()
    assert "A test is on its way" in words(add(game, stand_in))
    assert "a test" in stand_in.calls[0].json["content"]
    shown = signed_in("Bob").get(page(game))
    assert "Delivered." in words(shown) and "zqhook" not in shown.text + cast.log(game)
    assert "posted to a Discord channel" in cast.log(game)


def test_each_turn_is_posted_with_who_is_next_and_nothing_that_is_not_public(stand_in):
    game = cast.table(players=["Ann", "Bob"], is_unlisted=True)
    add(game, stand_in, "ntfy")
    correspondence.talk(game.pk, cast.account("Ann"), "zqtalk")
    correspondence.write_letter(game.pk, cast.account("Ann"), "Bob", "zqletter")
    cast.send(game, "Ann", ready=True, letter=PressDraft("zqpress"))
    cast.send(game, "Bob", "zqorder", insist=True)
    chat.deliver_due()
    text = stand_in.calls[1].body.decode()
    assert "Our table: Ann" in text and "Bob is to play, by" in text and f"/games/{game.pk}/" in text
    assert len(stand_in.calls) == 2 and "zq" not in text and game.invitation not in text


def test_no_service_is_asked_to_mention_anyone(stand_in):
    for service in ("discord", "slack", "ntfy"):
        add(cast.table(title=LOUD), stand_in, service)
    add(cast.table(title=LOUD), stand_in, "telegram", "", room="-100", token="1:abc")
    add(cast.table(title=LOUD), stand_in, "matrix", "", room="!a:b.example", token="abc")
    discord, slack, ntfy, telegram, matrix = stand_in.calls
    assert discord.json["allowed_mentions"] == {"parse": []} and "[x](" not in discord.json["content"]
    assert "<" not in slack.json["text"] and slack.json["mrkdwn"] is False
    assert (telegram.path, telegram.json["chat_id"]) == ("/bot1:abc/sendMessage", "-100")
    assert matrix.path.startswith("/_matrix/client/v3/rooms/%21a%3Ab.example/send/m.room.message/")
    assert (matrix.method, matrix.headers["Authorization"]) == ("PUT", "Bearer abc")
    assert matrix.json["m.mentions"] == {} and b"everyone" in ntfy.body
    assert not any(b"@everyone" in call.body for call in stand_in.calls)


@pytest.mark.parametrize("status", [404, 401, 302])
def test_a_dead_hook_is_switched_off_its_owner_told_and_a_test_revives_it(stand_in, status):
    game, stand_in.statuses["/zqhook"] = cast.table(players=["Ann", "Bob"]), status
    add(game, stand_in)
    cast.send(game, "Ann", ready=True)
    chat.deliver_due()
    (notice,) = cast.notices("Ann", "chat")
    assert len(stand_in.calls) == 1 and str(status) in notice.text and "zqhook" not in notice.text
    stand_in.statuses.clear()
    signed_in("Ann").post(page(game), {"test": ChatHook.objects.get().pk})
    chat.deliver_due()
    assert ChatHook.objects.get().is_on and len(stand_in.calls) == 2


def test_a_failing_hook_is_tried_for_hours_and_then_switched_off(stand_in, time_machine):
    stand_in.statuses["/zqhook"], began = 503, timezone.now()
    add(cast.table(), stand_in)
    while (hook := ChatHook.objects.get()).is_on:
        chat.deliver_due()
        time_machine.move_to(hook.retry_at + timedelta(seconds=1))
        chat.deliver_due()
    assert len(stand_in.calls) == chat.MOST_FAILURES and timezone.now() - began > timedelta(hours=3)
    assert cast.notices("Ann", "chat") and not ChatPost.objects.exists()


def test_a_hanging_hook_holds_up_no_other_and_loses_no_post(stand_in, time_machine):
    game, stand_in.statuses["/slow"] = cast.table(players=["Ann", "Bob"]), HANG
    add(game, stand_in, path="/slow")
    add(game, stand_in, path="/quick")
    cast.send(game, "Ann", ready=True)
    chat.deliver_due()
    assert [call.path for call in stand_in.calls] == ["/slow", "/quick", "/quick"]
    stand_in.statuses.clear()
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    chat.deliver_due()
    assert all(part in stand_in.calls[-1].json["content"] for part in ("a test", "Bob is to play"))


def test_a_bad_channel_is_refused_with_its_cause(stand_in, settings):
    game = cast.table()
    assert "Telegram needs this" in said(add(game, stand_in, "telegram"))
    settings.OUTBOUND_HOSTS = []
    refused = add(game, stand_in)
    assert "must begin with https://" in said(refused) and "zqhook" in refused.text
    assert not ChatHook.objects.exists() and not stand_in.calls


def test_only_its_players_choose_a_tables_channels():
    assert signed_in("Lou").get(page(cast.table())).status_code == 403
