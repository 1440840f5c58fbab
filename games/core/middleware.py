from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.engine.errors import NotInstalled


class NotInstalledMiddleware(MiddlewareMixin):
    """Explains a page that cannot be made without a game's missing package."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, NotInstalled):
            return None
        return render(request, "games/core/not_installed.html", {"why": exception}, status=409)
