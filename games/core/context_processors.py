from types import SimpleNamespace

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.core import permissions

READER_FIELDS = ("pk", "username", "is_authenticated", "is_guest", "email", "postal_address", "time_zone")
REQUEST_FIELDS = ("path", "get_full_path", "GET", "resolver_match")


def copies(request: HttpRequest) -> dict[str, object]:
    """In place of Django's `user` and `request`, from which a template could reach any order in a game."""
    if request.path.startswith("/admin/"):
        return {}
    reader = getattr(request, "user", None)  # A request may be refused before it has one.
    return {
        "user": SimpleLazyObject(lambda: {name: getattr(reader, name, "") for name in READER_FIELDS}),
        "request": SimpleNamespace(**{name: getattr(request, name) for name in REQUEST_FIELDS}),
    }


def abilities(request: HttpRequest) -> dict[str, object]:
    """For links that only some readers can follow. A template calls each when it needs it."""
    return {
        "may_use_desk": lambda: permissions.is_gm(request.user),
        "may_edit_zine": lambda: permissions.is_editor(request.user),
        "may_run_site": lambda: permissions.is_owner(request.user),
    }
