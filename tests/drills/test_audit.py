"""The audit must pass a clean site, and notice each thing that it is there to notice."""

from collections import Counter
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from drills.audit import audit, left_undone
from drills.evidence import FILED, IN_THE_MAILBOX, NO_ANSWER, STRANGER, Attempt, Evidence, Sighting
from games.ballots import actions as ballots
from games.chat import actions as chat
from games.core.locking import lock
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.models import Ballot, Game, LogEntry, Member, Order, RuleChange, Seed, Turn, Vote
from games.turns.actions import play_turn
from nomicweb.notices import push
from nomicweb.notices.models import ChatHook, ChatPost, Notice, Push
from tests.support import cast, zine
from tests.support.stand_in import Phone

REPLACED, PENDING, PRESS, LETTER = (f"hush{digit * 12}" for digit in "1234")


@pytest.fixture
def evidence(db, settings, time_machine):
    """Ann changes her order and everyone else NMRs. There is a ballot, a proposal and an issue too."""
    settings.MAIL_ENABLED = True
    time_machine.move_to(timezone.now(), tick=False)
    ann, bob = cast.account("Ann"), cast.account("Bob")
    push.subscribe(ann, **Phone("https://fcm.googleapis.com/ann").subscription)
    game = cast.table("cottaging", 6)
    chat.add_hook(game.pk, ann, ChatHook(service="ntfy", address="https://ntfy.sh/table"))
    orders = [cast.send(game, "Ann", REPLACED, insist=True), cast.send(game, "Ann")]
    ballot = ballots.propose(game.pk, ann, "draw")
    ballots.vote(game.pk, bob, ballot.pk, is_yes=False)
    time_machine.move_to(game.turn.deadline + timedelta(seconds=1), tick=False)
    with lock(game.pk) as locked:
        play_turn(locked)
    cast.send(game, "Ann", PENDING, insist=True, letter=PressDraft(PRESS))
    correspondence.write_letter(game.pk, ann, "Bob", LETTER)
    proposal = cast.adopt(cast.club(), cast.setting("nmr_fine", 3, "cottaging"))
    zine.subscriber("reader@example.com")
    zine.publish()
    found = Evidence(
        attempts={(game.pk, 1, "Ann"): [Attempt(order.text, FILED, order.receipt) for order in orders]},
        votes=[(ballot.pk, bob.pk, False)],
        club_votes=[(proposal.club_id, proposal.number, bob.pk, True)],
        mailed=Counter(Notice.objects.values_list("pk", flat=True)),
        pushed=Counter(Push.objects.values_list("notice__user", "notice__subject")),
        posted={game.pk: list(ChatPost.objects.values_list("text", flat=True))},
    )
    Notice.objects.update(due_at=None)
    Push.objects.all().delete()
    ChatPost.objects.all().delete()
    show(found, f"{REPLACED} {PENDING} {PRESS} {LETTER} {orders[0].receipt}", "Ann")
    show(found, LETTER, "Bob")
    return found


def anns(evidence):
    return next(iter(evidence.attempts.values()))


def deadline():
    return Turn.objects.get(number=1).deadline.timestamp()


def show(evidence, text, name=None):
    reader = cast.account(name).pk if name else STRANGER
    evidence.note_shown(f"<p>{text}</p>", reader, Sighting(timezone.now().timestamp(), "a page"))


def bob_tries(evidence, status, seconds_early):
    attempt = Attempt("Stay", status, sent_at=deadline() - seconds_early)
    evidence.attempts[Game.objects.get().pk, 1, "Bob"] = [attempt]


def copy(row):
    row.pk = None
    row.save()


def seed_shown_before_the_end(evidence):
    show(evidence, Seed.objects.get().secret)
    Game.objects.update(finished_at=timezone.now() + timedelta(seconds=1))


def assert_each_is_noticed(evidence, harms):
    """One at a time, each undone before the next, since the site takes a while to make."""
    for harm, finding in harms:
        with transaction.atomic():
            harm(spoilt := deepcopy(evidence))
            assert finding in " ".join([*audit(spoilt), *left_undone(timezone.now())])
            transaction.set_rollback(True)


def test_a_clean_site_passes(evidence):
    assert audit(evidence) == left_undone(timezone.now()) == []


def test_an_order_whose_answer_was_lost_may_count_or_not(evidence):
    attempts = anns(evidence)
    attempts.append(Attempt("never arrived", NO_ANSWER))
    assert audit(evidence) == []
    attempts[1:] = [Attempt(attempts[1].text, NO_ANSWER)]
    assert audit(evidence) == []


def test_a_player_may_be_fined_who_was_late_or_had_time_to_try_again(evidence):
    for status, seconds_early in [(409, -1), (IN_THE_MAILBOX, -1), (503, 31)]:
        bob_tries(evidence, status, seconds_early)
        assert audit(evidence) == []


def test_a_receipt_that_is_dishonoured_is_noticed(evidence):
    harms = [
        (lambda evidence: anns(evidence).reverse(), "was played"),
        (lambda evidence: anns(evidence).clear(), "was played"),
        (lambda _: Order.objects.first().delete(), "not on file"),
        (lambda evidence: anns(evidence).append(Attempt("Stay", 403)), "refused with status 403"),
        (lambda _: Vote.objects.exclude(voter=None).update(is_yes=None), "The vote"),
        (lambda _: Vote.objects.exclude(member=None).delete(), "The club vote"),
    ]
    assert_each_is_noticed(evidence, harms)


def test_a_turn_or_ballot_that_is_resolved_twice_or_never_is_noticed(evidence):
    past = timezone.now() - timedelta(seconds=1)
    harms = [
        (lambda _: copy(Notice.objects.filter(kind="report").first()), "7 reports were sent to 6"),
        (lambda _: Turn.objects.filter(number=2).update(number=3), "in sequence"),
        (lambda _: Turn.objects.filter(number=2).update(deadline=past), "Turns never resolved: 1"),
        (lambda _: copy(LogEntry.objects.get(text__contains="has failed")), "was counted 2 times"),
        (lambda _: Ballot.objects.update(status="open", closes_at=past), "Ballots never counted: 2"),
        (lambda _: copy(RuleChange.objects.last()), "was enacted 2 times"),
        (lambda _: copy(cast.notices("Ann", "club")[-1]), "announced 2 times"),
        (lambda _: Member.objects.update(kudos=F("kudos") * 2), "4 Kudos, but earned 2"),
    ]
    assert_each_is_noticed(evidence, harms)


def test_a_fine_for_a_player_who_tried_in_time_is_noticed(evidence):
    harms = [
        (lambda evidence: bob_tries(evidence, 409, 1), "was refused as late"),
        (lambda evidence: bob_tries(evidence, 503, 29), "fined for an NMR, though"),
        (lambda evidence: bob_tries(evidence, NO_ANSWER, 1), "fined for an NMR, though"),
        (lambda evidence: bob_tries(evidence, IN_THE_MAILBOX, 600), "fined for an NMR, though"),
        (lambda evidence: evidence.outages.append((deadline() - 1, deadline() + 1)), "fell in an outage"),
        (lambda _: Turn.objects.update(downtime_moves=1), "before any fault"),
    ]
    assert_each_is_noticed(evidence, harms)


def test_a_secret_that_leaks_is_noticed(evidence):
    harms = [
        (lambda evidence: show(evidence, PENDING, "Bob"), f"An order ({PENDING}) leaked to account"),
        (lambda evidence: show(evidence, REPLACED), f"An order ({REPLACED}) leaked to the public"),
        (lambda evidence: show(evidence, anns(evidence)[1].receipt, "Bob"), "A receipt"),
        (lambda evidence: show(evidence, PRESS), "Held press"),
        (lambda evidence: show(evidence, LETTER, "Cy"), "A private letter"),
        (lambda evidence: show(evidence, Seed.objects.get().secret, "Ann"), "A seed"),
        (seed_shown_before_the_end, "A seed"),
    ]
    assert_each_is_noticed(evidence, harms)


def test_a_notice_that_is_lost_is_noticed(evidence):
    harms = [
        (lambda evidence: evidence.mailed.popitem(), "never mailed"),
        (lambda _: Notice.objects.filter(kind="receipt").delete(), "has no notice"),
        (lambda _: Notice.objects.update(due_at=timezone.now()), "stuck in the outbox"),
        (lambda _: Notice.objects.filter(enclosure__startswith="issue").delete(), "each subscriber"),
        (lambda evidence: evidence.pushed.popitem(), "never pushed"),
        (lambda evidence: evidence.posted.clear(), "never posted"),
    ]
    assert_each_is_noticed(evidence, harms)


def test_a_record_that_does_not_verify_is_noticed(evidence):
    assert_each_is_noticed(evidence, [(lambda _: Seed.objects.update(secret="0" * 64), "does not verify")])
