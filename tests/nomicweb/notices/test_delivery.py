from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from nomicweb.notices import delivery, outbox
from nomicweb.notices.models import Notice
from nomicweb.notices.tasks import deliver
from nomicweb.players.models import User


def tell(user, subject="Turn 3 is out", kind=Notice.Kind.REPORT, body="You scored 4."):
    outbox.send([Notice(user=user, kind=kind, subject=subject, body=body, path="/games/1/")])
    return Notice.objects.latest("id")


def test_many_notices_are_stored_in_one_query(alice, django_assert_num_queries):
    with django_assert_num_queries(1):
        outbox.send(Notice(user_id=alice.pk, kind="report", subject=str(n)) for n in range(24))
    assert alice.notices.count() == 24


def test_a_notice_is_lost_with_the_change_it_told_of(alice):
    with pytest.raises(RuntimeError), transaction.atomic():
        tell(alice)
        raise RuntimeError
    assert not Notice.objects.exists()


def test_a_notice_is_mailed_once_as_plain_text(alice, smtp):
    notice = tell(alice, body="Zoë & co. scored <4>.")
    deliver()
    deliver()
    [letter] = smtp.letters
    assert (letter["To"], letter["Subject"]) == ("alice@example.org", "Turn 3 is out")
    assert letter.get_content_type() == "text/plain"
    assert letter.get_content().splitlines()[:5] == [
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
    assert waits[:4] == [10, 20, 40, 80] and waits[-1] == 900
    assert notice.sent_at is None
    smtp.start()
    deliver()
    assert len(smtp.letters) == 1


def test_a_refused_address_holds_up_nobody_and_is_given_up_at_last(alice, smtp):
    smtp.refused.add(alice.email)
    refused = tell(alice)
    tell(User.objects.create_user("bob", "bob@example.org"))
    deliver()
    assert smtp.recipients == ["bob@example.org"]
    assert Notice.objects.get(pk=refused.pk).due_at > timezone.now()
    alice.notices.update(attempts=delivery.MOST_REFUSALS, due_at=timezone.now())
    deliver()
    refused.refresh_from_db()
    assert (refused.due_at, refused.sent_at, refused.error) == (None, None, "SMTPRecipientsRefused")


def test_two_workers_that_read_the_same_batch_send_each_letter_once(alice, smtp, monkeypatch):
    for number in range(5):
        tell(alice, f"Turn {number}")
    letter_for = delivery.letter_for

    def let_the_other_worker_in(notice):
        monkeypatch.setattr(delivery, "letter_for", letter_for)
        delivery.deliver_due()
        return letter_for(notice)

    monkeypatch.setattr(delivery, "letter_for", let_the_other_worker_in)
    delivery.deliver_due()
    assert [letter["Subject"] for letter in smtp.letters] == [f"Turn {n}" for n in (1, 2, 3, 4, 0)]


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


def test_a_worker_that_dies_while_sending_leaves_the_letter_for_the_next(
    alice, smtp, monkeypatch, time_machine
):
    def die(notice):
        raise SystemExit

    tell(alice)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(delivery, "letter_for", die)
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
    assert link in smtp.letters[0].get_content()
    client.handler.enforce_csrf_checks = True
    assert client.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    alice.refresh_from_db()
    assert alice.muted_kinds == ["report"]
