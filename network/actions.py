"""Importing and exporting, for the commands and the admin alike."""

from typing import NamedTuple

from django.db import transaction
from django.dispatch import Signal

from network.graph import Fault, Graph
from network.graph.archive import Files
from network.graph.encoding import DEFAULT_ENCODING
from network.graph.files import write_files
from network.importing.building import Built, from_full_set
from network.models import Network, digest_of

network_checked = Signal()
"""Sent with `graph`. Each receiver answers with a sentence for each game that the network would spoil."""


class Imported(NamedTuple):
    network: Network
    is_new: bool
    notes: list[Fault]

    def __str__(self) -> str:
        network, graph = self.network, self.network.graph
        if not self.is_new:
            return f"Nothing changed: these files are version {network.version} of {network.name}."
        return f"Imported {network.name} as version {network.version}: {size_in_words(graph)}."


def size_in_words(graph: Graph) -> str:
    lines = "1 line" if len(graph.lines) == 1 else f"{len(graph.lines)} lines"
    return f"{len(graph.stations):,} stations on {lines}"


def games_withheld(graph: Graph) -> list[Fault]:
    answers = network_checked.send(Network, graph=graph)
    return [Fault("Games", None, sentence) for _, sentences in answers for sentence in sentences or ()]


def import_network(files: Files, encoding: str = DEFAULT_ENCODING) -> Imported:
    """From a full set of files. Raises NetworkError, having changed nothing."""
    return save_network(from_full_set(files, encoding))


def save_network(built: Built) -> Imported:
    """Add a version, unless the latest is the same."""
    data, layout = built.data, built.layout
    notes = [*built.notes, *games_withheld(Graph(data))]
    with transaction.atomic():
        # Imports queue for the oldest network, which is always there, so a double click adds one version.
        Network.objects.select_for_update(no_key=True).order_by("pk").first()
        latest = Network.objects.current().filter(slug=Network.objects.slug_for(data.name)).first()
        if latest and latest.digest == digest_of(data) and latest.layout == layout:
            return Imported(latest, is_new=False, notes=notes)
        return Imported(Network.objects.add_version(data, layout), is_new=True, notes=notes)


def export_network(network: Network) -> dict[str, bytes]:
    return write_files(network.graph.data, network.layout)
