"""Setting the calendar, and moving an issue."""

from datetime import UTC, datetime
from itertools import count, islice

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.core.errors import Refused
from games.engine.english import listed
from games.issue_calendar import WEEKS_AFTER_THE_LIST
from games.issue_dates import actions
from games.issue_dates.forms import CalendarForm, MoveIssueForm
from games.models import Game, SiteSettings
from games.models.game import GameQuerySet
from games.schedule import spell_out
from games.zine import queries
from nomicweb.players.views import account_of

DATES_SHOWN = 6
MOST_NAMED = 10


def calendar(request: HttpRequest) -> HttpResponse:
    site, issue = SiteSettings.load(), queries.issues()[-1]
    old = site.calendar
    form = CalendarForm(old, site.issues_wait, request.POST if request.method == "POST" else None)
    if form.is_valid():
        new = form.calendar()
        try:
            moved = actions.set_calendar(
                account_of(request), new, issues_wait=form.cleaned_data["issues_wait"]
            )
            return _done(request, f"Issues now fall {new.describe()}.", moved)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    numbers = count(issue.number + issue.is_late)
    dates = [
        {
            "number": next(numbers) if due >= issue.due_at else None,
            "when": spell_out(due, old.tzinfo),
            "timestamp": int(due.timestamp()),
            "is_moved": due in old.added,
            "is_guessed": old.rule == "dates" and due > max(old.dates) and due not in old.added,
            "games": _games_due(due).count(),
        }
        for due in islice(old.after(timezone.now()), DATES_SHOWN)
    ]
    context = {"form": form, "dates": dates, "rule": old.describe(), "weeks_after": WEEKS_AFTER_THE_LIST}
    return render(request, "admin/zine/calendar.html", context)


def move(request: HttpRequest, timestamp: int) -> HttpResponse:
    if timestamp >= 2**32:
        raise Http404("There is no such date.")
    due, dates = datetime.fromtimestamp(timestamp, UTC), SiteSettings.load_calendar()
    if due <= timezone.now() or not dates.has(due):
        messages.warning(request, "That issue’s date has passed, or has been moved already.")
        return redirect("editor:calendar")
    is_left_out = "leave_out" in request.POST
    form = MoveIssueForm(
        due, dates.tzinfo, request.POST if request.method == "POST" and not is_left_out else None
    )
    try:
        if is_left_out or form.is_valid():
            moved = actions.move_issue(account_of(request), due, None if is_left_out else form.moment())
            return _done(request, "That date is left out." if is_left_out else "The issue is moved.", moved)
    except Refused as refusal:
        messages.error(request, str(refusal))
    context = {
        "form": form,
        "when": spell_out(due, dates.tzinfo),
        "following": spell_out(dates.next_after(due), dates.tzinfo),
        "games": _titles(list(_games_due(due).values_list("title", flat=True))),
    }
    return render(request, "admin/zine/move.html", context)


def _games_due(due: datetime) -> GameQuerySet:
    return Game.objects.listed().filter(follows_calendar=True, turn__deadline=due).order_by("pk")


def _done(request: HttpRequest, said: str, moved: actions.Moved) -> HttpResponse:
    if moved.games:
        said += f" The deadline has moved in {_titles(moved.games)}, and each player has been told once."
    messages.success(request, said)
    if moved.kept:
        why = "You play there, so only another GM can bring it forward."
        messages.warning(request, f"The deadline stays as it was in {_titles(moved.kept)}. {why}")
    return redirect("editor:calendar")


def _titles(titles: list[str]) -> str:
    return listed(titles) if len(titles) <= MOST_NAMED else f"{len(titles)} games"
