"""For servers that the tests start: the real settings, with the tests' quick password hashing."""

from nomicweb.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
