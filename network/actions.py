"""Importing and exporting, for the commands and the admin alike."""

from typing import NamedTuple

from django.db import transaction

from network.graph import Fault
from network.graph.archive import Files
from network.graph.encoding import DEFAULT_ENCODING
from network.graph.files import read_files, write_files
from network.models import Network, digest_of


class Imported(NamedTuple):
    network: Network
    is_new: bool
    notes: list[Fault]

    def __str__(self) -> str:
        network, graph = self.network, self.network.graph
        if not self.is_new:
            return f"Nothing changed: these files are version {network.version} of {network.name}."
        czech = "" if graph.starts else " It has no start table, so it does not offer the Czech Variant."
        lines = "1 line" if len(graph.lines) == 1 else f"{len(graph.lines)} lines"
        return (
            f"Imported {network.name} as version {network.version}: "
            f"{len(graph.stations):,} stations on {lines}.{czech}"
        )


def import_network(files: Files, encoding: str = DEFAULT_ENCODING) -> Imported:
    """Add a version, unless the latest is the same. Raises NetworkError, having changed nothing."""
    data, layout, notes = read_files(files, encoding)
    with transaction.atomic():
        # Imports queue for the oldest network, which is always there, so a double click adds one version.
        Network.objects.select_for_update(no_key=True).order_by("pk").first()
        latest = Network.objects.current().filter(slug=Network.objects.slug_for(data.name)).first()
        if latest and latest.digest == digest_of(data) and latest.layout == layout:
            return Imported(latest, is_new=False, notes=notes)
        return Imported(Network.objects.add_version(data, layout), is_new=True, notes=notes)


def export_network(network: Network) -> dict[str, bytes]:
    return write_files(network.graph.data, network.layout)
