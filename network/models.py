"""Networks in the database. A version is written once and never changed, so its games always replay."""

import hashlib
from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from network import drawing
from network.graph import Graph, bundled, to_data
from network.graph.bundle import DEFAULT, SLUGS, bundled_layout
from network.graph.layout import Layout
from network.graph.rows import TABLES, NetworkData
from network.graph.spelling import slug

NAME_LENGTH = 80
# After the name of a bundled network, on a site whose owner had already imported one of that name.
NAMESAKE = " (bundled)"

# By digest, which cannot go stale.
_graphs: dict[str, Graph] = {}
_graphs_by_id: dict[int, Graph] = {}
# By id and time added, since SQLite reuses an id after a rollback.
_diagrams: dict[tuple[int, datetime], drawing.Diagram] = {}


def digest_of(value: NetworkData | Layout) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()


@cache
def _bundled_digest(bundle: str) -> str:
    return digest_of(bundled(bundle).data)


def slug_of(name: str) -> str:
    return slug(name)[:NAME_LENGTH]


def graph_for(network_id: int) -> Graph:
    """A network's graph, with no query after the first call in a process."""
    if network_id not in _graphs_by_id:
        _graphs_by_id[network_id] = Network.objects.get(pk=network_id).graph
    return _graphs_by_id[network_id]


class NetworkQuerySet(models.QuerySet["Network"]):
    def current(self) -> "NetworkQuerySet":
        """The latest version of each network."""
        later = Network.objects.filter(slug=models.OuterRef("slug"), version__gt=models.OuterRef("version"))
        return self.filter(~models.Exists(later))

    def default(self) -> "Network":
        """The latest version of London 1999."""
        return self.filter(slug=DEFAULT).latest("version")

    def slug_for(self, name: str) -> str:
        """The slug of the network with this name. One stored without its vowel signs stays as it is."""
        stored = self.filter(slug=slug(name, marks="")[:NAME_LENGTH])
        return next(
            (network.slug for network in stored if slug_of(network.name) == slug_of(name)), slug_of(name)
        )

    def add_version(
        self, data: NetworkData, layout: Layout, *, bundled: bool = False, name: str = ""
    ) -> "Network":
        """Store checked data as the next version of the network with its name, or with `name`."""
        name = name or data.name
        with transaction.atomic(self.db):
            network_slug = self.slug_for(name)
            versions = self.filter(slug=network_slug)
            network = self.create(
                name=name,
                slug=network_slug,
                version=(versions.aggregate(last=models.Max("version"))["last"] or 0) + 1,
                goal=data.goal,
                meridian=data.meridian,
                digest=digest_of(data),
                bundled=bundled,
            )
            Coordinates.objects.using(self.db).create(network=network, layout=msgspec.to_builtins(layout))
            for table, model in PARTS.items():
                rows = (model(network=network, **msgspec.structs.asdict(row)) for row in getattr(data, table))
                model._default_manager.using(self.db).bulk_create(rows, batch_size=1000)
        return network

    def install_bundled(self) -> None:
        """Add each bundled network as this release has it, unless it is already there."""
        for bundle in SLUGS:
            if not self.filter(bundled=True, digest=_bundled_digest(bundle)).exists():
                data, versions = bundled(bundle).data, self.filter(slug=bundle)
                is_taken = versions.exists() and not versions.filter(bundled=True).exists()
                name = data.name + NAMESAKE if is_taken else data.name
                self.add_version(data, bundled_layout(bundle), bundled=True, name=name)


class ImmutableModel(models.Model):
    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A network’s version cannot be changed. Import a new version.")
        super().save(*args, **kwargs)


class Network(ImmutableModel):
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=NAME_LENGTH, allow_unicode=True, db_index=False)
    version = models.PositiveIntegerField()
    goal = models.CharField("goal station", max_length=NAME_LENGTH)
    meridian = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, help_text="SHA-256 of all that the rules can see.")
    bundled = models.BooleanField(default=False, help_text="It came with Nomicweb.")
    added = models.DateTimeField(default=timezone.now)

    objects = NetworkQuerySet.as_manager()

    class Meta:
        ordering = ["name", "-version"]
        constraints = [models.UniqueConstraint(fields=["slug", "version"], name="one_network_per_version")]

    def __str__(self) -> str:
        return self.name if self.version == 1 else f"{self.name} (version {self.version})"

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        # SQLite reuses an id after a rollback.
        _graphs_by_id.pop(self.pk, None)

    def get_absolute_url(self) -> str:
        return reverse("network:map", args=[self.slug, self.version])

    def station_url(self, station: str) -> str:
        return reverse("network:station", args=[self.slug, self.version, slug(station)])

    @property
    def diagram_url(self) -> str:
        """The diagram's address, which changes whenever the drawing does."""
        return reverse("network:diagram", args=[self.slug, self.version, self.diagram.digest])

    @property
    def diagram(self) -> drawing.Diagram:
        if (self.pk, self.added) not in _diagrams:
            _diagrams[self.pk, self.added] = drawing.draw(self.graph, self.layout)
        return _diagrams[self.pk, self.added]

    @property
    def graph(self) -> Graph:
        """Built once for each process, and after that with no query."""
        if self.bundle:
            return bundled(self.bundle)
        if self.digest not in _graphs:
            tables = {table: self._rows(table) for table in PARTS}
            whole = {"name": self.name, "goal": self.goal, "meridian": self.meridian, **tables}
            _graphs[self.digest] = Graph(msgspec.convert(whole, NetworkData))
        return _graphs[self.digest]

    @property
    def layout(self) -> Layout:
        # No rule depends on the layout, so a bundled network's games get each release's best drawing.
        if self.bundled and self.bundle:
            return bundled_layout(self.bundle)
        return msgspec.convert(self.coordinates.layout, Layout)

    def for_record(self) -> str | dict[str, Any]:
        """A game record's `network`: the name of a bundled network, or the full data of any other."""
        return self.graph.name if self.bundle else to_data(self.graph)

    @property
    def bundle(self) -> str | None:
        """The slug of the bundled network that the rules could not tell from this one."""
        return next((bundle for bundle in SLUGS if self.digest == _bundled_digest(bundle)), None)

    def _rows(self, table: str) -> list[dict[str, Any]]:
        return list(getattr(self, table).order_by("pk").values(*TABLES[table].__struct_fields__))


class Coordinates(ImmutableModel):
    """Apart from Network, so that a query for games and their networks does not fetch it."""

    network = models.OneToOneField(Network, models.CASCADE, primary_key=True)
    layout = models.JSONField()

    class Meta:
        verbose_name_plural = "coordinates"

    def __str__(self) -> str:
        return f"Coordinates of {self.network}"


class Draft(models.Model):
    """An uploaded feed or list, while a worker makes a network of it and the owner looks it over."""

    class Status(models.TextChoices):
        UPLOADING = "uploading"
        WAITING = "waiting"
        WORKING = "working"
        READY = "ready"
        FAILED = "failed"

    file_name = models.CharField(max_length=200)
    choices = models.JSONField()
    revision = models.PositiveIntegerField(default=0)
    """Rises when the choices change, so that work on the old ones is thrown away."""
    status = models.CharField(max_length=10, choices=Status)
    doing = models.CharField(max_length=40, blank=True)
    done = models.FloatField(default=0)
    feed_routes = models.JSONField(default=list)
    built = models.JSONField(null=True)
    faults = models.JSONField(default=list)
    updated_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.file_name


class DraftPiece(models.Model):
    """Part of its file. The database is all that a web process and a worker are sure to share."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="pieces", db_index=False)
    number = models.PositiveSmallIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "number"], name="piece_once")]

    def __str__(self) -> str:
        return f"Piece {self.number}"


# The rest mirror network.graph.rows field for field. Like the engine, they name stations and lines.


class Station(ImmutableModel):
    network = models.ForeignKey(Network, models.CASCADE, related_name="stations", db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    zones = models.JSONField()
    current = models.PositiveSmallIntegerField()
    national_rail = models.BooleanField()
    no_gold = models.BooleanField()
    aliases = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["network", "name"], name="one_station_per_name")]

    def __str__(self) -> str:
        return self.name


class Line(ImmutableModel):
    network = models.ForeignKey(Network, models.CASCADE, related_name="lines", db_index=False)
    code = models.CharField(max_length=4)
    name = models.CharField(max_length=NAME_LENGTH)
    colour = models.CharField(max_length=7)
    aliases = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["network", "code"], name="one_line_per_code")]

    def __str__(self) -> str:
        return self.name


class Route(ImmutableModel):
    network = models.ForeignKey(Network, models.CASCADE, related_name="routes")
    line = models.CharField(max_length=4)
    stations = models.JSONField()
    loop = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.line}: {self.stations[0]} to {self.stations[-1]}"


class Walkway(ImmutableModel):
    network = models.ForeignKey(Network, models.CASCADE, related_name="walkways")
    station = models.CharField(max_length=NAME_LENGTH)
    to = models.CharField(max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return f"{self.station} to {self.to}"


class Start(ImmutableModel):
    network = models.ForeignKey(Network, models.CASCADE, related_name="starts")
    quadrant = models.CharField(max_length=2)
    piece = models.CharField(max_length=10)
    station = models.CharField(max_length=NAME_LENGTH)
    tourist = models.CharField(max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return f"{self.quadrant} {self.piece}"


PARTS: dict[str, type[models.Model]] = {
    "stations": Station,
    "lines": Line,
    "routes": Route,
    "walkways": Walkway,
    "starts": Start,
}
