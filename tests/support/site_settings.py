"""For servers that the tests start: the real settings, with the tests' quick password hashing."""

from nomicweb.settings import *  # noqa: F403

# The tests share one server, and so one address.
ACCOUNT_RATE_LIMITS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if MAILBOX_URL:  # noqa: F405
    # A game by mail is many round trips, each of which would wait for all three.
    for task in ("mailbox", "replies", "deliver"):
        CELERY_BEAT_SCHEDULE[task]["schedule"] = 0.2  # noqa: F405
