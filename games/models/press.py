"""What players write besides orders."""

from typing import Self

from django.db import models

PRESS_LIMIT = 10_000
DATELINE_LIMIT = 60
MESSAGE_LIMIT = 5_000
TALK_LIMIT = 500


class PressQuerySet(models.QuerySet["Press"]):
    def held(self) -> Self:
        """Waiting to be printed. What a leaver wrote never is: it would bear their successor's name."""
        return self.filter(published_at__isnull=True, occupant__left_at__isnull=True)

    def published(self) -> Self:
        """Anonymous press comes last and alphabetically, since when it was written could name its writer."""
        unsigned = models.Case(models.When(anonymous=True, then="text"), output_field=models.TextField())
        return self.filter(published_at__isnull=False).order_by("published_at", "anonymous", unsigned, "id")


class Press(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="press", db_index=False)
    occupant = models.ForeignKey("Occupant", models.CASCADE, related_name="press")
    text = models.TextField()
    html = models.TextField(default="")
    """The text, rendered and cleaned when it was written. Some Markdown takes a long time."""
    dateline = models.CharField(max_length=DATELINE_LIMIT, blank=True)
    anonymous = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    held_for = models.PositiveIntegerField(default=0)
    """The earliest turn whose report may print it."""
    published_at = models.DateTimeField(null=True)
    turn_number = models.PositiveIntegerField(null=True)
    """The report that it came out with. Published press with none is an end-game statement."""
    hidden_because = models.TextField(blank=True)

    objects = PressQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "press"
        indexes = [models.Index(fields=["game", "turn_number"], name="press_turn")]

    def __str__(self) -> str:
        return f"Press {self.pk}"


class Message(models.Model):
    class Channel(models.TextChoices):
        TO_GM = "to-gm"
        FROM_GM = "from-gm"
        TEAM = "team"
        TABLE = "table"
        LETTER = "letter"

    game = models.ForeignKey("Game", models.CASCADE, related_name="messages")
    occupant = models.ForeignKey("Occupant", models.CASCADE, related_name="messages")
    """The player who wrote it, or whom the GM answered."""
    channel = models.CharField(max_length=10, choices=Channel)
    recipient = models.ForeignKey("Occupant", models.CASCADE, null=True, related_name="letters_received")
    """Only a letter has one."""
    text = models.TextField()
    is_hidden = models.BooleanField(default=False)
    """Whether the site's owner has taken it down."""
    for_seated_gms = models.BooleanField(default=False)
    """Whether a GM who plays may read it: only if the game had no other when it was written."""
    turn_number = models.PositiveIntegerField(null=True)
    """Only a private result has one: the turn whose ruling it came with."""
    answered = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Complaint(models.Model):
    """A message that one of its readers has shown to the site's owner."""

    message = models.OneToOneField(Message, models.CASCADE, related_name="complaint")
    created_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Complaint about message {self.message_id}"
