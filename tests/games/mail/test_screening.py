"""Never answer a robot, a bounce, a list or a stranger. What cannot be placed waits for the GM."""

import re

import pytest
from django.core import mail as outgoing

from games.models import Order
from nomicweb.inbound import message, queries
from nomicweb.inbound.models import IncomingMail
from nomicweb.notices import bounces
from nomicweb.notices.models import PausedAddress
from nomicweb.players.models import User
from tests.support import cast
from tests.support.mail import text_of
from tests.support.post import ORDERS, reply_to

DESK = "/admin/games/game/mail/"
ROBOTS = [
    {"Auto_Submitted": "auto-replied"},
    {"Precedence": "Bulk"},
    {"List_Id": "<games.example.net>"},
    {"Return_Path": "<>"},
    {"X_Autoreply": "yes"},
    {"Subject": "Automatic reply: your turn"},
    {"From": "MAILER-DAEMON@example.com"},
    {"From": ORDERS},
]


def bounce(letter, status="5.1.1", action="failed"):
    return (
        f"From: MAILER-DAEMON@example.com\nTo: {ORDERS}\nMessage-ID: <{status}{action}@example.com>\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        f"--b\n\nSorry, {letter['To']}.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; example.com\n\n"
        f"Final-Recipient: rfc822; {letter['To']}\nAction: {action}\nStatus: {status}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {letter['Message-ID']}\n\n--b--\n"
    ).encode()


def test_a_late_bounce_from_an_old_address_leaves_the_new_one_alone(post):
    cast.running()
    letter = post.last("Ann")
    User.objects.filter(pk=cast.account("Ann").pk).update(email="moved@example.org")
    post.receive(bounce(letter))
    assert not PausedAddress.objects.exists()


def test_a_robot_or_a_list_files_nothing_and_gets_no_answer(post):
    cast.running()
    letter, count = post.last("Ann"), len(outgoing.outbox)
    for headers in ROBOTS:
        post.receive(reply_to(letter, "Buns", **headers))
    assert len(outgoing.outbox) == count and not Order.objects.exists()
    assert set(IncomingMail.objects.values_list("status", flat=True)) == {"ignored"}
    assert post.reply(letter, "Buns", Auto_Submitted="no")


def test_a_reply_needs_both_the_secret_and_the_seats_address(post):
    cast.running()
    letter, bobs = post.last("Ann"), post.last("Bob")["Reply-To"]
    next_turn = re.sub(r"(\+t-\d+)-1-", r"\1-2-", letter["Reply-To"])
    forged = {"Authentication_Results": "mx.example.org; dmarc=fail"}
    for headers in ({"To": ORDERS}, {"To": next_turn}, {"To": bobs}, {"From": "eve@example.net"}, forged):
        post.reply(letter, "Buns", **headers)
    assert not Order.objects.exists() and not post.to("eve@example.net")
    assert "did not come from this address" in " ".join(text_of(post.last("Ann")).split())
    shouting = {"To": f"The GM <{letter['Reply-To'].upper()}>", "From": "Ann <ANN-account@Example.com>"}
    assert "Turn 1: Buns" in post.reply(letter, "Buns", **shouting)


def test_a_player_who_writes_afresh_is_sent_a_letter_that_they_can_answer(post):
    cast.running()
    assert "Only a reply" in post.reply("Ann", "Buns", To=ORDERS)
    assert "Turn 1: Buns" in post.reply("Ann", "Buns")


def test_a_robot_that_answers_everything_is_soon_left_unanswered(post):
    cast.running()
    rounds = 0
    while post.reply("Ann", f"Your ticket is number {rounds}."):
        rounds += 1
        assert rounds <= queries.MOST_IN_VAIN
    assert "no answer today" in " ".join(text_of(post.last("Ann")).split())
    assert "Turn 1: Buns" in post.reply("Ann", "Buns")


def test_a_loop_that_files_something_each_time_ends_too_and_then_meets_the_rate_limit(post, monkeypatch):
    monkeypatch.setattr(queries, "MOST_ANSWERS", 2)
    monkeypatch.setattr(queries, "MOST_AN_HOUR", 3)
    cast.running()
    answers = [post.reply("Ann", "Buns") for _ in range(4)]
    assert list(map(bool, answers[:3])) == [True, True, False] and "The limit is" in answers[3]
    assert Order.objects.count() == 3


def test_a_message_over_a_limit_is_refused_and_junk_is_survived(post, monkeypatch):
    cast.running()
    big = reply_to(post.last("Ann"), "Buns")
    big.add_attachment(b"x" * 30_000, "image", "png")
    monkeypatch.setattr(message, "MOST_BYTES", 30_000)
    assert "too big" in text_of(post.receive(big)[0])
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(500))
    for junk in (
        nested,
        b"\xff\0",
        b"From: \xff<@\nDate: 0 Foo 99999\nContent-Type: text/plain; a*='\n\n\0",
        b"From: " + b"(" * 9999,
    ):
        assert post.receive(junk) == []
    assert not Order.objects.exists() and not IncomingMail.objects.filter(status="new").exists()


def test_a_bounce_pauses_its_address_until_a_reply_comes_from_there(post):
    cast.running()
    letter = post.last("Ann")
    guessed = re.sub(rb"\d{6}@", b"000000@", bounce(letter, "5.1.2"))
    for harmless in (bounce(letter, "4.4.1", "delayed"), bounce(letter, "5.2.2"), guessed):
        post.receive(harmless)
    assert not bounces.is_paused(letter["To"])
    assert post.receive(bounce(letter)) == [] and bounces.is_paused(letter["To"])
    assert cast.notices("Ann", "bounce") and letter["To"] not in cast.notices("gm", "gm")[-1].body
    assert "Turn 1: Buns" in post.reply(letter, "Buns")


@pytest.fixture
def unplaced(post):
    post.postal_game()
    post.reply("Ann", "Danglies", From="ann@work.example", Subject="Danglies")
    post.reply("Bob", "Danglies", From="bob@work.example")
    post.reply("Cy", "Danglies", From="stranger@example.net", To=ORDERS)


def test_the_desk_shows_unplaced_mail_without_its_words_or_an_account_holders_address(unplaced, client):
    client.force_login(cast.gm())
    assert "2 pieces of mail" in client.get("/admin/").text
    page = client.get(DESK).text
    assert "ann@work.example" in page and "Ask Bob" in page
    assert not re.search("Danglies|bob@|stranger@|Accept it as Bob", page)
    client.force_login(cast.gm("other"))
    assert "No mail is waiting" in client.get(DESK).text
    client.force_login(cast.account("owner", is_superuser=True))
    assert "stranger@example.net" in client.get(DESK).text


def test_a_gm_accepts_a_postal_players_reply_unseen_or_asks_for_it_again(unplaced, post, client):
    anns, bobs, _ = IncomingMail.objects.filter(status="unplaced")
    client.force_login(cast.gm("other"))
    client.post(DESK, {"mail": anns.pk, "do": "accept"})
    client.force_login(cast.gm())
    client.post(DESK, {"mail": bobs.pk, "do": "accept"})
    assert not Order.objects.exists()
    for _ in range(2):
        assert "Danglies" not in client.post(DESK, {"mail": anns.pk, "do": "accept"}, follow=True).text
    assert Order.objects.get().actor == "Ann" and "Turn 1: Danglies" in text_of(post.last("Ann"))
    client.post(DESK, {"mail": bobs.pk, "do": "write"})
    assert "Turn 1: Buns" in post.reply(post.last("Bob", "send that again"), "Buns")
    assert "No mail is waiting" in client.get(DESK).text


def test_a_malformed_display_name_does_not_hide_the_sender(post):
    cast.running()
    raw = reply_to(post.last("Ann"), "Buns", From="x@x").as_bytes()
    post.receive(raw.replace(b"x@x", "Smith, Zoë (home <ann-account@example.com>".encode("latin-1")))
    assert Order.objects.get().text == "Buns"


def test_a_message_that_breaks_the_screening_holds_up_no_other(post, monkeypatch):
    cast.running()
    monkeypatch.setattr(queries, "user_at", lambda sender: 1 / 0)
    post.reply("Ann", "Buns", To=ORDERS)
    assert IncomingMail.objects.get().reason == "unreadable" and "Turn 1: Buns" in post.reply("Bob", "Buns")
