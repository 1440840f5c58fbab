from collections.abc import Iterable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from nomicweb.notices import enclosures


class Notice(models.Model):
    """One thing told to one player. The same row is in their inbox and, until mailed, in the outbox.

    The subject and body are plain text and may hold secret orders: only the player may see them.
    A letter to a bare address has no user, and is in no inbox.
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
        TALK = "talk", "Table talk, when it starts up"
        BALLOT = "ballot", "Votes at your table or club"
        CLUB = "club", "News of your clubs"
        SEAT = "seat", "Standby offers and admissions"
        GM = "gm", "Games that need you as GM"
        CHAT = "chat", "Trouble with a chat channel that you added"
        # Password resets and the like. They prove an address, so they are never in the inbox.
        ACCOUNT = "account", "Account mail"
        ANSWER = "answer", "Answers to your mail"
        BOUNCE = "bounce", "Trouble with your address"
        LETTER = "letter", "Letters to an address with no account"

    class Priority(models.IntegerChoices):
        URGENT = 0
        USUAL = 1
        BULK = 2

    RECEIPTS = (Kind.RECEIPT, Kind.ANSWER)
    ALWAYS_SENT = (Kind.ACCOUNT, Kind.ANSWER, Kind.BOUNCE, Kind.LETTER)
    """The kinds that a player's settings cannot stop."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices", db_index=False
    )
    kind = models.CharField(max_length=16, choices=Kind)
    subject = models.TextField()
    body = models.TextField(blank=True)
    enclosure = models.TextField(blank=True, help_text="A reference to a text that follows the body.")
    postscript = models.TextField(blank=True)
    path = models.TextField(blank=True, help_text="A link within the site.")
    topic = models.CharField(max_length=30, blank=True, help_text="What it is about, such as game:12.")
    is_live = models.BooleanField(default=False, help_text="Whether its topic moves too fast for mail.")
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    address = models.EmailField(blank=True, help_text="Where to mail it, if not to the account's address.")
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.USUAL)
    headers = models.JSONField(default=dict, blank=True, help_text="Further headers for its letter.")
    key = models.CharField(max_length=100, blank=True, help_text="No two letters have the same key.")
    reply_key = models.CharField(max_length=40, blank=True, help_text="What a reply to it would answer.")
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
            models.Index(
                fields=["priority", "due_at", "id"],
                condition=models.Q(due_at__isnull=False),
                name="notice_sending",
            ),
            models.Index(fields=["id"], condition=~models.Q(error=""), name="notice_failed"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=~models.Q(key=""), name="notice_once")
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @property
    def recipient(self) -> str:
        return self.address or (self.user.mail_address if self.user else "")

    @cached_property
    def enclosed(self) -> str:
        """Its enclosure, as that reads now."""
        return with_texts([self])[0].enclosed

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, (self.body, self.enclosed, self.postscript)))


def with_texts(notices: Iterable[Notice]) -> list[Notice]:
    """The notices, with their texts read in a fixed number of queries."""
    notices = list(notices)
    enclosed = enclosures.read([notice.enclosure for notice in notices])
    for notice in notices:
        notice.enclosed = enclosed.get(notice.enclosure, "")
    return notices


class PausedAddress(models.Model):
    """An address that has bounced. Only a letter that would prove it to work again is sent there."""

    address = models.CharField(max_length=254, unique=True, help_text="In lower case.")
    paused_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Paused address {self.pk}"


class Device(models.Model):
    """A browser that has asked for Web Push."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Push(models.Model):
    """A notice on its way to a device."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Push {self.pk}"


class PushKey(models.Model):
    """The one key with which the site signs its pushes. It is in the database so that a backup has it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "Push key"


class ChatHook(models.Model):
    """A chat channel to which a topic's public news is posted. Its address and token are secrets."""

    class Service(models.TextChoices):
        DISCORD = "discord"
        SLACK = "slack"
        TELEGRAM = "telegram"
        MATRIX = "matrix"
        NTFY = "ntfy", "ntfy"

    topic = models.CharField(max_length=30, db_index=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_hooks")
    path = models.TextField(help_text="The page on which it is managed.")
    service = models.CharField(max_length=10, choices=Service)
    address = models.CharField(max_length=500)
    room = models.CharField(max_length=255, blank=True)
    token = models.CharField(max_length=500, blank=True)
    is_on = models.BooleanField(default=True)
    failures = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=200, blank=True, help_text="Of the latest try.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Chat hook {self.pk}"


class ChatPost(models.Model):
    """News on its way to a chat channel."""

    hook = models.ForeignKey(ChatHook, models.CASCADE, related_name="posts")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Chat post {self.pk}"
