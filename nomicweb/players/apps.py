from importlib import import_module

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "nomicweb.players"
    label = "players"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("nomicweb.players.middleware")  # It listens for sign-ins.
