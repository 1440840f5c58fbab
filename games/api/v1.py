"""Version 1 of the API, and the one shape in which it refuses."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from games.api import clubs, player, public, table
from games.api.access import LARGEST_BODY
from games.api.reference import Reference
from games.api.schemas import Problem
from games.core.errors import BadOrder, Busy, Forbidden, Late, Refused, Stale
from games.engine.errors import NotInstalled
from nomicweb.ops.limits import TooOften

logger = logging.getLogger(__name__)

REFUSALS = {Forbidden: (403, "forbidden"), Stale: (409, "stale"), Late: (409, "late"), Busy: (503, "busy")}
ERRORS = {401: "unauthorized", 404: "not_found"}


class Api(NinjaAPI):
    """Its schema has short names for the operations, and says how each may refuse."""

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **kwargs: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**kwargs)
        schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
                operation["security"] = operation.get("security") or [{}, {"PersonalToken": []}]
        return schema


api = Api(title="Nomicweb", version="1", urls_namespace="api", docs=Reference())
api.add_decorator(never_cache, mode="view")
api.add_router("", public.router)
api.add_router("", player.router)
api.add_router("", table.router)
api.add_router("", clubs.router)


def _problem(request: HttpRequest, status: int, error: str, detail: object, **more: Any) -> HttpResponse:
    return api.create_response(request, {"error": error, "detail": str(detail), **more}, status=status)


@api.exception_handler(Refused)
def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if isinstance(refusal, BadOrder):
        fault = refusal.error
        return _problem(
            request, 422, fault.kind, fault.message, rule=fault.rule, suggestions=fault.suggestions
        )
    status, error = REFUSALS.get(type(refusal), (422, "refused"))
    return _problem(request, status, error, refusal)


@api.exception_handler(DatabaseError)
def _write_failed(request: HttpRequest, error: DatabaseError) -> HttpResponse:
    logger.error("An API request failed in the database", exc_info=error)
    return _problem(request, 503, "busy", "The site could not use its database. Send it again in a moment.")


@api.exception_handler(NotInstalled)
def _not_installed(request: HttpRequest, error: NotInstalled) -> HttpResponse:
    return _problem(request, 409, "set_aside", error)


@api.exception_handler(TooOften)
def _too_often(request: HttpRequest, refusal: TooOften) -> HttpResponse:
    response = _problem(request, 429, "too_often", refusal)
    response["Retry-After"] = refusal.wait
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, invalid: ValidationError) -> HttpResponse:
    faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in invalid.errors[:10])
    return _problem(request, 422, "invalid", " ".join(faults))


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return _problem(request, 413, "too_large", f"A request may have at most {LARGEST_BODY:,} bytes.")


@api.exception_handler(HttpError)
def _http_error(request: HttpRequest, error: HttpError) -> HttpResponse:
    unreadable = error.status_code == 400
    detail = f"The body is not JSON: {error.__cause__}" if unreadable else error
    response = _problem(request, error.status_code, ERRORS.get(error.status_code, "invalid"), detail)
    if error.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response
