"""A player's deadlines as an iCalendar file (RFC 5545). It never holds an order."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from icalendar import Alarm, Calendar, Event, Timezone, TimezoneStandard

from games.models import Seat
from games.orders.queries import illegal_orders, seats_to_play
from nomicweb import identity
from nomicweb.players.models import User

WARNING = timedelta(hours=3)


def deadlines(user: User) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Nomicweb//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("name", f"{identity.current().name} deadlines")
    calendar.add("x-wr-calname", f"{identity.current().name} deadlines")
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", "PT1H")
    calendar.add_component(_utc())
    seats = list(seats_to_play(user).filter(game__turn__deadline__isnull=False))
    faults = illegal_orders(seats)
    for seat in seats:
        calendar.add_component(_event(seat, is_illegal=seat.pk in faults))
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    """RFC 5545 requires at least one component, even of a calendar with no deadline in it."""
    zone, standard = Timezone(), TimezoneStandard()
    zone.add("tzid", "Etc/UTC")
    standard.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (the RFC wants a local time)
    standard.add("tzoffsetfrom", timedelta())
    standard.add("tzoffsetto", timedelta())
    zone.add_component(standard)
    return zone


def _event(seat: Seat, *, is_illegal: bool) -> Event:
    game, turn = seat.game, seat.game.turn
    assert turn is not None and turn.deadline is not None
    awaited = seat.duty == Seat.Duty.AWAITED or is_illegal
    link = settings.SITE_URL + reverse("games:orders", args=[game.pk])
    remark = " (your order is illegal)" if is_illegal else "" if awaited else " (order in)"
    summary = f"{game.title}: turn {turn.number} deadline{remark}"
    standing = "Your order on file is illegal" if is_illegal else seat.get_duty_display()
    event = Event()
    # The same id with a higher sequence moves the entry, where a new id would double it.
    event.add("uid", f"seat-{seat.pk}-turn-{turn.number}@{urlsplit(link).hostname}")
    event.add("sequence", game.edition)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", turn.deadline.astimezone(UTC))
    event.add("summary", summary)
    event.add("description", f"Playing as {seat.name}. {standing}.\n{link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    if awaited:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -WARNING)
        event.add_component(alarm)
    return event
