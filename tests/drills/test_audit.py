"""The audit must pass a clean game, and notice each thing that it is there to notice."""

from datetime import timedelta

import pytest
from django.utils import timezone

from drills.audit import Evidence, audit
from drills.players import NO_ANSWER, Attempt
from games.models import Order, Seed, Turn
from games.turns import actions as turns
from nomicweb.notices.models import Notice
from tests.support import cast


@pytest.fixture
def evidence(db):
    """Ann changes her order, and everyone else NMRs."""
    game = cast.running(early_resolution=True)
    orders = [cast.send(game, "Ann", text) for text in cast.legal(game, "Ann")[:2]]
    turns.run_turn_now(game.pk, cast.gm(), game.turn.ref)
    Notice.objects.update(due_at=None)
    attempts = {(game.pk, 1, "Ann"): [Attempt(order.text, 201, order.receipt) for order in orders]}
    return Evidence(attempts, timezone.now(), set(Notice.objects.values_list("pk", flat=True)))


def anns(evidence):
    return next(iter(evidence.attempts.values()))


def outage_at_the_deadline(evidence):
    deadline = Turn.objects.get(number=1).deadline.timestamp()
    evidence.outages.append((deadline - 40, deadline + 40))


def second_report(evidence):
    notice = Notice.objects.filter(kind="report").first()
    notice.pk = None
    notice.save()


def test_a_clean_game_passes(evidence):
    assert audit(evidence) == []


def test_an_order_whose_answer_was_lost_may_count_or_not(evidence):
    attempts = anns(evidence)
    attempts.append(Attempt("never arrived", NO_ANSWER))
    assert audit(evidence) == []
    attempts[1:] = [Attempt(attempts[1].text, NO_ANSWER)]
    assert audit(evidence) == []


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        (lambda evidence: anns(evidence).reverse(), "was played"),
        (lambda evidence: anns(evidence).clear(), "was played"),
        (lambda evidence: Order.objects.first().delete(), "not on file"),
        (lambda evidence: anns(evidence).append(Attempt("x", 409, None, 1.0)), "late before the deadline"),
        (second_report, "7 reports were sent to 6"),
        (
            lambda _: Turn.objects.filter(number=2).update(deadline=timezone.now() - timedelta(1)),
            "never resolved",
        ),
        (outage_at_the_deadline, "fell in an outage"),
        (lambda _: Turn.objects.update(downtime_moves=1), "before any fault"),
        (lambda _: Seed.objects.update(secret="0" * 64), "does not verify"),
        (lambda evidence: evidence.mailed.pop(), "never mailed"),
        (lambda _: Notice.objects.filter(kind="receipt").delete(), "has no notice"),
    ],
)
def test_the_audit_notices(evidence, harm, finding):
    harm(evidence)
    assert finding in " ".join(audit(evidence))
