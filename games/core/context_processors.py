from django.http import HttpRequest

from games.core import permissions


def abilities(request: HttpRequest) -> dict[str, object]:
    """For links that only some readers can follow. A template calls each when it needs it."""
    return {
        "may_use_desk": lambda: permissions.is_gm(request.user),
        "may_edit_zine": lambda: permissions.is_editor(request.user),
        "may_run_site": lambda: permissions.is_owner(request.user),
    }
