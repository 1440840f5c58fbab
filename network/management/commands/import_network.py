from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from network.actions import import_network
from network.graph import NetworkError
from network.graph.archive import read_path
from network.graph.encoding import DEFAULT_ENCODING


class Command(BaseCommand):
    help = "Check a network's CSV files and, if all is well, add them as its next version."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", type=Path, help="a folder or a zip of CSV files")
        parser.add_argument(
            "--encoding",
            default=DEFAULT_ENCODING,
            help="of the files that are not UTF-8 (default: %(default)s)",
        )

    def handle(self, *args: Any, source: Path, encoding: str, **options: Any) -> str:
        try:
            imported = import_network(read_path(source), encoding)
        except NetworkError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        return "\n".join(map(str, (imported, *imported.notes)))
