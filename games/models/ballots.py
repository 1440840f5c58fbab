"""Questions put to a game's players, and their votes."""

from django.db import models


class Ballot(models.Model):
    class Question(models.TextChoices):
        PAUSE = "pause"
        RESUME = "resume"
        MORE_TIME = "more-time"
        TAKE_BACK = "take-back"
        REPLACE = "replace"
        ADMIT = "admit"
        DRAW = "draw"

    class Rule(models.TextChoices):
        EVERYONE = "everyone", "It needs everyone’s yes."
        MAJORITY = "majority", "It needs more for than against."
        HALF = "half", "It needs as many for as against."

    class Status(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FAILED = "failed"
        LAPSED = "lapsed"

    game = models.ForeignKey("Game", models.CASCADE, related_name="ballots")
    question = models.CharField(max_length=10, choices=Question)
    subject = models.CharField(max_length=40, blank=True)
    """The pseudonym of the dropout, of the newcomer, or of the player whose turn would be taken back."""
    text = models.TextField()
    rule = models.CharField(max_length=10, choices=Rule)
    proposer = models.ForeignKey("Occupant", models.CASCADE, null=True, related_name="+")
    """None where a newcomer asks to join."""
    turn = models.ForeignKey("Turn", models.CASCADE, related_name="+")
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
    """Each voter has one from the ballot's opening."""

    ballot = models.ForeignKey(Ballot, models.CASCADE, related_name="votes", db_index=False)
    voter = models.ForeignKey("Occupant", models.CASCADE, related_name="votes")
    is_yes = models.BooleanField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["ballot", "voter"], name="vote_once")]

    def __str__(self) -> str:
        return f"Vote in ballot {self.ballot_id}"
