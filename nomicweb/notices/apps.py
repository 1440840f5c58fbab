from importlib import import_module

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "nomicweb.notices"
    label = "notices"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("nomicweb.notices.device_views")  # It listens for sign-outs.
