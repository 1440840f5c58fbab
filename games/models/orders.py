"""Orders, which are secret until their turn is published."""

import msgspec
from django.db import models

from games.engine.ranked import Choice


class Order(models.Model):
    """Its text never changes. For each turn, the latest from the seat's present occupant counts."""

    class Source(models.TextChoices):
        PLAYER = "player", "Sent by you"
        MAIL = "mail", "Sent by mail"
        GM = "gm", "Entered by the GM"
        STANDING = "standing", "From your waiting orders"
        COMPUTER = "computer", "Chosen by the computer"

    game = models.ForeignKey("Game", models.CASCADE, related_name="orders", db_index=False)
    occupant = models.ForeignKey("Occupant", models.CASCADE, related_name="orders")
    actor = models.CharField(max_length=40)
    turn_number = models.PositiveIntegerField()
    revision = models.PositiveSmallIntegerField()
    text = models.TextField()
    """As written, since the report shows what was ordered."""
    ready = models.BooleanField()
    source = models.CharField(max_length=10, choices=Source)
    key = models.CharField(max_length=64, blank=True)
    """Names the request that filed it, so that the same request again files nothing."""
    receipt = models.CharField(max_length=14)
    created_at = models.DateTimeField()
    void = models.BooleanField(default=False)
    """Whether its turn was played and then taken back, or a ruling or new house rule set it aside."""

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["game", "turn_number"], name="order_turn")]

    def __str__(self) -> str:
        return f"Order {self.receipt}"


class StandingOrders(models.Model):
    """What a waiting player wants played when their turn comes. It is used once."""

    occupant = models.OneToOneField("Occupant", models.CASCADE, related_name="standing_orders")
    data = models.JSONField()
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Waiting orders of occupant {self.occupant_id}"

    @property
    def choices(self) -> list[Choice]:
        return msgspec.convert(self.data, list[Choice])
