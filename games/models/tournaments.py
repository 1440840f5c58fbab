"""Knockouts and leagues of two-player games."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models.game import Game
from games.models.seats import NAME_LIMIT


class Tournament(models.Model):
    class Format(models.TextChoices):
        KNOCKOUT = "knockout"
        LEAGUE = "league"

    title = models.CharField(max_length=50)
    kind = models.CharField("game", max_length=30)
    format = models.CharField(max_length=10, choices=Format)
    size = models.PositiveSmallIntegerField()
    """It starts by itself with this many entrants."""
    turn_length = models.DurationField(default=timedelta(days=1))
    network = models.ForeignKey("network.Network", models.PROTECT, null=True, blank=True)
    club = models.ForeignKey("Club", models.PROTECT, null=True, blank=True, related_name="tournaments")
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tournaments")
    """The GM of its games, unless it is a club's."""
    request_key = models.CharField(max_length=64, blank=True)
    seed = models.CharField(max_length=64)
    """For the draws. Its hash is published from the start, and it is published at the end."""
    round = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField()
    is_due = models.BooleanField(default=False)
    """Whether a game's results have been written since it was last moved on."""
    finished_at = models.DateTimeField(null=True)
    winners = models.JSONField(default=list)
    """Their pseudonyms, as announced."""

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("games:tournament", args=[self.pk])

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    name = models.CharField("pseudonym", max_length=NAME_LIMIT)
    has_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entrant_once")]

    def __str__(self) -> str:
        return self.name


class Match(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    """None for a bye."""
    games = models.ManyToManyField(Game, related_name="matches")
    """One, and a second if a knockout's is drawn. None for a bye or a walkover."""
    winner = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    """Set where results no longer decide: a bye, a walkover, or a knockout's round that has closed."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Match {self.pk}"
