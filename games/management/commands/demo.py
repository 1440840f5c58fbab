from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import demo, demo_club
from games.engine.registry import GAMES
from games.models import Game


class Command(BaseCommand):
    help = "Fill an empty site with demo games of every kind: one finished, one running and one open."

    def handle(self, *args: Any, **options: Any) -> None:
        if Game.objects.exists():
            raise CommandError(
                "This site already has games. Use `nomicweb serve --demo`, which keeps them apart."
            )
        for rules in GAMES.values():
            self.stdout.write(f"  {rules.info.title}")
            if not rules.info.hand_run:
                demo.play_games(rules.info)
            elif any(option.key == "rules" for option in rules.info.options):
                demo.play_quiz(rules.info)
        demo.edit_issue()
        self.stdout.write("  A club")
        demo_club.found_club()
