"""Those who are sent the zine by mail. They need no account."""

import secrets
from typing import Self

from django.db import models
from django.urls import reverse


def new_key() -> str:
    return secrets.token_hex(16)


class SubscriberQuerySet(models.QuerySet["Subscriber"]):
    def subscribed(self) -> Self:
        return self.filter(status=Subscriber.Status.SUBSCRIBED)


class Subscriber(models.Model):
    class Status(models.TextChoices):
        SUBSCRIBED = "subscribed"
        ASKED = "asked"
        LEFT = "left"

    address = models.EmailField(unique=True)
    """In lower case."""
    key = models.CharField(max_length=32, unique=True, default=new_key)
    """The secret in their links. No editor is shown it, or they could say yes for them."""
    status = models.CharField(max_length=10, choices=Status, default=Status.ASKED)
    from_list = models.BooleanField(default=False)
    asked_at = models.DateTimeField()
    subscribed_at = models.DateTimeField(null=True)

    objects = SubscriberQuerySet.as_manager()

    class Meta:
        ordering = ["address"]

    def __str__(self) -> str:
        return f"Subscriber {self.pk}"

    @property
    def path(self) -> str:
        return reverse("games:subscription", args=[self.key])
