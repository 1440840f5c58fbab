"""What lets anyone check a result: the record, and a replay of it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.core import published
from games.core.page_cache import by_edition, cached
from games.core.shortcuts import readable_game
from games.engine.adjustments import Import, Reseed
from games.engine.chance import commitment
from games.engine.record import Record, RecordError, encode
from games.engine.verify import verify
from games.models import Game
from nomicweb.ops import limits


@require_safe
@by_edition
def record(request: HttpRequest, game_id: int) -> HttpResponse:
    row = readable_game(request, game_id)
    if (found := published.record(row)) is None:
        raise Http404
    saved_as = content_disposition_header(True, _file_name(row)) or ""
    return HttpResponse(
        encode(found), content_type="application/json", headers={"Content-Disposition": saved_as}
    )


@require_safe
def check(request: HttpRequest, game_id: int) -> HttpResponse:
    row = readable_game(request, game_id)
    context: dict[str, object] = {"game": published.game(row), "file_name": _file_name(row)}
    if found := published.record(row):
        try:
            context["imports"] = [each.describe() for each in found.adjustments if isinstance(each, Import)]
            context |= {"seeds": _seeds(found), "difference": _difference(request, found)}
        except limits.TooOften as refusal:
            response = render(request, "429.html", status=429)
            response["Retry-After"] = refusal.wait
            return response
    return render(request, "games/audit/check.html", context)


def _file_name(row: Game) -> str:
    return f"{row.kind}-{row.pk}.json"


def _seeds(found: Record) -> list[dict[str, str | None]]:
    changes = [change for change in found.adjustments if isinstance(change, Reseed)]
    seeds = [found.seed, *(change.seed for change in changes)]
    firsts = [None, *(str(change.after + 1) for change in changes)]
    promised = [found.seed_hash, *(found.published.later_seed_hashes if found.published else ())]
    return [
        {"secret": seed, "hash": commitment(seed), "promised": promise, "from_turn": first}
        for seed, promise, first in zip(seeds, promised, firsts, strict=True)
    ]


def _difference(request: HttpRequest, found: Record) -> str:
    """The replay's first difference, or nothing. A replay is slow, so one record's verdict is remembered."""

    def replay() -> str:
        limits.REPLAYS.spend(request)
        try:
            return verify(found) or ""
        except RecordError as error:
            return str(error)

    return cached(f"verdict:{commitment(encode(found).decode())}", replay)
