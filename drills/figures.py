"""What a drill did, in numbers."""

from collections import Counter

from drills.evidence import Evidence
from games.models import Adjustment, Ballot, Game, Issue, Order, Proposal, Turn


def played(evidence: Evidence) -> dict[str, int]:
    """A drill in which any of these is nought has not proved what it should."""
    ways = Counter(each.way for seat in list(evidence.attempts.values()) for each in seat if each.receipt)
    turns = Turn.objects.published().filter(number__gt=0)
    return {
        "Orders with a receipt, by API": ways["API"],
        "Orders with a receipt, by page": ways["page"],
        "Orders with a receipt, by mail": Order.objects.filter(source=Order.Source.MAIL).count(),
        "Turns published": turns.count(),
        "Ballots closed at tables": Ballot.objects.exclude(game=None).exclude(status="open").count(),
        "Proposals decided": Proposal.objects.filter(number__gt=1).exclude(decided_at=None).count(),
        "Amendments to running games": Adjustment.objects.filter(data__kind="amend").count(),
        "Issues sent": Issue.objects.exclude(sent_at=None).count(),
    }


def figures(evidence: Evidence) -> dict[str, int]:
    attempts = [attempt for seat in evidence.attempts.values() for attempt in seat]
    return {
        "Games": Game.objects.count(),
        "Games finished": Game.objects.filter(status=Game.Status.FINISHED).count(),
        "Faults": evidence.faults.total(),
        **played(evidence),
        "Replies that came by the pipe": sum(attempt.way == "pipe" for attempt in attempts),
        "Orders refused as late or stale": sum(attempt.status == 409 for attempt in attempts),
        "Tries that met a dead or failing server": sum(attempt.in_doubt for attempt in attempts),
        "Deadlines moved for downtime": Turn.objects.filter(downtime_moves__gt=0).count(),
        "Letters mailed": len(evidence.mailed),
        "Letters mailed twice": sum(count > 1 for count in evidence.mailed.values()),
        "Pushes": evidence.pushed.total(),
        "Chat messages": sum(map(len, evidence.posted.values())),
    }
