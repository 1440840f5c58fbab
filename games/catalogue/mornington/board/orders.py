"""The Mornington games' order form: the map, and beside it one step of the order at a time."""

import hashlib
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.boards.order_form import OrderFormContext
from games.catalogue.mornington.board import advice, recap
from games.catalogue.mornington.board.controls import Ask
from games.catalogue.mornington.board.dangers import dangers
from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.board.steps import Planner
from games.catalogue.mornington.board.strips import strips
from games.catalogue.mornington.rules import Czech, Game, State
from games.core.page_cache import cached
from games.engine.protocol import ORDER_LIMIT


def order_context(form_context: OrderFormContext) -> dict[str, Any]:
    seat = _Seat(form_context)
    context = {
        "network": form_context.game.network,
        "order_limit": ORDER_LIMIT,
        "position_key": seat.key,
        "shows_control": isinstance(seat.rules, Czech),
        **cached(f"seat:{seat.key}", seat.overview),
    }
    if not seat.can_plan:
        latest = "".join(map(recap.in_brief, form_context.recent[-1:]))
        return context | {"scene": scene(seat.rules, form_context.state, seat.news), "latest": latest}
    written, step = seat.answer(_ask(form_context.draft, form_context.text))
    # A real game has press below the map, and wants a second button after that.
    return context | {"step": step, "written": written, "places_send": form_context.game.is_practice}


def order_part(request: HttpRequest, form_context: OrderFormContext) -> HttpResponse:
    """The next step alone, for order.js. Nothing, if the game has moved on since the page was made."""
    seat = _Seat(form_context)
    if not seat.can_plan or request.POST.get("position") != seat.key:
        return HttpResponse(status=204)
    return HttpResponse(seat.answer(_ask(request.POST, ""))[1])


def order_text(posted: QueryDict) -> str:
    return posted.get("order", "").strip()


def loses(form_context: OrderFormContext, text: str) -> bool:
    verdict = _Seat(form_context).planner.step(Ask(text)).verdict
    return verdict is not None and verdict.tone == "lose"


def fine(form_context: OrderFormContext) -> str:
    assert isinstance(form_context.rules, Game)
    return f"{form_context.rules.house.fine} Bronze"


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
    """The position from where one reader sits. `key` is the same for anyone with that view."""

    def __init__(self, form_context: OrderFormContext) -> None:
        assert isinstance(form_context.rules, Game)
        game, self.rules = form_context.game, form_context.rules
        self.game = game
        self.is_practice, self.makes_list = game.is_practice, game.info.whole_rounds
        self.sends = form_context.actor is not None and not self.makes_list
        name = form_context.actor or form_context.player
        self.state: State = self.rules.as_if_to_play(form_context.state, name)
        # A practice game moves on too soon for a waiting player to plan.
        self.can_plan = (
            bool(game.turn) and self.state.me.name == name and (self.sends or not game.is_practice)
        )
        self.actual: State = form_context.state
        self.reader = form_context.player
        self.since = [
            report for report in form_context.recent if self.makes_list or name not in report.to_play
        ]
        self.news = [event for report in self.since or form_context.recent for event in report.events]
        table = (
            game.id,
            game.kind,
            game.network_id,
            game.rules_version,
            game.options_in(),
            game.turns_played,
            game.turn is None,
        )
        self.key = _digest((table, game.position, self.can_plan, self.reader, name, self.sends))

    def overview(self) -> dict[str, Any]:
        """All that stands round the map, which no step changes."""
        rules, state = self.rules, self.state
        threats = dangers(rules, self.actual)
        is_in = not state.outcome and not state.player(self.reader).out
        return {
            "strips": strips(rules, self.actual, threats, self.reader, is_over=not self.game.turn),
            "alerts": advice.alerts(rules, state, threats) if is_in else [],
            "aim": advice.aim(rules, state) if is_in else "",
            "primer": advice.primer(rules, state) if is_in else "",
            "frames": recap.frames(self.game, self.since) if self.since else "",
            "countdown": advice.countdown(rules, state),
        }

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.rules, self.state, self.news)

    def answer(self, ask: Ask) -> tuple[str, SafeString]:
        """The text of the order so far, and the HTML of its next step."""

        def draw() -> tuple[str, SafeString]:
            step = self.planner.step(ask)
            context = {
                "step": step,
                "sends": self.sends,
                "is_practice": self.is_practice,
                "makes_list": self.makes_list,
            }
            return step.written, render_to_string("games/mornington/order_step.html", context)

        return cached(f"step:{self.key}:{_digest(ask)}", draw)


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]
