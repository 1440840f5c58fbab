from django.apps import AppConfig

from nomicweb.notices import enclosures


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.core import published  # Models cannot be imported sooner.

        enclosures.register("reports", published.enclosed_reports)
