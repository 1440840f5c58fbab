"""A player's deadlines as an iCalendar feed (RFC 5545). It never holds an order."""

from datetime import UTC, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from icalendar import Alarm, Calendar, Event

from games.models import Seat
from games.orders.queries import seats_to_play
from nomicweb.players.models import User

WARNING = timedelta(hours=3)


@require_safe
@never_cache
def feed(request: HttpRequest, key: str) -> HttpResponse:
    """Calendar programs cannot sign in, so the secret is in the address."""
    user = get_object_or_404(User, calendar_key=key, is_active=True)
    calendar = Calendar()
    calendar.add("prodid", "-//Nomicweb//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("name", "Nomicweb deadlines")
    calendar.add("x-wr-calname", "Nomicweb deadlines")
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", "PT1H")
    for seat in seats_to_play(user).filter(game__turn__deadline__isnull=False):
        calendar.add_component(_event(seat))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(seat: Seat) -> Event:
    game, turn = seat.game, seat.game.turn
    assert turn is not None and turn.deadline is not None
    awaited = seat.duty == Seat.Duty.AWAITED
    link = settings.SITE_URL + reverse("games:orders", args=[game.pk])
    summary = f"{game.title}: turn {turn.number} deadline" + ("" if awaited else " (order in)")
    event = Event()
    # The same id with a higher sequence moves the entry, where a new id would double it.
    event.add("uid", f"seat-{seat.pk}-turn-{turn.number}@{urlsplit(link).hostname}")
    event.add("sequence", game.edition)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", turn.deadline.astimezone(UTC))
    event.add("summary", summary)
    event.add("description", f"Playing as {seat.name}. {seat.get_duty_display()}.\n{link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    if awaited:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -WARNING)
        event.add_component(alarm)
    return event
