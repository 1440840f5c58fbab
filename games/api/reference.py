"""The OpenAPI page, drawn on the server from the schema, so that it needs no script."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Json = dict[str, Any]


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        context = {
            "site_url": settings.SITE_URL,
            "schema_url": self.get_openapi_url(api, kwargs),
            "operations": [
                _operation(method, path, operation)
                for path, methods in schema["paths"].items()
                for method, operation in methods.items()
            ],
            "shapes": {
                name: _fields(shape) for name, shape in sorted(schema["components"]["schemas"].items())
            },
        }
        return render(request, "api/reference.html", context)


def _operation(method: str, path: str, operation: Json) -> Json:
    answer = next(
        response for status, response in operation["responses"].items() if str(status).startswith("2")
    )
    return {
        **operation,
        "method": method.upper(),
        "path": path,
        "needs_token": {} not in operation["security"],
        "query": [
            _field(p["name"], p["schema"], p["required"])
            for p in operation["parameters"]
            if p["in"] == "query"
        ],
        "takes": _body(operation.get("requestBody", {})),
        "gives": _body(answer),
    }


def _body(message: Json) -> Json | None:
    return _type(message["content"]["application/json"]["schema"]) if "content" in message else None


def _fields(shape: Json) -> list[Json]:
    return [
        _field(name, schema, name in shape.get("required", ()))
        for name, schema in shape["properties"].items()
    ]


def _field(name: str, schema: Json, required: bool) -> Json:
    return {"name": name, "type": _type(schema), "required": required, "about": schema.get("description", "")}


def _type(schema: Json) -> Json:
    """A type in words, and the shape that it names, if any."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return {"words": name, "shape": name}
    if "anyOf" in schema:
        options = [_type(option) for option in schema["anyOf"]]
        return options[0] | {"words": " or ".join(option["words"] for option in options)}
    if "enum" in schema:
        return {"words": " or ".join(f'"{value}"' for value in schema["enum"])}
    if "items" in schema:
        item = _type(schema["items"])
        return item | {"words": f"list of {item['words']}"}
    return {"words": schema.get("format") or schema.get("type", "anything")}
