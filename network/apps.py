from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class NetworkConfig(AppConfig):
    name = "network"
    verbose_name = "Maps"

    def ready(self) -> None:
        post_migrate.connect(install_bundled, sender=self)


def install_bundled(using: str, **_: Any) -> None:
    """Not a data migration: this also follows a flush, and a release that corrects the map."""
    from network.models import Network

    if Network._meta.db_table in connections[using].introspection.table_names():
        Network.objects.using(using).install_bundled()
