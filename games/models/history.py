"""What a game's record and public log are made of, besides its turns."""

import msgspec
from django.conf import settings
from django.db import models

from games.engine import adjustments
from games.models.game import Game


class Seed(models.Model):
    """The secret behind a game's draws. No attribute of a game leads here, so no template can.

    A game has more than one if it was imported, or a correction revived it after its seed was published.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    after = models.PositiveIntegerField(default=0)
    """It draws for the turns after this one."""
    secret = models.TextField()
    published_hash = models.CharField(max_length=64)
    """Stored, not worked out again, so that verifying would catch a changed secret."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Seed of game {self.game_id}"


class Adjustment(models.Model):
    """An input to the engine other than an order."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="adjustments")
    after = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        ordering = ["after", "id"]

    def __str__(self) -> str:
        return f"{self.data['kind']} after turn {self.after}"

    @property
    def value(self) -> adjustments.Adjustment:
        value: adjustments.Adjustment = msgspec.convert(
            {**self.data, "after": self.after}, adjustments.Adjustment
        )
        return value


class LogEntry(models.Model):
    """A line of the game's public log."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    at = models.DateTimeField()
    gm = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    """None for what a player or the host did."""
    text = models.TextField()
    is_announcement = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
