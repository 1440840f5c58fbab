"""The zine's issues, and what editors and readers write for them."""

from django.conf import settings
from django.db import models

TITLE_LIMIT = 100
SIGNATURE_LIMIT = 80
ARTICLE_LIMIT = 40_000
LETTER_LIMIT = 10_000


class Issue(models.Model):
    """The last is open, and gathers reports. Every write to an issue is under `zine.steps.lock_zine`."""

    number = models.PositiveIntegerField()
    day = models.DateField(unique=True)
    """The first day that it covers, which is its address."""
    last_day = models.DateField()
    zone = models.CharField(max_length=64, default="UTC")
    """The calendar's, in which its plain text gives times."""
    gathers_from = models.DateTimeField()
    already_printed = models.JSONField(default=list)
    """What the issue before had of the time since `gathers_from`."""
    due_at = models.DateTimeField()
    is_edited = models.BooleanField(default=False)
    waits = models.BooleanField(default=False)
    """Whether only an editor may publish it."""
    editors_told = models.BooleanField(default=False)
    """That it is due, and waits for them."""
    order = models.JSONField(default=list)
    """The keys of its contents, if an editor has ordered them."""
    published_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    """When it was put in the outbox for subscribers."""
    part_count = models.PositiveIntegerField(default=0)
    """How many parts are stored. With none, its contents are gathered when it is read."""
    updated_at = models.DateTimeField()

    class Meta:
        ordering = ["day"]

    def __str__(self) -> str:
        return f"Issue {self.number}"


class IssuePart(models.Model):
    """One page of a published issue, fixed as it was printed."""

    issue = models.ForeignKey(Issue, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField()
    contents = models.TextField()
    """A `zine.parts.Part`, as JSON."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issue", "number"], name="issue_part_once")]

    def __str__(self) -> str:
        return f"Part {self.number}"


class Article(models.Model):
    class Kind(models.TextChoices):
        EDITORIAL = "editorial"
        ARTICLE = "article"
        CORRECTION = "correction"

    issue = models.ForeignKey(Issue, models.CASCADE, related_name="articles")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=TITLE_LIMIT, blank=True)
    byline = models.CharField(max_length=SIGNATURE_LIMIT, blank=True)
    text = models.TextField()
    html = models.TextField()
    updated_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class ReaderLetter(models.Model):
    """A letter to the editor. Only editors see it until an issue that has it is published."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reader_letters"
    )
    """Who sent it, if they were signed in."""
    signature = models.CharField(max_length=SIGNATURE_LIMIT)
    text = models.TextField()
    html = models.TextField()
    issue = models.ForeignKey(Issue, models.SET_NULL, null=True, related_name="letters")
    """None until an editor chooses it."""
    answer = models.TextField(blank=True)
    answer_html = models.TextField(blank=True)
    hidden_because = models.TextField(blank=True)
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Letter {self.pk}"
