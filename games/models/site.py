"""What the owner sets for the whole site."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


class SiteSettings(models.Model):
    """One row at most. Until the owner saves it, the defaults hold."""

    players_start_games = models.BooleanField(
        "Players may start games", default=True, help_text="Games already started play on either way."
    )
    open_games_each = models.PositiveSmallIntegerField(
        "Unfinished games that one player may have started",
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
    )
    clubs_allowed = models.BooleanField(
        "Players may run clubs",
        default=True,
        help_text="If not, clubs can still be read and left, open votes close, and their games play on.",
    )
    clubs_each = models.PositiveSmallIntegerField(
        "Clubs of which one player may be Speaker",
        default=5,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    club_members = models.PositiveSmallIntegerField(
        "Members of one club", default=100, validators=[MinValueValidator(2), MaxValueValidator(500)]
    )

    class Meta:
        verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
