"""A club's proposals, the rules that they make, and its Points of Order."""

from typing import Self

from django.db import models
from django.urls import reverse

from games.models.ballots import Ballot


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def undecided(self) -> Self:
        return self.filter(status__in=[Proposal.Status.PENDING, Proposal.Status.VOTING])


class Proposal(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        VOTING = "voting"
        ADOPTED = "adopted"
        REJECTED = "rejected"
        LAPSED = "lapsed"
        WITHDRAWN = "withdrawn"

    club = models.ForeignKey("Club", models.CASCADE, related_name="proposals", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey("Member", models.CASCADE, related_name="proposals")
    title = models.CharField(max_length=80)
    comment = models.TextField(blank=True)
    changes = models.JSONField()
    """A list of `games.rulesets.changes.Change`."""
    wording = models.JSONField()
    """A `Line` for each change, fixed when voting opens."""
    new_games_only = models.BooleanField(default=False)
    request_key = models.CharField(max_length=64, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    ballot = models.OneToOneField(Ballot, models.PROTECT, null=True, related_name="proposal")
    procedure = models.JSONField(default=dict)
    """The club's own rules as voting opened. It is counted under those, since no change is retroactive."""
    is_reminded = models.BooleanField(default=False)
    result = models.TextField(blank=True)
    """The count, and why it failed or lapsed."""
    kudos = models.IntegerField(default=0)
    created_at = models.DateTimeField()
    opens_at = models.DateTimeField()
    decided_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)
    """When the site must next look at it."""

    objects = ProposalQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="proposal_number_once")]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="proposal_due")
        ]

    def __str__(self) -> str:
        return f"Proposal {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("games:proposal", args=[self.club_id, self.number])

    @property
    def open_ballot(self) -> Ballot:
        """Of a proposal that is being voted on."""
        assert self.ballot is not None
        return self.ballot

    @property
    def is_an_award(self) -> bool:
        """It puts a Speaker's answer to a Point of Order to the members."""
        return hasattr(self, "point")

    @property
    def is_undecided(self) -> bool:
        return self.status in (self.Status.PENDING, self.Status.VOTING)


class Comment(models.Model):
    """Part of the discussion of a proposal, which only members read."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="comments")
    author = models.ForeignKey("Member", models.CASCADE, related_name="comments")
    text = models.TextField()
    is_hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Comment {self.pk}"


class RuleChange(models.Model):
    """The enactment, an amendment or the repeal of one rule. Rows are only added: they are the ruleset."""

    club = models.ForeignKey("Club", models.CASCADE, related_name="rule_changes")
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=30, blank=True)
    """The kind of game that it governs, or empty for the club itself."""
    rule = models.JSONField()
    """As `games.engine.house` has it, or {"kind": "words", "text": ...}. For a repeal, what was repealed."""
    text = models.TextField()
    is_repeal = models.BooleanField(default=False)
    new_games_only = models.BooleanField(default=False)
    proposal = models.ForeignKey(Proposal, models.CASCADE, null=True, related_name="rule_changes")
    """None for what the club was founded with."""
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Change to rule {self.number}"


class PointOfOrder(models.Model):
    club = models.ForeignKey("Club", models.CASCADE, related_name="points", db_index=False)
    number = models.PositiveIntegerField()
    raiser = models.ForeignKey("Member", models.CASCADE, related_name="points")
    text = models.TextField()
    game = models.ForeignKey("Game", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField()

    speaker = models.ForeignKey("Member", models.CASCADE, null=True, related_name="answers")
    answer = models.TextField(blank=True)
    award = models.TextField(blank=True)
    """What the answer gives or takes, in words."""
    proposal = models.OneToOneField(Proposal, models.SET_NULL, null=True, related_name="point")
    """That puts the award to the members, where the Speaker plays in the game."""
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="point_number_once")]

    def __str__(self) -> str:
        return f"Point of Order {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("games:point", args=[self.club_id, self.number])


class Trial(models.Model):
    """Self-play of one kind of game, without a proposal and with it."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="trials", db_index=False)
    game = models.CharField(max_length=30)
    size = models.PositiveSmallIntegerField()
    options = models.JSONField()
    """The record's options for the games without it, and for those with it."""
    pairs = models.JSONField(default=list)
    """What has been played so far. See `games.trials.runner`."""
    seconds = models.FloatField(default=0)
    """How much of its budget it has used."""
    due_at = models.DateTimeField(null=True)
    """None once it is finished."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["proposal", "game"], name="trial_once")]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="trial_due")
        ]

    def __str__(self) -> str:
        return f"Trial {self.pk}"
