"""The public pages: the map, its index of stations, each station, and the diagram's own file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from network import queries
from network.graph.bundle import DEFAULT
from network.graph.spelling import slug as slug_of
from network.models import Network

YEAR = 365 * 24 * 3600


def _network(slug: str, version: int | None) -> Network:
    # PostgreSQL refuses a NUL in a query.
    versions = Network.objects.filter(slug=slug) if slug.isprintable() else Network.objects.none()
    network = (versions if version is None else versions.filter(version=version)).order_by("version").last()
    if network is None:
        raise Http404("There is no such network.")
    return network


@require_safe
def map_page(request: HttpRequest, slug: str = DEFAULT, version: int | None = None) -> HttpResponse:
    network = _network(slug, version)
    focus = network.graph.find_station(request.GET.get("station", ""))
    return render(request, "network/map.html", {**queries.map_context(network), "focus": focus})


@require_safe
def station_page(request: HttpRequest, slug: str, station: str, version: int | None = None) -> HttpResponse:
    network = _network(slug, version)
    # Older addresses have no vowel signs.
    name = network.graph.find_station(station) or network.graph.ignoring_marks.find_station(station)
    if name is None:
        return _not_found(request, network, station.replace("-", " "), status=404)
    if slug_of(name) != station:
        return redirect(network.station_url(name))
    return render(request, "network/station.html", queries.station_context(network, name))


@require_safe
def find_station(request: HttpRequest, slug: str, version: int) -> HttpResponse:
    network, typed = _network(slug, version), request.GET.get("q", "").strip()
    if not typed:
        return redirect(f"{network.get_absolute_url()}#stations")
    if name := network.graph.find_station(typed):
        return redirect(network.station_url(name))
    return _not_found(request, network, typed, status=200)


def _not_found(request: HttpRequest, network: Network, typed: str, status: int) -> HttpResponse:
    reading = network.graph.read_station(typed)
    places = queries.station_links(network, reading.names)
    context = {"network": queries.published(network), "typed": typed, "kind": reading.kind, "places": places}
    return render(request, "network/find.html", context, status=status)


@require_safe
@vary_on_headers("Accept-Encoding")
def diagram(request: HttpRequest, slug: str, version: int, digest: str) -> HttpResponse:
    network = _network(slug, version)
    drawn = network.diagram
    if digest != drawn.digest:
        return redirect(network.diagram_url)
    response = HttpResponse(drawn.svg, content_type="image/svg+xml; charset=utf-8")
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response.content = drawn.gzipped
        response["Content-Encoding"] = "gzip"
    patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    # Middleware has read the session, so this would vary by cookie, and be fetched again when one changed.
    request.session.accessed = request.session.modified
    return response
