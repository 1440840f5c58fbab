"""A game: its settings, and where it stands."""

import calendar
from datetime import datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from games.engine.errors import NotInstalled
from games.engine.house import Amendable, House
from games.engine.info import Info
from games.engine.protocol import Rules, Verdict
from games.engine.registry import GAMES, amendable, info_at, open_table
from games.models.amendments import HouseChange, options_in
from games.models.site import SiteSettings
from games.schedule import Schedule
from network.graph import Graph
from network.models import graph_for

LONGEST_LIVE_TURN = timedelta(minutes=10)


def edition_key(game_id: int, edition: int, updated_at: datetime) -> str:
    """A key for caching what is public. The time is there since a restored backup repeats editions."""
    return f"{game_id}:{edition}:{updated_at.timestamp()}"


def topic_of(game_id: int) -> str:
    return f"game:{game_id}"


class GameQuerySet(models.QuerySet["Game"]):
    def listed(self) -> Self:
        """Those that anyone may find and read."""
        return self.filter(is_practice=False, is_unlisted=False)

    def real(self) -> Self:
        return self.filter(is_practice=False)

    def in_play(self) -> Self:
        return self.filter(status__in=[Game.Status.RUNNING, Game.Status.PAUSED])

    def newest(self, status: str) -> Self:
        """A range, or a prepared statement's plan would walk every game in search of a rare status."""
        return self.filter(status__range=(status, status)).order_by("status", "-id")


class Game(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", "Waiting list"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"

    class Identities(models.TextChoices):
        ALWAYS = "always", "Always"
        AT_END = "end", "When the game ends"
        NEVER = "never", "Never"

    title = models.CharField(max_length=80)
    kind = models.CharField("game", max_length=30)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="games_run", verbose_name="GMs")
    size = models.PositiveSmallIntegerField("players")
    team_sizes = models.JSONField(default=dict, blank=True)
    """A colour to its number of players; empty if there are no teams."""
    options = models.JSONField(default=dict, blank=True)
    network = models.ForeignKey("network.Network", models.PROTECT, null=True, blank=True)

    turn_length = models.DurationField(default=timedelta(days=7))
    weekday = models.PositiveSmallIntegerField(null=True, blank=True, choices=enumerate(calendar.day_name))
    clock_time = models.TimeField(null=True, blank=True)
    """With `weekday`, a weekly deadline in place of `turn_length`."""
    follows_calendar = models.BooleanField(default=False)
    """Whether its deadlines are the dates of the zine's issues, in place of either."""
    time_zone = models.CharField(max_length=64, default="Europe/London")
    skip_weekends = models.BooleanField("leave out weekends", default=False)
    early_resolution = models.BooleanField(default=False)
    start_when_full = models.BooleanField(default=True)
    absence_days = models.PositiveSmallIntegerField("days of absence for each player", default=14)
    anonymous_press = models.BooleanField(default=False)
    identities = models.CharField(
        "show who is behind each pseudonym", max_length=10, choices=Identities, default=Identities.AT_END
    )
    invitation = models.CharField(max_length=32, blank=True)
    """The secret that a joiner must bring; empty if anyone may join."""
    is_unlisted = models.BooleanField(default=False)
    """Whether only its players, and those who have its invitation, may read it."""
    run_by_players = models.BooleanField(default=False)
    """Whether it has no GM, so that its players decide by ballot."""
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="games_hosted"
    )
    """The player who opened it. They may fill its waiting list with computers, and nothing else."""
    club = models.ForeignKey("Club", models.PROTECT, null=True, blank=True, related_name="games")
    """Whose rules it is played under, and whose members alone may sit in it."""
    club_rules_edition = models.PositiveIntegerField(default=0)
    """The club's `rules_edition` that it has been given. If that has risen since, it is due an amendment."""
    request_key = models.CharField(max_length=64, blank=True)
    """Names the host's request, so that the same request again opens nothing."""
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch")
    private_letters = models.BooleanField(default=False)
    table_talk = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    is_practice = models.BooleanField(default=False)
    is_tutorial = models.BooleanField(default=False)
    """Whether a practice game is the guided first game of its kind."""
    computer_strength = models.CharField(max_length=10, default="middle")
    expires_at = models.DateTimeField(null=True, blank=True)
    """When a practice game is deleted."""

    # Fixed at gamestart. With the seeds, turns and adjustments they make the record.
    rules_version = models.PositiveSmallIntegerField(null=True)
    players = models.JSONField(default=list)
    setup = models.JSONField(default=dict)

    # Where the game stands, as the engine last gave it.
    turn = models.OneToOneField("Turn", models.SET_NULL, null=True, related_name="+")
    """The open turn."""
    turns_played = models.PositiveIntegerField(default=0)
    position = models.JSONField(default=dict)
    standings = models.JSONField(null=True)
    winners = models.JSONField(default=list)
    outcome = models.TextField(blank=True)
    amendments = models.JSONField(default=list, blank=True)
    """Its `HouseChange`s, so that finding its rules takes no query. `options` stay as at the gamestart."""
    seed_hash = models.CharField(max_length=64, blank=True)
    time_left = models.DurationField(null=True)
    """What remained of the open turn when the game was paused. A correction that ends the game leaves it."""
    edition = models.PositiveIntegerField(default=0)
    """Rises with every public change, so a page cached under it is never stale."""

    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    results_due = models.BooleanField(default=False)
    """Whether it has ended, or has changed after ending, since its results were last written."""

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["status", "-id"], condition=models.Q(is_practice=False), name="game_listed"),
            models.Index(
                fields=["status", "kind"],
                condition=models.Q(is_practice=False, is_unlisted=False),
                name="game_counted",
            ),
            models.Index(fields=["started_at"], condition=models.Q(is_practice=False), name="game_started"),
            models.Index(fields=["expires_at"], condition=models.Q(is_practice=True), name="game_expiring"),
            models.Index(
                fields=["finished_at"], condition=models.Q(results_due=True), name="game_results_due"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("games:detail", args=[self.pk])

    @property
    def cache_key(self) -> str:
        return edition_key(self.pk, self.edition, self.updated_at)

    @property
    def rules_class(self) -> type[Rules[Any]]:
        if not self.is_installed:
            raise NotInstalled(self.kind)
        return GAMES[self.kind]

    @property
    def is_installed(self) -> bool:
        """Whether the site still has this game's package."""
        return self.kind in GAMES

    @property
    def graph(self) -> Graph | None:
        return graph_for(self.network_id) if self.network_id else None

    @property
    def info(self) -> Info:
        return info_at(self.kind, self.options, self.graph)

    def rules(self, turn: int | None = None) -> Rules[Any]:
        """The engine at this game's table, now or in that turn. Only a game that has started has one."""
        slug = self.rules_class.info.slug
        return open_table(slug, self.players, self.options_in(turn), self.rules_version, self.graph)

    def amendable(self) -> Amendable:
        """What house rules may change in it."""
        return amendable(self.rules_class.info.slug, self.rules_version, self.graph, self.options)

    def options_in(self, turn: int | None = None) -> dict[str, Any]:
        return options_in(self.options, self.house_changes, turn)

    def set_starting_house(self, house: House) -> None:
        """Only before the gamestart. Later changes are `amendments`."""
        options = {key: value for key, value in self.options.items() if key != "house"}
        self.options = options | {"house": house} if house else options

    @property
    def house_changes(self) -> list[HouseChange]:
        """In the order in which they take effect."""
        return msgspec.convert(self.amendments, list[HouseChange])

    @property
    def coming_house(self) -> House:
        """The house rules once every change that is waiting has taken effect."""
        return self.house_changes[-1].house if self.amendments else self.options.get("house", {})

    def in_order_of_play(self, to_play: dict[str, str]) -> dict[str, str]:
        """A turn's actors and their players. PostgreSQL does not keep the order of JSON's keys."""
        places = {name: place for place, name in enumerate(self.players)}
        return dict(sorted(to_play.items(), key=lambda pair: places.get(pair[1], len(places))))

    def excuses(self) -> dict[int, frozenset[str]]:
        """For each turn that had any, the actors who were not to be fined for an NMR."""
        rows = self.adjustments.filter(data__kind="excuse")
        return {row.after + 1: frozenset(row.data["actors"]) for row in rows}

    def draws_in(self, number: int) -> dict[str, str]:
        """The draws that were made for an imported turn before it came here, by label."""
        rows = self.adjustments.filter(after=number - 1, data__kind="draw")
        return {row.data["label"]: row.data["result"] for row in rows}

    def verdict_on(self, number: int) -> Verdict | None:
        """What a GM ruled on a turn of a hand-run game."""
        row = self.adjustments.filter(after=number - 1, data__kind="ruling").first()
        return msgspec.convert(row.data["verdict"], Verdict) if row else None

    @property
    def awaits_ruling(self) -> bool:
        return self.turn is not None and self.turn.awaits_ruling

    @property
    def schedule(self) -> Schedule:
        weekly = None if self.weekday is None or self.clock_time is None else (self.weekday, self.clock_time)
        issues = SiteSettings.load_calendar if self.follows_calendar else None
        return Schedule(ZoneInfo(self.time_zone), self.turn_length, weekly, self.skip_weekends, issues)

    @property
    def resolves_early(self) -> bool:
        """Whether a turn resolves once everyone who is to play is ready. Sealed entries never do."""
        return (self.early_resolution or not self.info.simultaneous) and not self.info.hand_run

    @property
    def is_live(self) -> bool:
        """Whether its turns are so short that its players stay at the page."""
        return self.turn_length <= LONGEST_LIVE_TURN

    @property
    def authority(self) -> str:
        """Who decides, to follow "the"."""
        return "table" if self.run_by_players else "GM"

    @property
    def topic(self) -> str:
        """What its notices and chat hooks are filed under."""
        return topic_of(self.pk)

    @property
    def link_to_join(self) -> str:
        query = f"?invitation={self.invitation}" if self.invitation else ""
        return f"{settings.SITE_URL}{self.get_absolute_url()}{query}"

    @property
    def admission(self) -> str:
        """Whether a newcomer may join now: "closed", "open" or "by consent"."""
        if self.turn_id is None or not self.is_installed:
            return "closed"
        rules = self.rules()
        return rules.admission(rules.restore(self.position))

    @property
    def shows_identities(self) -> bool:
        at_end = self.identities == self.Identities.AT_END and self.status == self.Status.FINISHED
        return at_end or self.identities == self.Identities.ALWAYS
