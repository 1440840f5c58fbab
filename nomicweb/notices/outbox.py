"""The one way to tell a player something."""

from collections.abc import Iterable

from nomicweb.notices.models import Notice


def send(notices: Iterable[Notice]) -> None:
    """Store unsaved notices inside the caller's transaction.

    Neither the broker nor the mail server is called: the `deliver` task finds the rows later.
    """
    Notice.objects.bulk_create(notices)
