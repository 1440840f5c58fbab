from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from network.actions import export_network
from network.graph.archive import write_zip
from network.models import Network


class Command(BaseCommand):
    help = "Write a network as the CSV files that import_network reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the network's name")
        parser.add_argument("target", type=Path, help="a new folder, or a new file ending in .zip")
        parser.add_argument("--at", type=int, metavar="VERSION", help="an earlier version")

    def handle(self, *args: Any, name: str, target: Path, at: int | None, **options: Any) -> str:
        versions = Network.objects.filter(slug=Network.objects.slug_for(name)).order_by("version")
        network = (versions if at is None else versions.filter(version=at)).last()
        if network is None:
            known = ", ".join(map(str, Network.objects.all()))
            raise CommandError(f"There is no such network or version. There is: {known}.")
        try:
            _write(export_network(network), target)
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from None
        return f"Wrote {network} to {target}."


def _write(files: dict[str, bytes], target: Path) -> None:
    """Never over a file, which may hold edits that have not been imported."""
    if target.suffix.lower() == ".zip":
        folder, files = target.parent, {target.name: write_zip(files)}
    else:
        folder = target
    if taken := [name for name in files if (folder / name).exists()]:
        raise CommandError(f"{folder / taken[0]} already exists. Choose another place.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
