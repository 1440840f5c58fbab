from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from network import drawing
from network.actions import games_withheld, save_network, size_in_words
from network.graph import Graph, NetworkError
from network.graph.encoding import DEFAULT_ENCODING
from network.importing import gtfs
from network.importing.building import Built, Choices, build


class Command(BaseCommand):
    help = "Check a GTFS feed, a plain list or a network's own files and, if all is well, add the network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", type=Path, help="a folder, a zip or one CSV file")
        parser.add_argument("--name", default="", help="of the network, for a feed or a list")
        parser.add_argument(
            "--goal", default="", help="the station to race to (default: one near the centre)"
        )
        parser.add_argument(
            "--routes",
            default="",
            help="a feed's route ids, names or modes, with commas between (default: metro,rail)",
        )
        parser.add_argument(
            "--list-routes", action="store_true", help="list a feed's routes, and import nothing"
        )
        parser.add_argument(
            "--preview", type=Path, metavar="MAP.svg", help="write the map, and import nothing"
        )
        parser.add_argument(
            "--encoding",
            default="",
            help=f"of the files that are not UTF-8 (for CSV files: {DEFAULT_ENCODING})",
        )

    def handle(self, *args: Any, source: Path, **options: Any) -> str:
        try:
            if options["list_routes"]:
                return self._routes(source, options["encoding"])
            routes = [word for word in map(str.strip, options["routes"].split(",")) if word]
            built = self._build(
                source, Choices(options["name"], options["goal"], routes, options["encoding"])
            )
        except NetworkError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        if options["preview"]:
            return self._preview(built, options["preview"])
        imported = save_network(built)
        return "\n".join(map(str, (imported, *imported.notes)))

    def _routes(self, source: Path, encoding: str) -> str:
        if not gtfs.is_feed(source):
            raise CommandError(f"{source} is not a GTFS feed.")
        routes = gtfs.routes_in(gtfs.Feed(source, encoding))
        return "\n".join(f"{route.id}\t{route.mode}\t{route}" for route in routes)

    def _build(self, source: Path, choices: Choices) -> Built:
        """The bar shows only on a terminal."""
        with tqdm(total=1, disable=None, leave=False, bar_format="{l_bar}{bar}") as bar:

            def show(doing: str, done: float) -> None:
                bar.set_description(doing, refresh=False)
                bar.update(done - bar.n)

            return build(source, choices, show)

    def _preview(self, built: Built, path: Path) -> str:
        graph = Graph(built.data)
        try:
            path.write_bytes(drawing.draw(graph, built.layout).svg)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from None
        summary = f"Wrote the map of {size_in_words(graph)} to {path}. Nothing was imported."
        return "\n".join(map(str, (summary, *built.notes, *games_withheld(graph))))
