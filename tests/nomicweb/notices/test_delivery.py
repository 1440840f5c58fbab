from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.mail.backends.smtp import EmailBackend
from django.db import connection, transaction
from django.utils import timezone

from nomicweb.notices import bounces, delivery, enclosures, outbox
from nomicweb.notices.models import Notice
from nomicweb.notices.tasks import deliver
from nomicweb.players.models import User
from tests.support.mail import html_of, text_of


def tell(user, subject="Turn 3 is out", kind=Notice.Kind.REPORT, body="You scored 4."):
    outbox.send([Notice(user=user, kind=kind, subject=subject, body=body, path="/games/1/")])
    return Notice.objects.latest("id")


def test_many_notices_are_stored_in_two_queries(alice, django_assert_num_queries):
    with django_assert_num_queries(2):
        outbox.send(Notice(user_id=alice.pk, kind="report", subject=str(n)) for n in range(24))
    assert alice.notices.count() == 24


def test_a_notice_is_lost_with_the_change_it_told_of(alice):
    with pytest.raises(RuntimeError), transaction.atomic():
        tell(alice)
        raise RuntimeError
    assert not Notice.objects.exists()


def test_a_notice_is_mailed_once_as_text_and_html(alice, smtp):
    notice = tell(alice, body="Zoë & co. scored <4>.")
    deliver()
    deliver()
    [letter] = smtp.letters
    assert (letter["To"], letter["Subject"]) == ("alice@example.org", "Turn 3 is out")
    assert "<p>Zoë &amp; co. scored &lt;4&gt;.</p>" in html_of(letter)
    assert text_of(letter).splitlines()[:5] == [
        "Dear alice,",
        "",
        "Zoë & co. scored <4>.",
        "",
        "http://localhost:8000/games/1/",
    ]
    notice.refresh_from_db()
    assert notice.sent_at and notice.due_at is None


def test_a_dead_server_is_tried_less_and_less_and_loses_nothing(alice, smtp, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    smtp.stop()
    notice, waits = tell(alice), []
    for _ in range(delivery.MOST_REFUSALS + 1):
        deliver()
        notice.refresh_from_db()
        waits.append((notice.due_at - timezone.now()).total_seconds())
        time_machine.move_to(notice.due_at, tick=False)
    assert waits[:4] == [10, 10, 20, 40] and waits[-1] == 900
    assert (notice.sent_at, notice.attempts) == (None, 0)
    smtp.start()
    deliver()
    assert len(smtp.letters) == 1


def outcome(notice):
    notice.refresh_from_db()
    return (
        "waiting" if notice.due_at else "sent" if notice.sent_at else "given up",
        notice.attempts,
        notice.error,
    )


def test_a_refused_address_is_given_up_at_once_and_holds_up_nobody(alice, smtp):
    smtp.refused.add(alice.email)
    refused = tell(alice)
    tell(User.objects.create_user("bob", "bob@example.org"))
    deliver()
    assert smtp.recipients == ["bob@example.org"]
    assert outcome(refused) == ("given up", 1, "SMTPRecipientsRefused 550")


@pytest.mark.parametrize(
    ("command", "reply", "expected"),
    [
        ("RCPT", "450 4.2.0 Greylisted", ("waiting", 1, "SMTPRecipientsRefused 450")),
        ("DATA", "451 4.3.0 Try later", ("waiting", 1, "SMTPDataError 451")),
        ("RCPT", "550 5.1.1 Unknown in relay recipient table", ("given up", 1, "SMTPRecipientsRefused 550")),
        ("DATA", "554 5.7.1 Spam: You scored 4.", ("given up", 1, "SMTPDataError 554")),
        ("MAIL", "552 5.3.4 Too big", ("given up", 1, "SMTPSenderRefused 552")),
        ("MAIL", "550 Not your domain", ("waiting", 0, "SMTPSenderRefused 550")),
        ("MAIL", "451 Try later", ("waiting", 0, "SMTPSenderRefused 451")),
        ("RCPT", "421 Shutting down", ("waiting", 0, "SMTPRecipientsRefused 421")),
        ("RCPT", "530 5.7.0 Sign in first", ("waiting", 0, "SMTPRecipientsRefused 530")),
        ("RCPT", "554 5.7.1 <a@b>: Relay access denied", ("waiting", 0, "SMTPRecipientsRefused 554")),
        ("RCPT", "553 5.7.1 <a@b>: Sender address rejected", ("waiting", 0, "SMTPRecipientsRefused 553")),
    ],
)
def test_the_servers_reply_decides_whether_a_letter_waits_and_loses_a_try(
    alice, smtp, command, reply, expected
):
    smtp.replies[command] = reply
    notice = tell(alice)
    deliver()
    assert outcome(notice) == expected


def test_a_letter_that_is_always_put_off_is_given_up_at_last(alice, smtp):
    smtp.replies["RCPT"] = "452 4.2.2 Mailbox full"
    notice = tell(alice)
    alice.notices.update(attempts=delivery.MOST_REFUSALS - 1)
    deliver()
    assert outcome(notice) == ("given up", delivery.MOST_REFUSALS, "SMTPRecipientsRefused 452")


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_wrong_mail_password_uses_up_no_tries(alice, smtp, settings):
    smtp.stop()
    smtp.start(auth_require_tls=False)
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "nomicweb", "wrong"
    notice = tell(alice)
    deliver()
    assert outcome(notice) == ("waiting", 0, "SMTPAuthenticationError 535")


def test_a_mistyped_sender_uses_up_no_tries(alice, smtp, settings):
    settings.DEFAULT_FROM_EMAIL = "Nomicweb <games@"
    notice = tell(alice)
    deliver()
    assert outcome(notice) == ("waiting", 0, "ValueError")


def test_a_letter_written_before_the_clock_was_put_back_is_still_sent(alice, smtp, time_machine):
    notice = tell(alice)
    time_machine.move_to(timezone.now() - timedelta(hours=1))
    deliver()
    assert outcome(notice) == ("sent", 1, "")


@pytest.mark.parametrize("word", ["Zoë’s 𝔁=3", "x" * 2000, "é" * 2000], ids=["accents", "long", "both"])
def test_a_server_that_takes_only_short_lines_of_ascii_gets_every_letter_whole(alice, smtp, settings, word):
    smtp.stop()
    smtp.start(decode_data=True, enable_SMTPUTF8=False)
    settings.DEFAULT_FROM_EMAIL = "Zoë’s games <games@example.org>"
    tell(alice, word, body=word)
    deliver()
    [letter] = smtp.letters
    assert smtp.raw[0].isascii()
    assert word in text_of(letter).splitlines()
    assert (letter["Subject"], letter["From"]) == (word[:200], settings.DEFAULT_FROM_EMAIL)


@pytest.mark.parametrize(
    ("url", "greeting"),
    [
        ("https://games.example.org:8443", "games.example.org"),
        ("https://bücher.example", "xn--bcher-kva.example"),
        ("http://127.0.0.1:8000", "[127.0.0.1]"),
        ("http://[::1]:8000", "[IPv6:::1]"),
    ],
)
def test_the_server_is_greeted_with_the_sites_host(alice, smtp, settings, url, greeting):
    settings.SITE_URL = url
    tell(alice)
    deliver()
    assert smtp.greetings == [greeting]


def test_two_workers_that_read_the_same_batch_send_each_letter_once(alice, smtp, monkeypatch):
    for number in range(5):
        tell(alice, f"Turn {number}")
    email_for = delivery.email_for

    def let_the_other_worker_in(notice, inserts):
        monkeypatch.setattr(delivery, "email_for", email_for)
        delivery.deliver_due()
        return email_for(notice, inserts)

    monkeypatch.setattr(delivery, "email_for", let_the_other_worker_in)
    delivery.deliver_due()
    assert [letter["Subject"] for letter in smtp.letters] == [f"Turn {n}" for n in range(5)]


def test_four_workers_on_postgresql_send_each_letter_once(postgres, alice, smtp):
    def work(_):
        try:
            delivery.deliver_due()
        finally:
            connection.close()

    outbox.send(Notice(user=alice, kind="report", subject=str(number)) for number in range(60))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert sorted(int(letter["Subject"]) for letter in smtp.letters) == list(range(60))


def test_a_worker_that_dies_while_sending_leaves_the_email_for_the_next(
    alice, smtp, monkeypatch, time_machine
):
    def die(notice, inserts):
        raise SystemExit

    tell(alice)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(delivery, "email_for", die)
        deliver()
    time_machine.move_to(timezone.now() + delivery.CLAIM + timedelta(seconds=1))
    deliver()
    assert len(smtp.letters) == 1


def test_muted_kinds_and_players_with_no_address_get_no_mail(alice, smtp):
    alice.muted_kinds = ["report"]
    alice.save()
    tell(alice)
    tell(alice, "Your receipt", Notice.Kind.RECEIPT)
    tell(User.objects.create_user("bob"))
    deliver()
    assert [letter["Subject"] for letter in smtp.letters] == ["Your receipt"]
    assert not delivery.due().exists()


def test_a_site_with_no_mail_server_saves_up_no_flood(alice, mailoutbox):
    tell(alice)
    deliver()
    assert not mailoutbox and not delivery.due().exists()
    assert alice.notices.count() == 1


@pytest.mark.parametrize("gap", ["\r\n", "\n", "\x85", "\u2028", "\x1b", "\x0b"])
def test_a_subject_cannot_add_a_header(alice, smtp, gap):
    tell(alice, f"Zoë{gap}Bcc: other@example.org")
    deliver()
    assert smtp.recipients == [alice.email]
    assert smtp.letters[0]["Subject"] == "Zoë Bcc: other@example.org"


def test_a_long_subject_that_looks_encoded_stays_text(alice, smtp):
    tell(alice, "=?utf-8?q?a=0Ab?= " + "𝔁" * 5000)
    deliver()
    assert smtp.letters[0]["Subject"].startswith("= ?utf-8?q?a=0Ab?= 𝔁𝔁")


def test_the_unsubscribe_header_is_one_unfolded_link_that_stops_that_kind(alice, smtp, client):
    tell(alice)
    deliver()
    [line] = [line for line in smtp.raw[0].decode().splitlines() if line.startswith("List-Unsubscribe:")]
    assert smtp.letters[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = line.removeprefix("List-Unsubscribe: <").removesuffix(">")
    assert link in text_of(smtp.letters[0])
    client.handler.enforce_csrf_checks = True
    assert client.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    alice.refresh_from_db()
    assert alice.muted_kinds == ["report"]


def issue(count, **fields):
    return [
        outbox.letter(f"reader{n}@example.org", "Issue 7", "News.", key=f"issue:7:{n}", **fields)
        for n in range(count)
    ]


def test_a_letter_to_a_bare_address_goes_once_for_each_key_with_its_own_headers(db, smtp):
    for _ in range(2):
        outbox.send_once(issue(2, headers={"List-Unsubscribe": "<http://localhost:8000/stop/>"}))
        deliver()
    assert sorted(smtp.recipients) == ["reader0@example.org", "reader1@example.org"]
    letter = smtp.letters[0]
    assert (letter["List-Unsubscribe"], letter["Precedence"]) == ("<http://localhost:8000/stop/>", "bulk")
    assert text_of(letter).startswith("News.") and "these letters:\nhttp://localhost:8000/stop/" in text_of(
        letter
    )


def test_an_enclosure_may_bring_its_own_html_and_a_broken_one_holds_up_no_other(alice, smtp, monkeypatch):
    monkeypatch.setitem(enclosures._READERS, "test", lambda keys: [str(1 // int(key)) for key in keys])
    monkeypatch.setitem(enclosures._HTML_READERS, "test", lambda keys: ["<h1>One</h1>" for _ in keys])
    outbox.send(Notice(user=alice, kind="report", subject=key, enclosure=f"test:{key}") for key in "01")
    deliver()
    [letter] = smtp.letters
    assert "<h1>One</h1>" in html_of(letter) and "\n1\n" in text_of(letter)
    assert outcome(alice.notices.get(subject="0")) == ("waiting", 1, "ZeroDivisionError")


def test_receipts_go_first_and_bulk_mail_last(alice, smtp, settings):
    settings.EMAIL_CONNECTIONS = 1
    outbox.send_once(issue(20))
    tell(alice, "Report")
    tell(alice, "Receipt", Notice.Kind.RECEIPT)
    deliver()
    assert [letter["Subject"] for letter in smtp.letters[:3]] == ["Receipt", "Report", "Issue 7"]


def test_letters_leave_on_several_connections_which_are_kept_open(db, smtp, settings):
    outbox.send_once(issue(80))
    deliver()
    assert len(set(smtp.recipients)) == len(smtp.recipients) == 80
    assert 1 < len(smtp.peers) <= settings.EMAIL_CONNECTIONS


def test_a_server_that_allows_one_connection_gets_every_letter_on_it(db, smtp, monkeypatch):
    first, connect = [], EmailBackend.open

    def only_the_first(backend):
        first.append(backend)
        if backend is not first[0]:
            raise ConnectionRefusedError
        return connect(backend)

    monkeypatch.setattr(EmailBackend, "open", only_the_first)
    outbox.send_once(issue(40))
    deliver()
    assert (len(smtp.recipients), len(smtp.peers)) == (40, 1)


def test_letters_on_one_topic_are_threaded(alice, smtp):
    outbox.send(Notice(user=alice, kind="report", subject="News", topic=f"game:{n}") for n in (1, 1, 2))
    deliver()
    first, second, other = (letter["References"] for letter in smtp.letters)
    assert first == second != other


def test_an_address_that_bounces_is_paused_and_its_player_told(alice, smtp):
    smtp.refused.add(alice.email)
    tell(alice)
    deliver()
    smtp.refused.clear()
    tell(alice)
    tell(alice, "Reset", Notice.Kind.ACCOUNT)
    deliver()
    assert [letter["Subject"] for letter in smtp.letters] == ["Reset"]
    assert alice.email in alice.notices.get(kind="bounce").body
    bounces.resume("ALICE@example.org")
    tell(alice)
    deliver()
    assert len(smtp.letters) == 2


@pytest.mark.parametrize("reply", ["550 5.4.5 Daily quota exceeded", "552 5.2.2 Mailbox full", "450 Later"])
def test_other_refusals_pause_no_address(alice, smtp, reply):
    smtp.replies["RCPT"] = reply
    tell(alice)
    deliver()
    assert not bounces.is_paused(alice.email)
