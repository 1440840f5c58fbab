"""Holds what the players and the outside servers saw against what the host stored."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from django.db.models import Count, F, QuerySet, Sum

from drills.evidence import FILED, IN_THE_MAILBOX, RECEIPT, Attempt, Evidence
from drills.leaks import secrets_were_kept
from games.core import news
from games.core.published.records import audit_record
from games.downtime.steps import LEAST_MADE_UP
from games.engine.verify import verify
from games.models import Ballot, Game, Issue, LogEntry, Member, Order, Proposal, Subscriber, Turn, Vote
from nomicweb.inbound.models import IncomingMail
from nomicweb.notices.models import ChatHook, ChatPost, Notice, Push
from nomicweb.notices.outbox import UNPUSHED_KINDS
from nomicweb.players.models import unpushed_kinds

IN_TRANSIT = 0.25
"""An order sent fewer seconds than this before its deadline may fairly arrive late."""


def audit(evidence: Evidence) -> list[str]:
    """Everything that is wrong, as sentences."""
    checks = (
        receipts_were_played,
        turns_resolved_once,
        ballots_counted_once,
        proposals_counted_once,
        nobody_in_time_was_fined,
        outages_cost_nothing,
        secrets_were_kept,
        letters_arrived,
        pushes_and_posts_arrived,
        records_verify,
    )
    return [*evidence.mishaps, *(problem for check in checks for problem in check(evidence))]


def left_undone(due_by: datetime) -> list[str]:
    """The work that was due by then, and is still waiting."""
    behind = Game.objects.in_play().filter(club_rules_edition__lt=F("club__rules_edition"))
    work = {
        "Turns never resolved": Turn.objects.overdue(due_by),
        "Ballots never counted": Ballot.objects.filter(status=Ballot.Status.OPEN, closes_at__lte=due_by),
        "Games never given their club's rules": behind,
        "Replies never read": IncomingMail.objects.filter(status=IncomingMail.Status.NEW),
        "Notices stuck in the outbox": Notice.objects.filter(created_at__lte=due_by, due_at__isnull=False),
        "Pushes never sent": Push.objects.filter(notice__created_at__lte=due_by),
        "Chat posts never sent": ChatPost.objects.filter(created_at__lte=due_by),
    }
    found = {what: list(rows.values_list("pk", flat=True)) for what, rows in work.items()}
    return [f"{what}: {len(ids)}, such as {ids[:5]}." for what, ids in found.items() if ids]


def _turns() -> QuerySet[Turn]:
    return Turn.objects.filter(number__gt=0).defer("before", "position", "standings", "events")


def _attempts(evidence: Evidence) -> Iterator[tuple[str, Turn, str, list[Attempt]]]:
    turns = {(turn.game_id, turn.number): turn for turn in _turns()}
    for (game, number, actor), attempts in evidence.attempts.items():
        yield f"Game {game}, turn {number}, {actor}", turns[game, number], actor, attempts


def _ruling(turn: Turn, actor: str) -> dict:
    return next((ruling for ruling in turn.rulings if ruling["actor"] == actor), {})


def _is_fined_nmr(ruling: dict) -> bool:
    return ruling.get("ruling") == "nmr" and bool(ruling["fines"])


def receipts_were_played(evidence: Evidence) -> Iterator[str]:
    receipts = dict(Order.objects.values_list("pk", "receipt"))
    on_file = set(receipts.values())
    mailed = Order.objects.filter(source=Order.Source.MAIL)
    by_mail = {row[:3]: row[3] for row in mailed.values_list("game", "turn_number", "actor", "receipt")}
    for where, turn, actor, attempts in _attempts(evidence):
        if receipt := by_mail.get((turn.game_id, turn.number, actor)):  # It is in the answer to the reply.
            attempts = [attempt._replace(receipt=receipt) for attempt in attempts]
        for attempt in attempts:
            if attempt.receipt and attempt.receipt not in on_file:
                yield f"{where}: receipt {attempt.receipt} is not on file."
            if not attempt.in_doubt and attempt.status not in (FILED, IN_THE_MAILBOX, 409):
                yield f"{where}: “{attempt.text}” was refused with status {attempt.status}."
        played = (receipts.get(turn.played_orders.get(actor)), _ruling(turn, actor).get("ordered"))
        if turn.published_at and not _should_count(played, attempts):
            last = next(((each.receipt, each.text) for each in reversed(attempts) if each.receipt), None)
            yield f"{where}: the last receipt was {last}, but {played} was played."


def _should_count(played: tuple[str | None, str | None], attempts: list[Attempt]) -> bool:
    """The last order with a receipt counts, or a later one whose answer was lost."""
    receipt, text = played
    known = {attempt.receipt for attempt in attempts if attempt.receipt}
    for attempt in reversed(attempts):
        if attempt.receipt:
            return played == (attempt.receipt, attempt.text)
        if attempt.in_doubt and attempt.text == text and receipt not in known:
            return True
    return played == (None, None)


def turns_resolved_once(evidence: Evidence) -> Iterator[str]:
    reports = Counter(Notice.objects.filter(kind=Notice.Kind.REPORT).values_list("path", flat=True))
    for game in Game.objects.all():
        turns = list(_turns().filter(game=game).order_by("number"))
        expected = [(number, Turn.Status.PUBLISHED) for number in range(1, game.turns_played + 1)]
        ended_early = game.adjustments.filter(data__kind="end").exists()
        if ended_early or game.status != Game.Status.FINISHED:
            expected.append(
                (game.turns_played + 1, Turn.Status.SUPERSEDED if ended_early else Turn.Status.OPEN)
            )
        if [(turn.number, turn.status) for turn in turns] != expected:
            yield f"Game {game.pk}: its turns are not {game.turns_played} published in sequence."
        readers = game.occupants.filter(user__isnull=False).count()
        for turn, after in zip(turns, [*turns[1:], None], strict=True):
            where = f"Game {game.pk}, turn {turn.number}"
            sent = reports[f"{game.get_absolute_url()}turns/{turn.number}/"]
            ends_round = turn.published_at and (after is None or after.round != turn.round)
            may_end_game = ended_early and turn.number == game.turns_played
            if sent != (readers if ends_round or (may_end_game and sent) else 0):
                yield f"{where}: {sent} reports were sent to {readers} players."
            if turn.published_at and turn.published_at < turn.deadline and not game.resolves_early:
                yield f"{where} was resolved before its deadline."
        if game.log.filter(text__contains="could not be resolved").exists():
            yield f"Game {game.pk} was set aside."


def ballots_counted_once(evidence: Evidence) -> Iterator[str]:
    closed = Ballot.objects.exclude(game=None).exclude(status=Ballot.Status.OPEN)
    results = Counter((each.game_id, f"“{each.text}” has {each.status}") for each in closed)
    lines = LogEntry.objects.filter(text__startswith="“").values_list("game", "text")
    logged = Counter((game, re.match(r"“.*” has \w+", text)[0]) for game, text in lines)
    for game, result in results | logged:
        if (times := logged[game, result]) != results[game, result]:
            yield f"Game {game}: {result} {results[game, result]} times, but was counted {times} times."
    cast = set(Vote.objects.values_list("ballot", "voter__user", "is_yes"))
    yield from (f"The vote {vote} was acknowledged, but not kept." for vote in set(evidence.votes) - cast)


def proposals_counted_once(evidence: Evidence) -> Iterator[str]:
    told = Counter(Notice.objects.filter(kind=Notice.Kind.CLUB).values_list("path", "user"))
    for proposal in Proposal.objects.annotate(enacted=Count("rule_changes")).exclude(decided_at=None):
        where = f"Club {proposal.club_id}, proposal {proposal.number}"
        if (times := told[proposal.get_absolute_url(), proposal.author.user_id]) != 1:
            yield f"{where}: its result was announced {times} times."
        if proposal.enacted != (proposal.status == Proposal.Status.ADOPTED):
            yield f"{where} is {proposal.status}, but was enacted {proposal.enacted} times."
    for member in Member.objects.annotate(earned=Sum("proposals__kudos", default=0)).exclude(
        kudos=F("earned")
    ):
        yield f"Member {member.pk} has {member.kudos} Kudos, but earned {member.earned}."
    fields = ("ballot__proposal__club", "ballot__proposal__number", "member__user", "is_yes")
    lost = set(evidence.club_votes) - set(Vote.objects.values_list(*fields))
    yield from (f"The club vote {vote} was acknowledged, but not kept." for vote in lost)


def nobody_in_time_was_fined(evidence: Evidence) -> Iterator[str]:
    """A player whose order fails must be left half a minute, or half a turn, in which to send it again."""
    lengths = dict(Game.objects.values_list("pk", "turn_length"))
    # After the clock has gone back, a table can give more time to a turn that had been refusing orders.
    more_time = Ballot.objects.filter(question=Ballot.Question.MORE_TIME, status=Ballot.Status.PASSED)
    held_over = set(more_time.values_list("turn", flat=True))
    for where, turn, actor, attempts in _attempts(evidence):
        if not turn.published_at or turn.published_at < turn.deadline:
            continue  # If it was played early, everyone was ready.
        deadline, is_fined = turn.deadline.timestamp(), _is_fined_nmr(_ruling(turn, actor))
        second_chance = min(LEAST_MADE_UP, lengths[turn.game_id]).total_seconds() / 2
        for attempt in attempts:
            if (early := deadline - attempt.sent_at) < IN_TRANSIT:
                continue
            sent = f"sent by {attempt.way} {early:.1f} s before the deadline"
            if attempt.status == 409 and not turn.downtime_moves and turn.pk not in held_over:
                yield f"{where}: an order {sent} was refused as late."
            elif is_fined and (
                attempt.status == IN_THE_MAILBOX or (attempt.in_doubt and early < second_chance)
            ):
                yield f"{where}: fined for an NMR, though an order was {sent}."


def outages_cost_nothing(evidence: Evidence) -> Iterator[str]:
    for turn in _turns():
        where, deadline = f"Game {turn.game_id}, turn {turn.number}", turn.deadline.timestamp()
        inside = any(began <= deadline <= ended for began, ended in evidence.outages)
        if inside and any(map(_is_fined_nmr, turn.rulings)):
            yield f"{where}: an NMR was fined though the deadline fell in an outage."
        if turn.downtime_moves and deadline < evidence.first_fault:
            yield f"{where}: the deadline moved before any fault."


def letters_arrived(evidence: Evidence) -> Iterator[str]:
    gone = Notice.objects.filter(due_at=None, is_live=False)
    addressed = (
        gone.filter(user__email__gt="") | gone.filter(user__postal_address__gt="") | gone.exclude(address="")
    )
    for pk in set(addressed.values_list("pk", flat=True)) - set(evidence.mailed):
        yield f"Notice {pk} left the outbox, but was never mailed."
    bodies = Notice.objects.filter(kind__in=Notice.RECEIPTS).values_list("body", flat=True)
    told = {receipt for body in bodies.iterator() for receipt in re.findall(rf"\nReceipt ({RECEIPT})", body)}
    owed = Order.objects.filter(source__in=[Order.Source.PLAYER, Order.Source.MAIL])
    for receipt in set(owed.values_list("receipt", flat=True)) - told:
        yield f"Receipt {receipt} has no notice."
    readers = Counter(Subscriber.objects.subscribed().values_list("address", flat=True))
    for issue in Issue.objects.filter(is_edited=True).exclude(published_at=None):
        if (
            Counter(Notice.objects.filter(enclosure=f"issue:{issue.pk}").values_list("address", flat=True))
            != readers
        ):
            yield f"Issue {issue.number} did not go once to each subscriber."


def pushes_and_posts_arrived(evidence: Evidence) -> Iterator[str]:
    """What is still queued is for `left_undone`. A notice that has been read needs no push."""
    notices = Notice.objects.filter(user__devices__isnull=False, read_at=None)
    due = notices.exclude(kind__in=[*unpushed_kinds(), *UNPUSHED_KINDS]).exclude(
        pk__in=Push.objects.values("notice")
    )
    for (user, subject), count in (Counter(due.values_list("user", "subject")) - evidence.pushed).items():
        yield f"Account {user} was never pushed “{subject}” ({count} missing)."
    for hook in ChatHook.objects.all():
        game = Game.objects.get(pk=hook.topic.partition(":")[2])
        heard = "\n".join([*evidence.posted.get(game.pk, ()), *hook.posts.values_list("text", flat=True)])
        heard = heard.replace("\N{ZERO WIDTH SPACE}", "")
        for turn in game.turns.published().filter(number__gt=0):
            if news.in_brief(game, turn) not in heard:
                yield f"Game {game.pk}, turn {turn.number} was never posted to its chat channel."


def records_verify(evidence: Evidence) -> Iterator[str]:
    for game in Game.objects.all():
        if difference := verify(audit_record(game)):
            yield f"Game {game.pk} does not verify. {difference}"
