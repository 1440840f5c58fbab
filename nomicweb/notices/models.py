from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from nomicweb.notices import enclosures


class Notice(models.Model):
    """One thing told to one player. The same row is in their inbox and, until mailed, in the outbox.

    The subject and body are plain text and may hold secret orders: only the player may see them.
    """

    class Kind(models.TextChoices):
        GAMESTART = "gamestart", "Gamestarts"
        YOUR_TURN = "your_turn", "Your turn to play"
        RECEIPT = "receipt", "Receipts for orders"
        REMINDER = "reminder", "Reminders when no order is on file"
        DEADLINE_MOVED = "deadline_moved", "Moved deadlines"
        REPORT = "report", "Turn reports"
        ORDER_TROUBLE = "order_trouble", "Trouble with an order on file"
        GAME_OVER = "game_over", "The end of a game"
        MESSAGE = "message", "Messages from a GM or a player"
        SEAT = "seat", "Standby offers and admissions"
        GM = "gm", "Games that need you as GM"
        # Password resets and the like. They prove an address, so they are never in the inbox.
        ACCOUNT = "account", "Account mail"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.TextField()
    body = models.TextField(blank=True)
    enclosure = models.TextField(blank=True, help_text="A reference to a text that follows the body.")
    postscript = models.TextField(blank=True)
    path = models.TextField(blank=True, help_text="A link within the site.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    address = models.EmailField(blank=True, help_text="Where to mail it, if not to the account's address.")
    due_at = models.DateTimeField(
        "next try", null=True, blank=True, default=timezone.now, help_text="Empty once out of the outbox."
    )
    attempts = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "outbox"
        indexes = [
            models.Index(fields=["user", "-id"], name="notice_inbox"),
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="notice_outbox"),
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @cached_property
    def text(self) -> str:
        """All that it says, with its enclosure as that reads now."""
        return with_texts([self])[0].text


def with_texts(notices: Iterable[Notice]) -> list[Notice]:
    """The notices, with their texts read in a fixed number of queries."""
    notices = list(notices)
    enclosed = enclosures.read([notice.enclosure for notice in notices])
    for notice in notices:
        parts = (notice.body, enclosed.get(notice.enclosure), notice.postscript)
        notice.text = "\n\n".join(filter(None, parts))
    return notices
