"""Clubs and their members."""

from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse

CURRENT = ("active", "inactive")
"""The statuses of those who are members now."""


def club_topic(club_id: int) -> str:
    return f"club:{club_id}"


class ClubQuerySet(models.QuerySet["Club"]):
    def listed(self) -> Self:
        """Those that anyone may find and read."""
        return self.filter(is_unlisted=False)


class Club(models.Model):
    name = models.CharField(max_length=60)
    about = models.TextField(blank=True)
    is_unlisted = models.BooleanField(default=False)
    """Whether only its members, and those who have its invitation, may read it and its games."""
    invitation = models.CharField(max_length=32)
    """The secret that lets an account join without the Speaker's leave."""
    speaker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="clubs_chaired"
    )
    """None once every member has left."""
    time_zone = models.CharField(max_length=64, default="Europe/London")
    """In which its weeks begin."""
    rules_edition = models.PositiveIntegerField(default=0)
    """Rises with every change to the rules of its games."""
    request_key = models.CharField(max_length=64, blank=True)
    """Names the founder's request, so that the same request again founds nothing."""
    is_demo = models.BooleanField(default=False)
    edition = models.PositiveIntegerField(default=0)
    """Rises with every change that its pages show."""
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("games:club", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def topic(self) -> str:
        """What its notices and chat hooks are filed under."""
        return club_topic(self.pk)

    @property
    def link_to_join(self) -> str:
        return f"{settings.SITE_URL}{self.get_absolute_url()}?invitation={self.invitation}"


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> Self:
        return self.filter(status__in=CURRENT)

    def active(self) -> Self:
        return self.filter(status=Member.Status.ACTIVE)


class Member(models.Model):
    """An account's place in a club. It outlasts their leaving, since proposals and votes refer to it."""

    class Status(models.TextChoices):
        APPLIED = "applied", "Asking to join"
        ACTIVE = "active"
        INACTIVE = "inactive"
        LEFT = "left"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status)
    joined_at = models.DateTimeField()
    acted_at = models.DateTimeField()
    """When they last joined, proposed or voted."""
    kudos = models.IntegerField(default=0)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    @property
    def is_current(self) -> bool:
        return self.status in CURRENT

    @property
    def name(self) -> str:
        """Members go by their usernames. In the club's games they have pseudonyms, like anyone."""
        return "A former member" if self.user.closed_at else self.user.username
