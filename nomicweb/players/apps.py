from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "nomicweb.players"
    label = "players"
    default_auto_field = "django.db.models.BigAutoField"
