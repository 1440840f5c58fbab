import hashlib
import secrets
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from nomicweb.players.zones import DEFAULT_ZONE, validate_zone


def new_key() -> str:
    return secrets.token_urlsafe(32)


class User(AbstractUser):
    """An account. The site's owner is a superuser, and always a GM."""

    time_zone = models.CharField(max_length=64, default=DEFAULT_ZONE, validators=[validate_zone])
    is_gm = models.BooleanField(
        "GM", default=False, help_text="A GM may open games in the admin, and manages only their own."
    )
    muted_kinds = models.JSONField(default=list, blank=True, editable=False)
    calendar_key = models.CharField(max_length=64, default=new_key, unique=True, editable=False)
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = "account"

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django's admin asks for is_staff, which here only ever follows is_gm.
        self.is_gm = self.is_staff = self.is_gm or self.is_superuser
        fields = kwargs.get("update_fields")
        if fields and {"is_gm", "is_superuser"} & set(fields):
            kwargs["update_fields"] = {*fields, "is_gm", "is_staff"}
        super().save(*args, **kwargs)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


def digest_of(secret: str) -> str:
    """A token is 256 random bits, so a fast hash with no salt is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """A personal token for the API. Only its hash is kept, so it can be shown just once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Make a token and return its secret."""
        secret = f"nw_{new_key()}"
        cls.objects.create(user=user, name=name, digest=digest_of(secret))
        return secret
