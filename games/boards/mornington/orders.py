"""The Mornington games' order form: the map, and beside it one step of the order at a time."""

import hashlib
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.boards.mornington import advice
from games.boards.mornington.controls import Ask
from games.boards.mornington.scene import scene
from games.boards.mornington.steps import Planner
from games.boards.sitting import Sitting
from games.engine.mornington import Czech, Game, State
from games.engine.protocol import ORDER_LIMIT

KEEP_SECONDS = 3600


def order_context(sitting: Sitting) -> dict[str, Any]:
    seat = _Seat(sitting)
    context = {"network": sitting.row.network, "order_limit": ORDER_LIMIT, "position_key": seat.key}
    if not seat.can_plan:
        return context | {"scene": scene(seat.rules, sitting.state, seat.news)}
    ask = _ask(sitting.draft, sitting.text)
    written, step = seat.answer(ask)
    return context | {
        "step": step,
        # A real game has press below the map, and wants a second button after that.
        "places_send": sitting.row.is_practice,
        "written": written,
        "aim": advice.aim(seat.rules, seat.state),
        "alerts": advice.alerts(seat.rules, seat.state),
        "shows_control": isinstance(seat.rules, Czech),
    }


def order_part(request: HttpRequest, sitting: Sitting) -> HttpResponse:
    """The next step alone, for order.js. Nothing, if the game has moved on since the page was made."""
    seat = _Seat(sitting)
    if seat.state.outcome or not seat.can_plan or request.GET.get("position") != seat.key:
        return HttpResponse(status=204)
    return HttpResponse(seat.answer(_ask(request.GET, ""))[1])


def order_text(posted: QueryDict) -> str:
    return posted.get("order", "").strip()


def loses(sitting: Sitting, text: str) -> bool:
    verdict = _planner(_Seat(sitting)).step(Ask(text)).verdict
    return verdict is not None and verdict.tone == "lose"


def fine(sitting: Sitting) -> str:
    assert isinstance(sitting.rules, Game)
    return f"{sitting.rules.house.fine} Bronze"


def _ask(query: QueryDict, otherwise: str) -> Ask:
    """One character past the limit is enough for the engine to refuse it."""
    if (pressed := query.get("step", "")).startswith("?"):
        station, query = query.get("station", ""), QueryDict(mutable=True)
        query.update(dict(parse_qsl(pressed[1:])))
        if "pick" in query:
            query["at"] = station
        otherwise = ""
    fields = (query.get("order", otherwise), query.get("action", ""), query.get("at", ""))
    return Ask(*(field[: ORDER_LIMIT + 1] for field in fields))


class _Seat:
    """The position from where one reader sits. Equal to any other with the same view, in any request."""

    def __init__(self, sitting: Sitting) -> None:
        assert isinstance(sitting.rules, Game)
        row, self.rules = sitting.row, sitting.rules
        self.sends, self.is_practice = sitting.actor is not None, row.is_practice
        name = sitting.actor or sitting.player
        self.state: State = self.rules.as_if_to_play(sitting.state, name)
        # A practice game moves on too soon for a waiting player to plan.
        self.can_plan = self.state.me.name == name and (self.sends or not row.is_practice)
        others = [report for report in sitting.recent if name not in report.to_play]
        self.news = [event for report in others for event in report.events]
        table = (row.pk, row.kind, row.network_id, row.rules_version, row.options, row.turns_played)
        self.key = _digest((table, row.position, name, self.sends))

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Seat) and other.key == self.key

    def answer(self, ask: Ask) -> tuple[str, SafeString]:
        """The text of the order so far, and the HTML of its next step."""
        key = f"step:{self.key}:{_digest(ask)}"
        cache = caches["template_fragments"]  # The default cache holds the rate limits.
        found = cache.get(key)
        if found is None:
            step = _planner(self).step(ask)
            html = render_to_string(
                "games/mornington/order_step.html",
                {"step": step, "sends": self.sends, "is_practice": self.is_practice},
            )
            found = (step.written, str(html))
            cache.set(key, found, KEEP_SECONDS)
        return found[0], mark_safe(found[1])


@lru_cache(maxsize=64)
def _planner(seat: _Seat) -> Planner:
    return Planner(seat.rules, seat.state, seat.news)


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]
