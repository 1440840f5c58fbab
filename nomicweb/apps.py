from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "nomicweb"

    def ready(self) -> None:
        # Here and not in the package's __init__, so that `nomicweb adjudicate` starts without Celery.
        import_module("nomicweb.celery")
