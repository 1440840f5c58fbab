"""Compressing pages, without letting their length give an order away.

A player's page has their secrets beside what rivals write, and is shorter compressed where the two match
(BREACH). Django pads it at random, which only means that a rival who can watch the traffic needs many
copies. A live page would supply those, one for each line of table talk, and so could another site. So a
private page is compressed only when its own reader has asked for it.
"""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_cache_control


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not response.get("Content-Type", "").startswith("text/html"):
            return response
        if request.COOKIES and not _reader_asked(request):
            patch_cache_control(response, no_transform=True)  # Nor may a proxy compress it.
            return response
        return super().process_response(request, response)


def _reader_asked(request: HttpRequest) -> bool:
    """By a tap, or by one of this site's links or forms. Safari sends no Sec-Fetch-User."""
    site, mode, user = (request.headers.get(f"Sec-Fetch-{name}") for name in ("Site", "Mode", "User"))
    return user == "?1" or (
        site in ("none", "same-origin") and (mode == "navigate" or request.method == "POST")
    )
