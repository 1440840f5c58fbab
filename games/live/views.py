import time

from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.views.decorators.http import require_safe

from games.live.queries import read_key, version_of
from nomicweb.notices import presence


@require_safe
def poll(request: HttpRequest, key: str) -> HttpResponse:
    """`seen` is the version on the screen, if someone is looking at it."""
    try:
        watch = read_key(key)
    except BadSignature:
        return HttpResponseNotFound(content_type="text/plain")
    notice_id = request.GET.get("seen", "").rpartition(".")[2]
    if watch.user_id and watch.shows_news and notice_id.isdecimal() and len(notice_id) < 19:
        presence.note(watch.user_id, watch.topic, int(notice_id), shows_messages=watch.shows_messages)
    answer = {"version": version_of(watch), "now": time.time()}
    return JsonResponse(answer, headers={"Cache-Control": "private, no-store"})
