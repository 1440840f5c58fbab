"""Atom feeds of the whole site and of each game."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.http import conditional_page, require_safe

from games.core import published
from games.core.page_cache import by_edition
from games.core.published import PublicGame, Report
from games.core.shortcuts import readable_game
from games.models import Game, Turn
from games.reports.queries import report_url, what_came_next
from games.zine.queries import reports_by_game

ENTRIES = 30
EPOCH = datetime.fromtimestamp(0, UTC)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Feed(Atom1Feed):
    def __init__(self, title: str, page: str, path: str, changed: datetime) -> None:
        site = settings.SITE_URL
        super().__init__(
            _xml(title), site + page, None, "en-GB", author_name="Nomicweb", feed_url=site + path
        )
        self.changed = changed

    def latest_post_date(self) -> datetime:
        """Django would give an empty feed the present time, and so a new ETag each second."""
        return max([self.changed, *(item["updateddate"] for item in self.items)])

    def add(self, title: str, path: str, mark: str, at: datetime, updated: datetime, html: str) -> None:
        link = settings.SITE_URL + path
        self.add_item(
            _xml(title), link, _xml(html), unique_id=f"{link}#{mark}", pubdate=at, updateddate=updated
        )

    def add_reports(self, game: PublicGame, reports: Iterable[Report]) -> None:
        for report in reports:
            # Each revision is an entry of its own, so that a correction reaches the reader as news.
            title = f"{game.title}: {report.heading}" + (" (corrected)" if report.is_correction else "")
            updated = report.updated_at
            if report.number == game.turns_played and game.deadline_set_at:
                updated = max(updated, game.deadline_set_at)
            context = {"game": game, "report": report, "ahead": what_came_next(game, report)}
            html = render_to_string("games/zine/feed_report.html", context)
            self.add(
                title, report_url(report), f"revision-{report.revision}", report.published_at, updated, html
            )

    def add_news(self, game: PublicGame) -> None:
        """The opening of its waiting list, or its end."""
        page = reverse("games:detail", args=[game.id])
        html = render_to_string("games/zine/feed_news.html", {"game": game})
        if game.status == Game.Status.OPEN:
            self.add(
                f"{game.title}: waiting list open", page, "waiting", game.created_at, game.updated_at, html
            )
        elif game.finished_at:
            self.add(f"{game.title}: the result", page, "result", game.finished_at, game.updated_at, html)

    def response(self) -> HttpResponse:
        self.items.sort(key=lambda item: item["pubdate"], reverse=True)
        return HttpResponse(self.writeString("utf-8"), content_type=self.content_type)


@require_safe
@conditional_page
def of_site(request: HttpRequest) -> HttpResponse:
    feed = Feed("Nomicweb", "/", request.path, EPOCH)
    # `readable` lets the index skip the open turns, whose null dates would come first.
    turns = Turn.objects.published().readable().filter(game__is_practice=False).order_by("-published_at")
    for game, reports in reports_by_game(turns[:ENTRIES]):
        feed.add_reports(game, reports)
        feed.add_news(game)
    waiting = published.listed().newest(Game.Status.OPEN).filter(invitation="")[:ENTRIES]
    for game in published.games(waiting):
        feed.add_news(game)
    return feed.response()


@require_safe
@by_edition
def of_game(request: HttpRequest, game_id: int) -> HttpResponse:
    row = readable_game(request, game_id)
    game = published.game(row)
    feed = Feed(f"{game.title} · Nomicweb", row.get_absolute_url(), request.path, game.updated_at)
    feed.add_news(game)
    feed.add_reports(game, published.reports(row, row.turns.published().order_by("-number")[:ENTRIES]))
    return feed.response()


def _xml(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)
