"""For servers that the tests start: the real settings, with the tests' quick password hashing."""

from nomicweb.settings import *  # noqa: F403

# The tests share one server, and so one address.
ACCOUNT_RATE_LIMITS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
