"""The letters that subscribers are sent. Each has a key, so none is sent twice."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db.models.functions import Concat, Lower
from django.urls import reverse

from games.models import Article, Game, Issue, Seat, Subscriber
from games.schedule import spell_out
from games.seats.queries import SeatSummary, seat_summaries
from nomicweb import identity
from nomicweb.notices import outbox
from nomicweb.notices.mail import site_host
from nomicweb.notices.models import Notice
from nomicweb.players.addresses import unconfirmed_among
from nomicweb.players.models import User

TOPIC = "zine"
"""It begins the key of every letter but the one that asks."""


def ask(subscribers: Iterable[Subscriber], *, from_list: bool) -> None:
    name = identity.current().name
    why = (
        f"The editor of {name} has your address on the zine’s mailing list, and now sends it from this site."
        if from_list
        else f"Someone, we hope you, has asked for {name} to be sent to this address."
    )
    outbox.send_once(
        outbox.letter(
            each.address,
            f"Would you like {name} by mail?",
            f"{why}\n\nTo be sent each issue, say yes here:\n{settings.SITE_URL}{each.path}\n\n"
            "If you do nothing, you will be sent nothing more.",
            key=f"subscribe:{each.key}:{each.asked_at.timestamp()}",
            priority=Notice.Priority.BULK if from_list else Notice.Priority.URGENT,
        )
        for each in subscribers
    )


def send_issue(issue: Issue) -> None:
    zine, due = identity.current(), _what_is_due()
    dated = f"Issue {issue.number}, {issue.last_day.day} {issue.last_day:%B %Y}"
    head = "\n".join(filter(None, [zine.tagline, dated, settings.SITE_URL + _path(issue)]))
    write_in = f"To write to the editor:\n{settings.SITE_URL}{reverse('games:write_to_editor')}"
    outbox.send_once(
        _letter(
            each,
            f"issue:{issue.pk}",
            f"{zine.name}, issue {issue.number}",
            head,
            enclosure=f"issue:{issue.pk}",
            postscript="\n\n".join(filter(None, [write_in, due.get(each.address)])),
        )
        for each in Subscriber.objects.subscribed()
    )


def send_correction(correction: Article) -> None:
    """To those who were sent the issue, and have not left."""
    issue = correction.issue
    subject = f"{identity.current().name}: a correction to issue {issue.number}"
    outbox.send_once(
        _letter(each, f"correction:{correction.pk}", subject, correction.text, path=_path(issue))
        for each in Subscriber.objects.subscribed().filter(subscribed_at__lte=issue.sent_at)
    )


def stop_letters(subscriber: Subscriber) -> None:
    """Those that are still in the outbox."""
    unsent = Notice.objects.filter(
        due_at__isnull=False, address=subscriber.address, key__startswith=f"{TOPIC}:"
    )
    unsent.update(due_at=None)


def _letter(subscriber: Subscriber, what: str, subject: str, body: str, **fields: str) -> Notice:
    headers = {
        "List-Id": f"<{TOPIC}.{site_host().strip('[]')}>",
        "List-Unsubscribe": f"<{settings.SITE_URL}{reverse('games:unsubscribe', args=[subscriber.key])}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    key = f"{TOPIC}:{what}:{subscriber.key}"
    return outbox.letter(subscriber.address, subject, body, key=key, headers=headers, **fields)  # type: ignore[arg-type]


def _path(issue: Issue) -> str:
    return reverse("games:zine", args=[issue.day.isoformat()])


def _what_is_due() -> dict[str, str]:
    """By address, for each subscriber who is playing. It quotes no order, since issues get passed on."""
    seats = list(
        Seat.objects.filter(game__in=Game.objects.real().in_play(), occupant__user__is_active=True)
        .alias(address=Lower(Concat("occupant__user__email", "occupant__user__postal_address")))
        .filter(address__in=Subscriber.objects.subscribed().values("address"))
        .select_related("game__turn", "occupant__user")
        .order_by("game__turn__deadline", "pk")
    )
    # An account's address may be a stranger's, mistyped, until it is confirmed.
    unconfirmed = unconfirmed_among(seat.user for seat in seats if seat.user)
    seats = [seat for seat in seats if seat.user and seat.user.pk not in unconfirmed]
    lines: dict[str, list[str]] = defaultdict(list)
    for seat, summary in zip(seats, seat_summaries(seats), strict=True):
        assert seat.user is not None
        lines[seat.user.mail_address.lower()] += (
            [_due(summary, seat.user, seat.game.is_unlisted)] if summary.is_due else []
        )
    return {
        address: "\n\n".join(["Due from you\n============", *(due or ["Nothing, for now."])])
        for address, due in lines.items()
    }


def _due(seat: SeatSummary, user: User, is_unlisted: bool) -> str:
    when = f"by {spell_out(seat.deadline, user.zone)}" if seat.deadline else "when the game is resumed"
    fault = " The one on file is illegal." if seat.fault else ""
    what = "An unlisted game: your order" if is_unlisted else f"{seat.title}: your order for turn {seat.turn}"
    path = reverse("games:home") if is_unlisted else reverse("games:orders", args=[seat.game_id])
    # A postal player's own link is as good as a password, so it stays out of an issue.
    how = "Answer the game’s own letter, not this one." if user.postal_address else settings.SITE_URL + path
    return f"{what}, {when}.{fault}\n{how}"
