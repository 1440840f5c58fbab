import hashlib
import secrets
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from games.engine.names import NAME_LIMIT, name_key
from nomicweb.players.zones import DEFAULT_ZONE, validate_zone

DOUBLE_CLICK = timedelta(seconds=30)


def new_key() -> str:
    return secrets.token_urlsafe(32)


def unpushed_kinds() -> list[str]:
    return ["receipt"]


class User(AbstractUser):
    """An account. The site's owner is a superuser, and always a GM."""

    username_key = models.TextField(default="", editable=False)
    """The username without its case, in any script."""
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)
    """Above 0 only where version 1.0.0 let two usernames have one key."""
    time_zone = models.CharField(max_length=64, default=DEFAULT_ZONE, validators=[validate_zone])
    is_gm = models.BooleanField(
        "GM", default=False, help_text="A GM may open games in the admin, and manages only their own."
    )
    is_editor = models.BooleanField(
        "Editor",
        default=False,
        help_text="An editor edits the zine and keeps its calendar, and is always a GM.",
    )
    muted_kinds = models.JSONField(default=list, blank=True, editable=False)
    """The kinds of notice that are not mailed."""
    muted_push_kinds = models.JSONField(default=unpushed_kinds, blank=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    """Whether it only holds the seats of a visitor who has not signed up. See `guests`."""
    postal_address = models.EmailField(blank=True, editable=False, db_index=True)
    """In lower case, for a guest who plays by mail. Unlike `email` it bars no sign-up."""
    calendar_key = models.CharField(max_length=64, default=new_key, unique=True, editable=False)
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = "account"
        constraints = [models.UniqueConstraint(fields=["username_key", "namesake"], name="username_once")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django's admin asks for is_staff, which here only ever follows is_gm.
        self.is_gm = self.is_staff = self.is_gm or self.is_editor or self.is_superuser
        self.username_key = name_key(self.username)
        fields = kwargs.get("update_fields")
        if fields and {"is_gm", "is_editor", "is_superuser"} & set(fields):
            kwargs["update_fields"] = {*fields, "is_gm", "is_staff"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self._state.adding and accounts_named(self.username):
            raise ValidationError("An account with that username already exists.")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def mail_address(self) -> str:
        return self.email or self.postal_address


def lock_account(user: User) -> User:
    """Until the transaction ends, so that a limit holds in a race and a double click waits."""
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def users_at(address: str) -> models.QuerySet[User]:
    if not address:
        return User.objects.none()
    return User.objects.filter(models.Q(email__iexact=address) | models.Q(postal_address=address.lower()))


def accounts_named(typed: str) -> models.QuerySet[User]:
    """The account with exactly that name, or else any whose name differs only in case."""
    if len(typed) > NAME_LIMIT or not typed.isprintable():
        return User.objects.none()
    alike = User.objects.filter(username_key=name_key(typed), is_guest=False)
    return alike.filter(username=typed) or alike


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
