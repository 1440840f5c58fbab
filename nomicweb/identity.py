"""The site's name and tagline, as this process last read them.

Every page and letter bears them, even one that reports a fault of the database, so reading them costs no
query. `games.core.site` keeps them up to date.
"""

from dataclasses import dataclass
from email.utils import parseaddr, quote

from django.conf import settings


@dataclass(frozen=True)
class Identity:
    name: str = "Nomicweb"
    tagline: str = "A zine of games played by post"
    has_about_page: bool = False

    @property
    def initial(self) -> str:
        return self.name.removeprefix("The ")[0].upper()


DEFAULT = Identity()
_current = DEFAULT


def current() -> Identity:
    return _current


def adopt(identity: Identity) -> None:
    global _current
    _current = identity


def sender() -> str:
    """EMAIL_FROM under the site's name, unless the owner has given it a name of their own."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    if _current.name == DEFAULT.name or name not in ("", DEFAULT.name):
        return settings.DEFAULT_FROM_EMAIL
    # A mail reader would decode "=?charset?...?=".
    return f'"{quote(_current.name.replace("=?", "= ?"))}" <{address}>'
