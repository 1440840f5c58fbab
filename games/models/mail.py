"""Addresses that a GM has given for postal seats."""

from django.db import models


class AddressRequest(models.Model):
    """The one letter that asks whether an address's holder will play a seat by mail."""

    class Status(models.TextChoices):
        ASKED = "asked"
        AGREED = "agreed"
        DECLINED = "declined"
        REPLACED = "replaced"

    occupant = models.ForeignKey("Occupant", models.CASCADE, related_name="address_requests")
    address = models.EmailField()
    status = models.CharField(max_length=10, choices=Status, default=Status.ASKED)
    asked_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Address request {self.pk}"
