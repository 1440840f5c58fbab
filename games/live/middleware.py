from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.live import urls

View = Callable[[HttpRequest], HttpResponse]


def answer_polls(get_response: View) -> View:
    """Most requests are polls. They need none of the other middleware, which would double their cost."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET" and (match := urls.poll.resolve(request.path_info[1:])):
            response: HttpResponse = match.func(request, **match.kwargs)
            return response
        return get_response(request)

    return middleware
