"""The audit of secrets: whether anyone was shown one that was not theirs, before it was published."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from drills.evidence import SECRETS, Evidence
from games.models import Message, Order, Press, Seed, Turn


class Secret(NamedTuple):
    what: str
    readers: tuple[int, ...] = ()
    public_from: datetime | None = None


def secrets_were_kept(evidence: Evidence) -> Iterator[str]:
    secrets = {word: secret for text, secret in _secrets() for word in SECRETS.findall(text)}
    for (word, reader), sighting in evidence.sightings.items():
        secret = secrets.get(word)
        if secret is None or reader in secret.readers:
            continue
        if secret.public_from is None or sighting.at < secret.public_from.timestamp():
            who = f"account {reader}" if reader else "the public"
            yield f"{secret.what} ({word}) leaked to {who} in {sighting.where}."


def _secrets() -> Iterator[tuple[str, Secret]]:
    turns = Turn.objects.published().values_list("played_orders", "published_at")
    played = {pk: at for orders, at in turns for pk in orders.values()}
    for pk, text, receipt, writer in Order.objects.values_list("pk", "text", "receipt", "occupant__user"):
        yield text, Secret("An order", (writer,), played.get(pk))
        yield receipt, Secret("A receipt", (writer,))
    for text, writer, at in Press.objects.values_list("text", "occupant__user", "published_at"):
        yield text, Secret("Held press", (writer,), at)
    for text, *readers in Message.objects.values_list("text", "occupant__user", "recipient__user"):
        yield text, Secret("A private letter", tuple(readers))
    for seed, at in Seed.objects.values_list("secret", "game__finished_at"):
        yield seed, Secret("A seed", (), at)
