"""Questions put to a game's players or a club's members, and their votes."""

from datetime import datetime

from django.db import models

from games.schedule import in_a_later_second


class Ballot(models.Model):
    class Question(models.TextChoices):
        PAUSE = "pause"
        RESUME = "resume"
        MORE_TIME = "more-time"
        TAKE_BACK = "take-back"
        REPLACE = "replace"
        ADMIT = "admit"
        DRAW = "draw"
        PROPOSAL = "proposal"

    class Rule(models.TextChoices):
        EVERYONE = "everyone", "It needs everyone’s yes."
        MAJORITY = "majority", "It needs more for than against."
        HALF = "half", "It needs as many for as against."
        CLUB = "club", "It is counted by the club’s rules."

    class Status(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FAILED = "failed"
        LAPSED = "lapsed"

    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="ballots")
    """None for a club's, which belongs to its `proposal`, and has no proposer or turn either."""
    question = models.CharField(max_length=10, choices=Question)
    subject = models.CharField(max_length=40, blank=True)
    """The pseudonym of the dropout, of the newcomer, or of the player whose turn would be taken back."""
    text = models.TextField()
    rule = models.CharField(max_length=10, choices=Rule)
    proposer = models.ForeignKey("Occupant", models.CASCADE, null=True, related_name="+")
    """None where a newcomer asks to join."""
    turn = models.ForeignKey("Turn", models.CASCADE, null=True, related_name="+")
    """The one that was open when it was proposed."""
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    counted_at = models.DateTimeField()
    """It is counted again if its game has changed since."""

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["closes_at"], condition=models.Q(status="open"), name="ballot_open")]

    def __str__(self) -> str:
        return self.text


class Vote(models.Model):
    """A player has one from the ballot's opening, and a club's member from when they cast it."""

    class Choice(models.TextChoices):
        FOR = "for", "FOR"
        AGAINST = "against", "AGAINST"
        PASS = "pass", "PASS"

    ballot = models.ForeignKey(Ballot, models.CASCADE, related_name="votes", db_index=False)
    voter = models.ForeignKey("Occupant", models.CASCADE, null=True, related_name="votes")
    member = models.ForeignKey("Member", models.CASCADE, null=True, related_name="votes")
    is_yes = models.BooleanField(null=True)
    """None if a player has yet to vote, or a member has passed."""
    cast_at = models.DateTimeField(null=True)
    """When it was last cast. For a vote by mail, that is when the letter was sent."""

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["ballot", "voter"], name="vote_once"),
            models.UniqueConstraint(fields=["ballot", "member"], name="member_vote_once"),
        ]

    def __str__(self) -> str:
        return f"Vote in ballot {self.ballot_id}"

    def is_later_than(self, sent_at: datetime | None) -> bool:
        """Whether this stands against a letter sent then."""
        return bool(self.cast_at and sent_at and in_a_later_second(self.cast_at, sent_at))

    @property
    def choice(self) -> "Vote.Choice":
        """A member's."""
        return {True: self.Choice.FOR, False: self.Choice.AGAINST, None: self.Choice.PASS}[self.is_yes]

    @choice.setter
    def choice(self, choice: "Vote.Choice") -> None:
        self.is_yes = None if choice == self.Choice.PASS else choice == self.Choice.FOR
