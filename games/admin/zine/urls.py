from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.admin.zine import calendar, issue, letters, subscribers
from games.core import permissions

View = Callable[..., HttpResponse]


def for_editors(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if not permissions.is_editor(request.user):
            raise PermissionDenied
        return view(request, **parts)

    return admin.site.admin_view(guarded)


ROUTES: list[tuple[str, View, str]] = [
    ("", issue.open_issue, "issue"),
    ("editorial/", issue.editorial, "editorial"),
    ("articles/new/", issue.article, "article"),
    ("articles/<int:article_id>/", issue.article, "article"),
    ("preview/", issue.preview, "preview"),
    ("publish/", issue.publish, "publish"),
    ("issues/<slug:day>/", issue.published_issue, "published"),
    ("letters/", letters.postbag, "letters"),
    ("letters/new/", letters.letter, "letter"),
    ("letters/<int:letter_id>/", letters.letter, "letter"),
    ("calendar/", calendar.calendar, "calendar"),
    ("calendar/move/<int:timestamp>/", calendar.move, "move"),
    ("subscribers/", subscribers.subscribers, "subscribers"),
]

app_name = "editor"
urlpatterns = [path(route, for_editors(view), name=name) for route, view, name in ROUTES]
