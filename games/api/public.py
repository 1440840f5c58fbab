"""What anyone may read."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router
from ninja.errors import HttpError

from games.api import schemas
from games.api.access import anyone, readable_game
from games.core import published
from games.engine.registry import GAMES

router = Router(auth=anyone)


class GameFilter(schemas.Paging):
    status: schemas.Status | None = None
    kind: str | None = Field(None, description="Such as cottaging.")


@router.get("/games", response=schemas.Games)
def list_games(request: HttpRequest, page: Query[GameFilter]) -> dict[str, Any]:
    """Newest first."""
    rows = published.listed().order_by("-id")
    if page.status:
        rows = rows.newest(page.status)
    if page.kind:
        if page.kind not in GAMES:
            raise HttpError(422, f"kind: choose from {', '.join(GAMES)}.")
        rows = rows.filter(kind=page.kind)
    return {"count": rows.count(), "items": published.games(page.cut(rows))}


@router.get("/games/{int:game_id}", response=schemas.Game)
def read_game(request: HttpRequest, game_id: int) -> published.PublicGame:
    """Its seats, position, standings and open turn."""
    return published.game(readable_game(request, game_id))


@router.get("/games/{int:game_id}/turns", response=schemas.Reports)
def list_reports(request: HttpRequest, game_id: int, page: Query[schemas.Paging]) -> dict[str, Any]:
    """The reports that stand, from the gamestart on."""
    game = readable_game(request, game_id)
    turns = game.turns.published().order_by("number")
    return {"count": turns.count(), "items": published.reports(game, page.cut(turns))}


@router.get("/games/{int:game_id}/turns/{int:number}", response=schemas.Report)
def read_report(
    request: HttpRequest, game_id: int, number: int, revision: int | None = None
) -> published.Report:
    """One turn’s report. Name a revision for one that a correction has replaced."""
    game = readable_game(request, game_id)
    turns = game.turns.published() if revision is None else game.turns.readable().filter(revision=revision)
    for report in published.reports(game, turns.filter(number=number)):
        return report
    raise HttpError(404, "That turn has no report.")


@router.get("/games/{int:game_id}/press", response=schemas.PressPage)
def list_press(request: HttpRequest, game_id: int, page: Query[schemas.Paging]) -> dict[str, Any]:
    """Published press and end-game statements, oldest first."""
    press = readable_game(request, game_id).press.published()
    ids = list(page.cut(press).values_list("pk", flat=True))
    return {"count": press.count(), "items": published.published_press(press.filter(pk__in=ids))}


@router.get("/games/{int:game_id}/log", response=schemas.Log)
def read_log(request: HttpRequest, game_id: int, page: Query[schemas.Paging]) -> dict[str, Any]:
    """All that the GM has done, and each change of seat, newest first."""
    game = readable_game(request, game_id)
    return {"count": game.log.count(), "items": published.log(game, page.offset + page.limit)[page.offset :]}
