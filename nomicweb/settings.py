"""Settings, all from the environment. docs/server.md lists the variables."""

import re
import zoneinfo
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from games.engine.registry import GAMES
from nomicweb.ops import folders

# Lets annotations such as ModelAdmin[Game] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

PRODUCTION = env.bool("NOMICWEB_PRODUCTION", False)
DEBUG = env.bool("NOMICWEB_DEBUG", False) and not PRODUCTION
DATA_DIR = folders.data_folder()

if PRODUCTION and (missing := [name for name in ("SECRET_KEY", "ALLOWED_HOSTS") if not env.str(name, "")]):
    raise ImproperlyConfigured(f"Production needs {' and '.join(missing)} set. See docs/server.md.")

SECRET_KEY = env.str("SECRET_KEY", "") or folders.stored_secret_key(DATA_DIR)
PUBLIC_HOSTS = env.str("ALLOWED_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = [*PUBLIC_HOSTS, "localhost", "127.0.0.1", "[::1]"]
# Links in mail and feeds start with this, never with a request's Host header.
SITE_URL = env.str("SITE_URL", "").rstrip("/") or (
    f"https://{PUBLIC_HOSTS[0].lstrip('.')}" if PRODUCTION else "http://localhost:8000"
)

INSTALLED_APPS = [
    "nomicweb",
    "nomicweb.players",
    "nomicweb.notices",
    "nomicweb.inbound",
    "network",
    "games",
    *GAMES.packages,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "crispy_forms",
    "crispy_bootstrap5",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "games.live.middleware.answer_polls",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "nomicweb.ops.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.core.middleware.NotInstalledMiddleware",
    "games.api.middleware.json_errors",
    "nomicweb.players.guests.middleware",
    "nomicweb.players.middleware.renew_session",
    "nomicweb.players.middleware.reader_zone",
    "nomicweb.players.middleware.private_by_default",
    "nomicweb.players.middleware.no_nul_in_admin_queries",
]

ROOT_URLCONF = "nomicweb.urls"
WSGI_APPLICATION = "nomicweb.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.core.context_processors.abilities",
                "games.core.context_processors.copies",
            ],
        },
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

# Each web process collects these as it starts (nomicweb/ops/static_files.py), so no set-up has a step for it.
STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.ASSETS / "static"]
STATIC_ROOT = Path(env.str("NOMICWEB_CACHE", "") or DATA_DIR) / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "nomicweb.ops.static_files.Storage"},
}
# The plain names still answer, and for ten minutes at a time. Hashed ones are kept for good.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 600

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True
# Only the pinned tzdata package, so that every process works out the same deadline whatever its system has.
zoneinfo.reset_tzpath([])
zoneinfo.ZoneInfo.clear_cache()

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Prepared statements save about a sixth of the time of a turn or an order page.
POSTGRESQL_OPTIONS = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2}
database: dict[str, Any]
if env.str("DATABASE_URL", ""):
    database = env.db_url("DATABASE_URL")
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folders.make_folder(DATA_DIR) / "nomicweb.sqlite3",
    }
if database["ENGINE"] == "django.db.backends.sqlite3":
    folders.make_database_private(database["NAME"])
    # SQLite has no row locks. IMMEDIATE makes each transaction wait for the one write lock instead.
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Each of some twenty threads has its own caches: of statements, and of pages (in KiB here).
        "cached_statements": 24,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256",
    }
else:
    database["OPTIONS"] = POSTGRESQL_OPTIONS | database.get("OPTIONS", {})
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **database}}

# Cache and Celery. Without Redis, both live in the memory of `nomicweb serve`.

REDIS_URL = env.str("REDIS_URL", "")
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}
CACHES: dict[str, dict[str, Any]] = {
    # Rate limits and other small marks. Nothing bulky goes here, or it would push them out.
    "default": {
        "BACKEND": "nomicweb.ops.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "nomicweb",
        "OPTIONS": REDIS_TIMEOUTS,
    }
    if REDIS_URL
    else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}},
    # Drawn pages, and parts of them ({% cache %} looks for this name). Each process keeps its own, so there
    # is no round trip and an upgrade empties it.
    "template_fragments": {
        "BACKEND": "nomicweb.ops.page_cache.SizedLocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# The database holds all work that is due, so a task that cannot be sent is dropped at once, not retried.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {**REDIS_TIMEOUTS, "max_retries": 0} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_DB_REUSE_MAX = 10_000
CELERY_TASK_TIME_LIMIT = 300
CELERY_BEAT_SCHEDULER = "nomicweb.ops.scheduler:Scheduler"
# Each queue has workers of its own, so that slow work of one kind never delays another.
CELERY_TASK_DEFAULT_QUEUE = "turns"
CELERY_TASK_ROUTES = {
    "games.tasks.sweep": {"queue": "sweep"},
    "games.tasks.think": {"queue": "computers"},
    # With Redis a higher number waits for the lower, so real games' computers go first.
    "games.tasks.think_in_practice": {"queue": "computers", "priority": 6},
    "games.tasks.update_results": {"queue": "computers"},
    "network.tasks.build_draft": {"queue": "background"},
    "games.tasks.self_play": {"queue": "background"},
    "games.tasks.prune": {"queue": "mail"},
    "games.tasks.publish_issues": {"queue": "mail"},
    "nomicweb.notices.tasks.deliver": {"queue": "mail"},
    "nomicweb.notices.tasks.*": {"queue": "webhooks"},
    "nomicweb.inbound.tasks.read_mail": {"queue": "replies"},
    "nomicweb.inbound.tasks.poll_mailbox": {"queue": "mailbox"},
}
CELERY_BEAT_SCHEDULE = {
    # Deadlines fall on whole seconds, and "relative" puts the sweep there too.
    "sweep": {"task": "games.tasks.sweep", "schedule": 1, "relative": True, "options": {"expires": 5}},
    "tidy": {"task": "games.tasks.tidy", "schedule": 60, "options": {"expires": 60}},
    "issues": {"task": "games.tasks.publish_issues", "schedule": 15, "options": {"expires": 60}},
    "prune": {"task": "games.tasks.prune", "schedule": 3600, "options": {"expires": 3600}},
    "deliver": {"task": "nomicweb.notices.tasks.deliver", "schedule": 1, "options": {"expires": 10}},
    "push": {"task": "nomicweb.notices.tasks.deliver_pushes", "schedule": 2, "options": {"expires": 10}},
    "chat": {"task": "nomicweb.notices.tasks.deliver_chat", "schedule": 3, "options": {"expires": 10}},
    "results": {"task": "games.tasks.update_results", "schedule": 3, "options": {"expires": 10}},
    "drafts": {"task": "network.tasks.build_draft", "schedule": 3, "options": {"expires": 10}},
    "clubs": {"task": "games.tasks.advance_clubs", "schedule": 3, "options": {"expires": 10}},
    "self-play": {"task": "games.tasks.self_play", "schedule": 3, "options": {"expires": 5}},
    "ballots": {"task": "games.tasks.count_ballots", "schedule": 3, "options": {"expires": 10}},
}

# Mail

MAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
vars().update(environ.Env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://"))
EMAIL_TIMEOUT = 20
EMAIL_CONNECTIONS = max(int(env.str("EMAIL_CONNECTIONS", "") or 4), 1)
EMAIL_REPLY_TO = env.str("EMAIL_REPLY_TO", "").strip()
MAILBOX_URL = env.str("MAILBOX_URL", "").strip()
if EMAIL_REPLY_TO and not re.fullmatch(r"[\w.-]+@[\w.-]+", EMAIL_REPLY_TO, re.ASCII):
    raise ImproperlyConfigured(
        "EMAIL_REPLY_TO must be a bare address with no plus, such as orders@example.org."
    )
if MAILBOX_URL and not (EMAIL_REPLY_TO and re.match(r"imap(s|\+ssl|\+tls)?://", MAILBOX_URL)):
    raise ImproperlyConfigured(
        "MAILBOX_URL must begin imaps://, imap+tls:// or imap://, and needs EMAIL_REPLY_TO."
    )
if EMAIL_REPLY_TO:
    CELERY_BEAT_SCHEDULE["replies"] = {
        "task": "nomicweb.inbound.tasks.read_mail",
        "schedule": 1,
        "options": {"expires": 3},
    }
if MAILBOX_URL:
    CELERY_BEAT_SCHEDULE["mailbox"] = {
        "task": "nomicweb.inbound.tasks.poll_mailbox",
        "schedule": 3,
        "options": {"expires": 5},
    }
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.str("EMAIL_FROM", "") or (
    f"Nomicweb <{EMAIL_REPLY_TO or 'nomicweb@' + ALLOWED_HOSTS[0].lstrip('.')}>"
)

# Security

# Besides the known push and chat services. nomicweb/notices/outbound.py applies it.
OUTBOUND_HOSTS = [
    host.rstrip("/") for host in env.str("OUTBOUND_HOSTS", "").lower().replace(",", " ").split()
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],  # Bootstrap draws its form controls with data: images.
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "games.orders.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
# Django's limit above leaves files out. This one is for the whole request.
MAX_REQUEST_BYTES = 10 * 2**20

if PRODUCTION:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload lists take months to leave, so only the owner may ask to be on them.
    SECURE_HSTS_PRELOAD = env.bool("HSTS_PRELOAD", False)
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Without Django's own handlers, which would mail a failed request's secret order to the admins.
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

# Accounts

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "games:home"
# A turn can take weeks, and nobody should meet a sign-in form a minute before a deadline.
# It is counted from the last visit: see renew_session.
SESSION_COOKIE_AGE = 180 * 24 * 3600
ACCOUNT_ADAPTER = "nomicweb.players.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "nomicweb.players.signin.SigninForm",
    "signup": "nomicweb.players.signin.SignupForm",
    "reset_password": "nomicweb.players.signin.ResetForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_USERNAME_BLACKLIST = ["anonymous", "gm", "nomicweb"]
# An address gets no notices until it is confirmed, but its player need not wait.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = 14
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_RATE_LIMITS = {
    "login": "60/m/ip",
    "login_failed": "20/m/ip,5/5m/key",
    "signup": "30/m/ip,100/h/ip",
    "confirm_email": "1/3m/key,5/d/key",
    "reset_password": "20/h/ip,5/h/key",
}
# How many proxies of ours add to X-Forwarded-For. Rate limits count by the address before them.
TRUSTED_PROXIES = env.int("TRUSTED_PROXIES", 1 if PRODUCTION else 0)
