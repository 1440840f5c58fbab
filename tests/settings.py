"""The site's own settings, in a scratch data folder and untouched by the developer's environment."""

import atexit
import os
import shutil
import tempfile

for name in (
    "NOMICWEB_PRODUCTION",
    "NOMICWEB_DEBUG",
    "NOMICWEB_CACHE",
    "ALLOWED_HOSTS",
    "SECRET_KEY",
    "SITE_URL",
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "EMAIL_FROM",
    "EMAIL_CONNECTIONS",
    "EMAIL_REPLY_TO",
    "MAILBOX_URL",
    "OUTBOUND_HOSTS",
):
    os.environ.pop(name, None)
os.environ["NOMICWEB_DATA"] = tempfile.mkdtemp(prefix="nomicweb-tests-")
atexit.register(shutil.rmtree, os.environ["NOMICWEB_DATA"], ignore_errors=True)

from nomicweb.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# As in tests.support.site.create_tables.
DATABASES["default"]["TEST"] = {"MIGRATE": False}  # noqa: F405
# Otherwise every test client lists all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
