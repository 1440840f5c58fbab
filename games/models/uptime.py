"""When the host was up, so that nobody is fined for when it was not."""

from django.db import models


class Heartbeat(models.Model):
    """One row for the sweep, and one for each web process."""

    name = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()
    busy_since = models.DateTimeField(null=True)
    """A web process may still have a request that arrived as early as this."""

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    # Not a foreign key, whose check would wait for the very lock that kept the game's orders out.
    game_id = models.BigIntegerField(null=True)
    """The one game that could take no orders, or None for the whole site."""

    def __str__(self) -> str:
        return f"{self.began_at:%Y-%m-%d %H:%M} to {self.ended_at:%Y-%m-%d %H:%M}"
