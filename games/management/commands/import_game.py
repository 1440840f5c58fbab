from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.core import permissions
from games.core.errors import Refused
from games.core.gm.times import LengthField
from games.core.uploads import text_of
from games.engine.errors import Faults
from games.engine.json_file import SIZE_LIMIT
from games.engine.registry import GAMES
from games.engine.report import plain, standings_table
from games.imports.actions import fit_draft, import_game
from games.imports.past import check_past
from games.imports.sources import names_in, read_source
from games.models import Game
from games.seats.links import claim_links
from nomicweb.players.models import User, accounts_named


class Command(BaseCommand):
    help = "Move a game in from its record, a position or a spreadsheet. It arrives paused."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("record", type=Path, help="a record or a position as JSON, or a table as CSV")
        add("--game", choices=list(GAMES), default="", help="which game a position is of")
        add("--players", default="", metavar="NAMES", help="a position's, in the order of play, with commas")
        add("--gm", metavar="NAME", help="the GM's user name (default: the site's owner)")
        add("--title", default="", help="default: the record's, or else the game's name")
        add("--turn-length", metavar="LENGTH", help='such as "3 days" (default: the usual for the game)')
        add("--dry-run", action="store_true", help="check it and print the standings, but import nothing")

    def handle(self, *args: Any, record: Path, **options: Any) -> str:
        gm = self._gm(options["gm"])
        try:
            with record.open("rb") as file:
                text = text_of(file.read(SIZE_LIMIT + 1), SIZE_LIMIT)
            source = read_source(text, options["game"], players=names_in(options["players"]))
            past = check_past(source.record)
            usual = timedelta(hours=past.rules.info.turn_hours)
            draft = Game(
                title=options["title"],
                turn_length=LengthField(required=False).clean(options["turn_length"]) or usual,
                **({"time_zone": gm.time_zone} if gm else {}),
            )
            fit_draft(draft, past)
            game = None if options["dry_run"] else import_game(gm, draft, past)
        except (OSError, Faults, Refused, ValidationError) as error:
            faults = error.messages if isinstance(error, ValidationError) else str(error).splitlines()
            raise CommandError("\n".join(["Nothing was imported.", *map(plain, faults)])) from None
        lines = [*map(plain, [*source.notes, *past.fines]), standings_table(past.standings)]
        if game:
            lines += ["", f"{game.title} is paused before turn {game.turns_played + 1}: {game.link_to_join}"]
            lines += ["Send each player their own link, and then resume the game at the GM's desk."]
            lines += [f"{name}: {link}" for name, link in claim_links(game)]
        return "\n".join(lines)

    def _gm(self, name: str | None) -> User | None:
        if name is None:
            return permissions.site_gms().filter(is_superuser=True).order_by("pk").first()
        if gm := permissions.site_gms().filter(pk__in=accounts_named(name)).first():
            return gm
        raise CommandError(f"The site has no GM called “{name}”.")
