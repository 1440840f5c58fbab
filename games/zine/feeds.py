"""Atom feeds of the whole site, of its issues and of each game."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import accumulate
from xml.sax.saxutils import escape

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.http import require_safe

from games.core import published
from games.core.page_cache import by_edition, cached_page, editions
from games.core.published import PublicGame, Report
from games.core.shortcuts import readable_game
from games.models import Article, Game, Turn
from games.reports.queries import report_url, what_came_next
from games.zine.queries import PART_BYTES, issues
from games.zine.text import with_whole_links
from nomicweb import identity

ENTRIES = 30
ISSUES = 10
PRESS_TO_AN_ENTRY = 100_000
EPOCH = datetime.fromtimestamp(0, UTC)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Feed(Atom1Feed):
    def __init__(self, title: str, page: str, path: str, changed: datetime) -> None:
        site, zine = settings.SITE_URL, identity.current()
        title = f"{title} · {zine.name}" if title else zine.name
        super().__init__(
            _xml(title),
            site + page,
            None,
            "en-GB",
            author_name=zine.name,
            subtitle=zine.tagline or None,
            feed_url=site + path,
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

    def add_reports(self, turns: Iterable[Turn]) -> None:
        """As many of the first as fit, and the result of any game that they end."""
        turns, room = list(turns), PART_BYTES
        rows = {
            row.pk: row
            for row in Game.objects.select_related("turn").filter(pk__in={t.game_id for t in turns})
        }
        games = {game.id: game for game in published.games(rows.values())}
        press = published.press_of(turns)
        for report in (published.reports(rows[turn.game_id], [turn], press)[0] for turn in turns):
            game = games[report.game_id]
            html = _describe(game, report)
            if (room := room - len(escape(html).encode())) < 0 and self.items:
                return
            # Each revision is an entry of its own, so that a correction reaches the reader as news.
            title = f"{game.title}: {report.heading}" + (" (corrected)" if report.is_correction else "")
            updated = report.updated_at
            if report.number == game.turns_played:
                updated = max(updated, game.deadline_set_at or updated)
            self.add(
                title, report_url(report), f"revision-{report.revision}", report.published_at, updated, html
            )
            if report.number == game.turns_played:
                self.add_news(game)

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
def of_site(request: HttpRequest) -> HttpResponse:
    # `readable` lets the index skip the open turns, whose null dates would come first.
    turns = (
        Turn.objects.news()
        .readable()
        .filter(game__is_practice=False, game__is_unlisted=False)
        .order_by("-published_at")[:ENTRIES]
    )
    waiting = published.listed().newest(Game.Status.OPEN).filter(invitation="")[:ENTRIES]

    def make() -> HttpResponse:
        feed = Feed("", "/", request.path, EPOCH)
        feed.add_reports(turns)
        for game in published.games(waiting):
            feed.add_news(game)
        return feed.response()

    played = Game.objects.filter(pk__in=list(turns.values_list("game", flat=True))).order_by("pk")
    return cached_page(request, editions(played) + editions(waiting), make)


@require_safe
def of_issues(request: HttpRequest) -> HttpResponse:
    """An entry for each published issue, with its editorial."""
    latest = issues()[:-1][-ISSUES:]

    def make() -> HttpResponse:
        feed = Feed("Issues", reverse("games:zine"), request.path, EPOCH)
        rows = Article.objects.filter(issue__in=[each.id for each in latest], kind=Article.Kind.EDITORIAL)
        editorials = dict(rows.values_list("issue", "html"))
        for issue in latest:
            at = issue.published_at or issue.due_at
            html = with_whole_links(editorials.get(issue.id or 0, "<p>Reports, press and gamestarts.</p>"))
            feed.add(f"Issue {issue.number}", issue.url, "issue", at, max(at, issue.updated_at), html)
        return feed.response()

    return cached_page(request, latest, make)


@require_safe
@by_edition
def of_game(request: HttpRequest, game_id: int) -> HttpResponse:
    row = readable_game(request, game_id)
    feed = Feed(row.title, row.get_absolute_url(), request.path, row.updated_at)
    if row.status == Game.Status.OPEN:
        feed.add_news(published.game(row))
    feed.add_reports(row.turns.published().order_by("-number")[:ENTRIES])
    return feed.response()


def _describe(game: PublicGame, report: Report) -> str:
    sizes = accumulate(len(letter.html.encode()) for letter in report.press)
    letters = [letter for letter, size in zip(report.press, sizes, strict=True) if size <= PRESS_TO_AN_ENTRY]
    context = {
        "game": game,
        "report": report,
        "letters": letters,
        "more": len(report.press) - len(letters),
        "ahead": what_came_next(game, report),
    }
    return render_to_string("games/zine/feed_report.html", context)


def _xml(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)
