"""What the owner sets for the whole site."""

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from games.issue_calendar import Calendar
from nomicweb.identity import DEFAULT, Identity

NAME_LIMIT = 60
TAGLINE_LIMIT = 120


class SiteSettings(models.Model):
    """One row at most. Until the owner saves it, the defaults hold."""

    name = models.CharField(max_length=NAME_LIMIT, default=DEFAULT.name)
    tagline = models.CharField(max_length=TAGLINE_LIMIT, default=DEFAULT.tagline, blank=True)
    about = models.TextField(blank=True)
    about_html = models.TextField(blank=True)
    stored_calendar = models.JSONField(default=dict)
    issues_wait = models.BooleanField(default=False)
    """Whether every issue waits for an editor to publish it."""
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
        return cls.objects.defer("about", "about_html").filter(pk=1).first() or cls(pk=1)

    @classmethod
    def lock(cls) -> "SiteSettings":
        """Until the transaction ends. Take it before any game's lock, never after."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @classmethod
    def load_identity(cls) -> Identity:
        row = (
            cls.objects.annotate(has_about=~models.Q(about=""))
            .values_list("name", "tagline", "has_about")
            .first()
        )
        return Identity(*row) if row else DEFAULT

    @classmethod
    def load_calendar(cls) -> Calendar:
        return msgspec.convert(cls.objects.values_list("stored_calendar", flat=True).first() or {}, Calendar)

    @property
    def calendar(self) -> Calendar:
        return msgspec.convert(self.stored_calendar, Calendar)

    @calendar.setter
    def calendar(self, calendar: Calendar) -> None:
        self.stored_calendar = msgspec.to_builtins(calendar)
