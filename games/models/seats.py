"""Seats, those who fill them, and those who wait to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.db import models

from nomicweb.players.models import User

NAME_LIMIT = 40
NMRS_TO_LOSE_SEAT = 3


@dataclass(frozen=True)
class Guest:
    """The holder of a practice game, known by their account or by a random key in their session."""

    key: str

    @classmethod
    def for_account(cls, user: User) -> Self:
        return cls(f"account-{user.pk}")


Person = User | Guest


class Seat(models.Model):
    """A player as the engine knows them. The pseudonym stays with the seat when its occupant changes."""

    class Duty(models.TextChoices):
        """Where the seat stands in the open turn."""

        NONE = "none", "Not to play"
        AWAITED = "awaited", "Nothing on file"
        SENT = "sent", "Order in"
        READY = "ready", "Order in, and ready"

    game = models.ForeignKey("Game", models.CASCADE, related_name="seats")
    name = models.CharField("pseudonym", max_length=NAME_LIMIT)
    team = models.CharField(max_length=10, blank=True)
    occupant = models.OneToOneField("Occupant", models.SET_NULL, null=True, related_name="current_seat")
    duty = models.CharField(max_length=10, choices=Duty, default=Duty.NONE)
    on_offer = models.BooleanField(default=False)
    """Whether a standby may take it."""
    spared_in = models.JSONField(default=list)
    """The turns in which an NMR is not fined, since the order for them was set aside."""
    waiting_faults = models.JSONField(default=list)
    """While the seat is to play: why each of its waiting orders did not apply, if none did."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="seat_name_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def user(self) -> User | None:
        return self.occupant.user if self.occupant else None

    @property
    def is_computer(self) -> bool:
        return self.occupant is not None and self.occupant.kind == Occupant.Kind.COMPUTER

    @property
    def can_consent(self) -> bool:
        return bool(self.occupant and self.occupant.user_id and not self.occupant.plays_through_gm)

    def is_held_by(self, person: Person) -> bool:
        if self.occupant is None:
            return False
        if isinstance(person, Guest):
            return bool(person.key) and self.occupant.guest_key == person.key
        return person.pk is not None and self.occupant.user_id == person.pk


class OccupantQuerySet(models.QuerySet["Occupant"]):
    def current(self) -> Self:
        return self.filter(left_at__isnull=True)

    def playing(self) -> Self:
        """Those with a seat in a real game that is not over."""
        return self.current().filter(game__is_practice=False).exclude(game__status="finished")


class Occupant(models.Model):
    """One spell in a seat. Orders and messages belong to it, so a successor inherits none of them."""

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        GUEST = "guest"
        COMPUTER = "computer"
        POSTAL = "postal"

    game = models.ForeignKey("Game", models.CASCADE, related_name="occupants")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="occupants")
    kind = models.CharField(max_length=10, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="occupancies")
    guest_key = models.CharField(max_length=64, blank=True)
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField(null=True)
    turns = models.PositiveIntegerField(default=0)
    """Turns that were theirs to play."""
    nmrs = models.PositiveIntegerField(default=0)
    nmrs_in_a_row = models.PositiveIntegerField(default=0)
    muted = models.JSONField(default=list)
    """The ids of the occupants whose messages they do not want. A mute that spanned games would unmask."""

    objects = OccupantQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "user"], condition=models.Q(left_at__isnull=True), name="one_seat_each"
            )
        ]
        indexes = [
            models.Index(fields=["guest_key"], condition=models.Q(kind="guest"), name="occupant_guest")
        ]

    def __str__(self) -> str:
        return f"Occupant of seat {self.seat_id}"

    @property
    def plays_through_gm(self) -> bool:
        """Whether it is a postal player whom the site cannot write to."""
        return self.kind == self.Kind.POSTAL and not (self.user and self.user.postal_address)

    def has_deserted(self, *, has_won: bool, was_out: bool = False) -> bool:
        """Going silent is leaving, or it would be a way to share a draw. But it takes no win away."""
        return bool(self.left_at and not was_out) or (self.nmrs_in_a_row >= NMRS_TO_LOSE_SEAT and not has_won)


class Absence(models.Model):
    game = models.ForeignKey("Game", models.CASCADE, related_name="absences")
    occupant = models.ForeignKey(Occupant, models.CASCADE, related_name="absences")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    days = models.PositiveSmallIntegerField()
    moved_turn = models.PositiveIntegerField(null=True)
    """The last turn whose deadline it put back."""

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return f"{self.days} days from {self.starts_at:%Y-%m-%d}"


class Standby(models.Model):
    """Someone who would take over a seat in this game."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="standbys")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standbys")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="standby_once")]

    def __str__(self) -> str:
        return f"Standby for game {self.game_id}"


class Application(models.Model):
    """A newcomer's request for a new seat in a running game."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="applications")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="applications")
    """None for a postal player."""
    name = models.CharField("pseudonym", max_length=NAME_LIMIT)
    consents = models.ManyToManyField(Seat, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def yet_to_consent(self, seats: Iterable[Seat]) -> list[str]:
        """The GM speaks for a postal player who has no address."""
        given = set(self.consents.all())
        return [seat.name for seat in seats if seat.can_consent and seat not in given]
