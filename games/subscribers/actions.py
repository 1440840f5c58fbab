"""Subscribing and leaving. An address gets nothing but the letter that asks until its holder says yes."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.core import permissions
from games.core.errors import Refused
from games.models import Subscriber
from games.subscribers import steps
from games.zine.steps import lock_zine
from nomicweb.notices import bounces
from nomicweb.players.models import User

ASK_AGAIN = timedelta(days=30)
"""A letter can be lost, so after this long its holder may ask for another."""
MOST_AN_HOUR = 200
"""New addresses from the public form, from all visitors together."""
Status = Subscriber.Status


@transaction.atomic
def subscribe(address: str) -> None:
    """It says nothing of whether the address was known, since anyone can type anyone's."""
    _require_mail()
    now = timezone.now()
    if (
        Subscriber.objects.filter(from_list=False, asked_at__gt=now - timedelta(hours=1)).count()
        >= MOST_AN_HOUR
    ):
        raise Refused("Too many people have subscribed in the last hour. Try again later.")
    row, is_new = Subscriber.objects.select_for_update().get_or_create(
        address=address, defaults={"asked_at": now}
    )
    was_reader = row.status == Status.LEFT and row.subscribed_at and row.subscribed_at >= row.asked_at
    if is_new or was_reader or (row.status != Status.SUBSCRIBED and row.asked_at < now - ASK_AGAIN):
        row.status, row.asked_at = Status.ASKED, now
        row.save()
        steps.ask([row], from_list=False)


def new_among(addresses: list[str]) -> list[str]:
    known = set(Subscriber.objects.filter(address__in=addresses).values_list("address", flat=True))
    return [address for address in addresses if address not in known]


@transaction.atomic
def ask_list(editor: User, addresses: list[str]) -> int:
    """Ask those whom the site has never asked, and say how many they are."""
    permissions.check_is_editor(editor)
    _require_mail()
    now = timezone.now()
    rows = [Subscriber(address=address, asked_at=now, from_list=True) for address in new_among(addresses)]
    Subscriber.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
    # Of two requests at once, only the one whose row was stored asks.
    stored = list(Subscriber.objects.filter(key__in=[row.key for row in rows]))
    steps.ask(stored, from_list=True)
    return len(stored)


def confirm(subscriber: Subscriber) -> None:
    # The lock stores the open issue if none is stored yet, and only a stored issue is ever sent.
    with lock_zine() as locked:
        unconfirmed = Subscriber.objects.filter(pk=subscriber.pk).exclude(status=Status.SUBSCRIBED)
        unconfirmed.update(status=Status.SUBSCRIBED, subscribed_at=locked.now)
        bounces.resume(subscriber.address)


def leave(subscriber: Subscriber) -> None:
    """The address is kept, so that no later list asks it again."""
    with lock_zine():
        Subscriber.objects.filter(pk=subscriber.pk).update(status=Status.LEFT)
        steps.stop_letters(subscriber)


def remove(editor: User, subscriber_id: int) -> None:
    permissions.check_is_editor(editor)
    for subscriber in Subscriber.objects.filter(pk=subscriber_id):
        leave(subscriber)


def _require_mail() -> None:
    if not settings.MAIL_ENABLED:
        raise Refused("This site cannot send mail, so it has no subscribers.")
