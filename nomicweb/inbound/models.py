from typing import Self

from django.conf import settings
from django.db import models


class IncomingMail(models.Model):
    """A message that reached the site. It may hold a secret order, so no page shows its subject or text."""

    class Status(models.TextChoices):
        NEW = "new"
        READ = "read"
        IGNORED = "ignored"
        UNPLACED = "unplaced", "Waiting on the desk"
        DISMISSED = "dismissed"

    class Reason(models.TextChoices):
        """Why it was ignored, or could not be placed."""

        AUTOMATIC = "automatic", "It was sent by a program."
        NO_SECRET = "no-secret", "It is not a reply to one of the site’s letters."
        WRONG_SENDER = "wrong-sender", "It answers a player’s letter, but did not come from their address."
        NO_SEAT = "no-seat", "It answers a letter about a seat that its reader no longer has."
        TOO_MANY = "too-many", "Its sender has written too often."
        UNANSWERED = "unanswered", "So many of this player’s replies came to nothing that no answer was sent."
        UNREADABLE = "unreadable", "It could not be read. The cause is in the server’s log."
        OVERTAKEN = "overtaken", "It arrived in time, but its turn was played before it could be read."

    digest = models.CharField(max_length=64, unique=True)
    """The same for the same message delivered twice."""
    raw = models.BinaryField()
    """Emptied once it has been read."""
    is_cut = models.BooleanField(default=False)
    """Whether it was over a limit, so that only its headers are here."""
    sender = models.CharField(max_length=254)
    reply_key = models.CharField(max_length=80, blank=True)
    signature = models.CharField(max_length=16, blank=True)
    arrived_at = models.DateTimeField(db_index=True)
    sent_at = models.DateTimeField()

    status = models.CharField(max_length=10, choices=Status, default=Status.NEW)
    reason = models.CharField(max_length=12, choices=Reason, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="mail")
    """Whose letter it answers, or else whose address it came from."""
    topic = models.CharField(max_length=30, blank=True)
    changes = models.JSONField(default=list)
    """Names for what it did, such as "order 3", so that an earlier message read later cannot undo it."""
    is_answered = models.BooleanField(default=False)

    class Meta:
        ordering = ["arrived_at", "id"]
        indexes = [
            models.Index(fields=["status"], name="mail_status"),
            models.Index(fields=["sender", "arrived_at"], name="mail_sender"),
        ]

    def __str__(self) -> str:
        return f"Incoming mail {self.pk}"


class MailboxState(models.Model):
    """The one row that says how far the mailbox in MAILBOX_URL has been read."""

    read_at = models.DateTimeField(null=True)
    """All that arrived before this has been stored."""
    failed_at = models.DateTimeField(null=True)
    """The latest try, if it failed."""
    error = models.CharField(max_length=200, blank=True)
    down_from = models.DateTimeField(null=True)
    down_until = models.DateTimeField(null=True)
    """With `down_from`, the latest outage that has ended."""
    owner_told = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "The mailbox"

    @classmethod
    def load(cls) -> Self:
        return cls.objects.first() or cls(pk=1)
