"""Pausing an address that bounces, since a site that goes on writing to such is taken for a spammer."""

from collections.abc import Iterable

from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse

from nomicweb.notices import outbox
from nomicweb.notices.models import Notice, PausedAddress
from nomicweb.players.models import users_at

address_paused = Signal()
"""Sent once for each pause, with the `address` and the `users` who have it."""


def pause(address: str) -> None:
    with transaction.atomic():
        if not PausedAddress.objects.get_or_create(address=address.lower())[1]:
            return
        users = list(users_at(address))
        outbox.send(
            Notice(
                user=user,
                kind=Notice.Kind.BOUNCE,
                subject="Your mail is paused",
                body=f"A letter to {address} could not be delivered, so no more are being sent there. "
                "Your notices are still kept here. In your settings you can start your mail again.",
                path=reverse("players:settings"),
                due_at=None,
            )
            for user in users
        )
    address_paused.send_robust(PausedAddress, address=address, users=users)


def resume(address: str) -> None:
    """For when its holder has shown that it works."""
    PausedAddress.objects.filter(address=address.lower()).delete()


def paused_among(addresses: Iterable[str]) -> set[str]:
    """Those that are paused, as they were given."""
    given = set(addresses)
    rows = PausedAddress.objects.filter(address__in=[address.lower() for address in given])
    paused = set(rows.values_list("address", flat=True))
    return {address for address in given if address.lower() in paused}


def is_paused(address: str) -> bool:
    return bool(paused_among([address]))
