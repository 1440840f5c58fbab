"""A turn: open for orders at first, then a published report."""

from datetime import datetime
from typing import NamedTuple, Self

from django.db import models


class TurnRef(NamedTuple):
    """How an order or a GM's command names its turn, so that a stale tab cannot touch another."""

    number: int
    revision: int = 0


class TurnQuerySet(models.QuerySet["Turn"]):
    def published(self) -> Self:
        return self.filter(status=Turn.Status.PUBLISHED)

    def readable(self) -> Self:
        """Published reports, and those that a correction has replaced."""
        return self.filter(published_at__isnull=False)

    def news(self) -> Self:
        """Published reports, but of an imported past only the last, which shows how the game stands."""
        later = Turn.objects.published().filter(
            game=models.OuterRef("game"), number=models.OuterRef("number") + 1, is_imported=True
        )
        return self.published().filter(models.Q(is_imported=False) | ~models.Exists(later))

    def overdue(self, at: datetime) -> Self:
        return self.filter(status=Turn.Status.OPEN, deadline__lte=at)


class Turn(models.Model):
    """Turn 0 is the gamestart.

    A correction adds a revision and keeps the row that it replaces, even one that was still open, so that no
    two positions ever share a TurnRef.
    """

    class Status(models.TextChoices):
        OPEN = "open"
        PUBLISHED = "published"
        SUPERSEDED = "superseded"

    # The constraint below indexes the game.
    game = models.ForeignKey("Game", models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    revision = models.PositiveSmallIntegerField(default=0)
    round = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    to_play = models.JSONField(default=dict)
    """Each actor who is to play, with the player who writes its order."""
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True)
    """None in a paused or practice game, and while the turn awaits a ruling."""
    closed_at = models.DateTimeField(null=True)
    """In a hand-run game, the deadline that has passed. From then on a GM may read `played_orders`."""
    deadline_before_outage = models.DateTimeField(null=True)
    """What it was before downtime moved it, in case the outage proves to have been a wrong clock."""
    updated_at = models.DateTimeField(null=True)
    """When an open turn's deadline was last set, or a report last changed after it was published."""

    # The database holds all work still to do, so losing the broker loses nothing.
    due_at = models.DateTimeField(null=True)
    """When the sweep should next queue this turn."""
    think_at = models.DateTimeField(null=True)
    """When the sweep should next queue its computer players."""
    wants_hint = models.BooleanField(default=False)
    hint = models.TextField(blank=True)
    """In a practice game, what a computer would order in the visitor's place."""
    remind_at = models.DateTimeField(null=True)
    downtime_moves = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    """How often resolving, or a computer's ordering, has failed. While above 0 the game is set aside."""

    published_at = models.DateTimeField(null=True)
    before = models.JSONField(null=True)
    position = models.JSONField(null=True)
    standings = models.JSONField(null=True)
    rulings = models.JSONField(default=list)
    events = models.JSONField(default=list)
    played_orders = models.JSONField(default=dict)
    """Each actor who sent an order, with the id of the one that was played."""
    entered_by_gm = models.JSONField(default=list)
    """The actors whose orders a GM entered."""
    waived = models.JSONField(default=list)
    """The actors whose fines the GM has since waived."""
    next_deadline = models.DateTimeField(null=True)
    note = models.TextField(blank=True)
    correction = models.TextField(blank=True)
    """Why this revision was superseded."""
    is_correction = models.BooleanField(default=False)
    """Whether an earlier revision had been published."""
    is_imported = models.BooleanField(default=False)
    """Whether it was played elsewhere, before the game came to the site."""

    objects = TurnQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number", "revision"], name="turn_once"),
            models.UniqueConstraint(
                fields=["game", "number"], condition=~models.Q(status="superseded"), name="turn_one_stands"
            ),
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="turn_due"),
            models.Index(fields=["think_at"], condition=models.Q(think_at__isnull=False), name="turn_think"),
            models.Index(
                fields=["remind_at"], condition=models.Q(remind_at__isnull=False), name="turn_remind"
            ),
            models.Index(fields=["deadline"], condition=models.Q(status="open"), name="turn_deadline"),
            models.Index(fields=["published_at"], name="turn_published"),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}" if self.number else "Gamestart"

    @property
    def ref(self) -> TurnRef:
        return TurnRef(self.number, self.revision)

    @property
    def awaits_ruling(self) -> bool:
        return self.closed_at is not None and self.status == self.Status.OPEN

    def is_late(self, at: datetime) -> bool:
        return self.deadline is not None and at > self.deadline

    def actor_of(self, player: str) -> str | None:
        """Whose order this player writes this turn, if anyone's."""
        return next((actor for actor, writer in self.to_play.items() if writer == player), None)
