"""Django's database sessions, read with a prepared query, since every signed-in page begins with it."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from nomicweb.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for data in _unexpired(self.session_key or "", timezone.now()):
            return self.decode(data)
        # A key that the site did not issue, or that has expired, must never be taken up.
        self._session_key = None
        return {}


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data", flat=True)
