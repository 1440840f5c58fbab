from importlib import import_module

from django.apps import AppConfig

from games.engine.registry import GAMES
from nomicweb.notices import enclosures


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.core import published  # Models cannot be imported sooner.

        enclosures.register("reports", published.enclosed_reports)


def game_apps() -> list[AppConfig]:
    """Each game's package as a Django app, so that its templates, static files and tags are found."""
    configs = [AppConfig(package, import_module(package)) for package in GAMES.packages]
    for config in configs:
        config.label = f"game_{config.name.replace('.', '_')}"  # Its last word alone may be taken.
    return configs
