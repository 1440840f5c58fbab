from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

View = Callable[[HttpRequest], HttpResponse]

PROBLEMS = {
    404: ("not_found", "There is no such address. /api/v1/docs lists them."),
    405: ("wrong_method", "This address does not take that method. The Allow header lists those it does."),
}


def json_errors(get_response: View) -> View:
    """Give the API's own shape to the refusals that come before any of its views is reached."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_ours = request.path.startswith("/api/v1/") and response.status_code in PROBLEMS
        if not is_ours or "json" in response["Content-Type"]:
            return response
        error, detail = PROBLEMS[response.status_code]
        allowed = {"Allow": response["Allow"]} if "Allow" in response else {}
        return JsonResponse({"error": error, "detail": detail}, status=response.status_code, headers=allowed)

    return middleware
