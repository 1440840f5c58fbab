"""Holds what the players and the mail server saw against what the host published."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from games.core.published.records import audit_record
from games.engine.verify import verify
from games.models import Game, Order, Turn
from nomicweb.notices.models import Notice


@dataclass
class Evidence:
    """Gathered outside the host."""

    attempts: dict
    due_by: datetime
    """The host has had time to deal with every deadline and notice up to here."""
    mailed: set[int]
    """The ids of the notices that the mail server took."""
    outages: list[tuple[float, float]] = field(default_factory=list)
    """Each time that a web process was down, however briefly."""
    first_fault: float = math.inf


def audit(evidence):
    """Everything that is wrong, as sentences."""
    checks = (
        receipts_were_played,
        turns_resolved_once,
        outages_cost_nothing,
        records_verify,
        notices_arrived,
    )
    return [problem for check in checks for problem in check(evidence)]


def receipts_were_played(evidence):
    receipts = dict(Order.objects.values_list("pk", "receipt"))
    on_file = set(receipts.values())
    turns = {(turn.game_id, turn.number): turn for turn in Turn.objects.defer("before", "position", "events")}
    for (game, number, name), attempts in evidence.attempts.items():
        where, turn = f"Game {game}, turn {number}, {name}", turns[game, number]
        for attempt in attempts:
            if attempt.receipt and attempt.receipt not in on_file:
                yield f"{where}: receipt {attempt.receipt} is not on file."
            if not attempt.in_doubt and attempt.status not in (201, 409):
                yield f"{where}: an order was refused with status {attempt.status}."
            refused = attempt.refused_as_late_at
            if refused and refused < turn.deadline.timestamp() and not turn.downtime_moves:
                yield f"{where}: an order was refused as late before the deadline."
        if turn.published_at:
            ordered = next(ruling["ordered"] for ruling in turn.rulings if ruling["actor"] == name)
            played = (receipts.get(turn.played_orders.get(name)), ordered)
            if not _should_count(played, attempts):
                last = next(((each.receipt, each.text) for each in reversed(attempts) if each.receipt), None)
                yield f"{where}: the last receipt was {last}, but {played} was played."


def _should_count(played, attempts):
    """The last order with a receipt counts, or a later one whose answer was lost."""
    receipt, text = played
    known = {attempt.receipt for attempt in attempts if attempt.receipt}
    for attempt in reversed(attempts):
        if attempt.receipt:
            return played == (attempt.receipt, attempt.text)
        if attempt.in_doubt and attempt.text == text and receipt not in known:
            return True
    return played == (None, None)


def turns_resolved_once(evidence):
    reports = Counter(Notice.objects.filter(kind=Notice.Kind.REPORT).values_list("path", flat=True))
    for game in Game.objects.all():
        turns = list(game.turns.filter(number__gt=0).order_by("number").defer("before", "position", "events"))
        expected = [(number, Turn.Status.PUBLISHED) for number in range(1, game.turns_played + 1)]
        if game.status != Game.Status.FINISHED:
            expected.append((game.turns_played + 1, Turn.Status.OPEN))
        if [(turn.number, turn.status) for turn in turns] != expected:
            yield f"Game {game.pk}: its turns are not {game.turns_played} published in sequence."
        readers = game.occupants.filter(user__isnull=False).count()
        for turn in turns:
            where = f"Game {game.pk}, turn {turn.number}"
            sent = reports[f"{game.get_absolute_url()}turns/{turn.number}/"]
            if sent != (readers if turn.published_at else 0):
                yield f"{where}: {sent} reports were sent to {readers} players."
            if turn.published_at is None and turn.deadline <= evidence.due_by:
                yield f"{where} was never resolved."
            if turn.published_at and turn.published_at < turn.deadline and not game.early_resolution:
                yield f"{where} was resolved before its deadline."
        if game.log.filter(text__contains="could not be resolved").exists():
            yield f"Game {game.pk} was set aside."


def outages_cost_nothing(evidence):
    for turn in Turn.objects.filter(number__gt=0).defer("before", "position", "events"):
        where = f"Game {turn.game_id}, turn {turn.number}"
        inside = any(began <= turn.deadline.timestamp() <= ended for began, ended in evidence.outages)
        if inside and any(ruling["ruling"] == "nmr" and ruling["fines"] for ruling in turn.rulings):
            yield f"{where}: an NMR was fined though the deadline fell in an outage."
        if turn.downtime_moves and turn.deadline.timestamp() < evidence.first_fault:
            yield f"{where}: the deadline moved before any fault."


def records_verify(evidence):
    for game in Game.objects.all():
        if difference := verify(audit_record(game)):
            yield f"Game {game.pk} does not verify. {difference}"


def notices_arrived(evidence):
    gone = Notice.objects.filter(created_at__lte=evidence.due_by, due_at=None).exclude(user__email="")
    for pk in set(gone.values_list("pk", flat=True)) - evidence.mailed:
        yield f"Notice {pk} left the outbox, but was never mailed."
    bodies = Notice.objects.filter(kind=Notice.Kind.RECEIPT).values_list("body", flat=True)
    told = {body.partition("\nReceipt ")[2].partition(",")[0] for body in bodies}
    for attempts in evidence.attempts.values():
        yield from (
            f"Receipt {attempt.receipt} has no notice."
            for attempt in attempts
            if attempt.receipt and attempt.receipt not in told
        )
