"""How each person fared in a finished game, and the ratings that follow."""

from django.conf import settings
from django.db import models


class Result(models.Model):
    """One for each spell in a seat. Profiles, ratings, club tables and tournaments all read these."""

    class Outcome(models.TextChoices):
        WON = "won"
        DREW = "drew"
        LOST = "lost"
        LEFT = "left"
        ABANDONED = "abandoned"

    game = models.ForeignKey("Game", models.CASCADE, related_name="results")
    occupant = models.OneToOneField("Occupant", models.CASCADE, related_name="result")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="results")
    """None unless they have a full account, and the game shows who they are."""
    kind = models.CharField(max_length=30)
    finished_at = models.DateTimeField()
    side = models.CharField(max_length=40)
    """Their team, or else their pseudonym."""
    outcome = models.CharField(max_length=10, choices=Outcome)
    counts = models.BooleanField()
    """False for an abandoned game, a standby who did not win, and a second seat in one game."""
    is_rated = models.BooleanField()
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    """With `mu`, their rating after the game. None until it has been worked out."""

    class Meta:
        indexes = [
            models.Index(fields=["user", "kind", "finished_at"], name="result_history"),
            models.Index(fields=["kind", "finished_at"], name="result_in_order"),
            models.Index(
                fields=["finished_at"], condition=models.Q(is_rated=True, mu=None), name="result_due"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.side} {self.outcome}"


class Rating(models.Model):
    """A player's latest rating at one game, kept for the site's table."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    kind = models.CharField(max_length=30)
    value = models.IntegerField()
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="rating_once")]
        indexes = [models.Index(fields=["kind", "-value", "id"], name="rating_table")]

    def __str__(self) -> str:
        return f"{self.value} at {self.kind}"
