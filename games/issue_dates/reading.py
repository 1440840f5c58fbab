"""A list of dates, read as people type or paste it."""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta
from itertools import dropwhile
from zoneinfo import ZoneInfo

from dateutil import parser
from django.core.exceptions import ValidationError

from games.core.validation import UNPRINTABLE

MOST_DATES = 300
LINE_LIMIT = 60
FURTHEST = timedelta(days=5 * 366)
IN_FIGURES = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.]\d{4}\b")
EXAMPLE = "such as 29 January 2027, with a time if it has its own"


def read_dates(typed: str, clock: time, zone: ZoneInfo, today: date) -> tuple[datetime, ...]:
    """One to a line, in any order. A title row is passed over. Every faulty line is named."""
    lines = UNPRINTABLE.sub("", typed).splitlines()
    cells = [
        (n, " ".join(cell.split()).strip('", '))
        for n, line in enumerate(lines, 1)
        for cell in line.split(";")
    ]
    cells = [(number, cell) for number, cell in cells if cell]
    cells = list(dropwhile(lambda each: not re.search(r"\d", each[1]), cells))
    if not 0 < len(cells) <= MOST_DATES:
        raise ValidationError(f"Give between 1 and {MOST_DATES} dates, one to a line.")
    found: dict[date, datetime] = {}
    faults, day_first = [], _is_day_first(typed)
    for number, cell in cells:
        try:
            local = _read(cell, clock, day_first).replace(tzinfo=zone)
            if abs(local.date() - today) > FURTHEST:
                raise ValueError("is more than five years away. Check the year.")
            if found.setdefault(local.date(), local) != local:
                raise ValueError("is a second issue on one day.")
        except ValueError as error:
            faults.append(f"Line {number}: “{cell[:LINE_LIMIT]}” {error}")
    if faults:
        raise ValidationError(faults)
    return tuple(sorted(local.astimezone(UTC) for local in found.values()))


def write_date(moment: datetime, clock: time, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%B %Y}" + ("" if local.time() == clock else f" {local:%H:%M}")


def _is_day_first(typed: str) -> bool | None:
    """A list with 29/01/2027 in it settles what 05/02/2027 means."""
    pairs = [(int(first), int(second)) for first, second in IN_FIGURES.findall(typed)]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def _read(cell: str, clock: time, day_first: bool | None) -> datetime:
    # Whatever the cell leaves out differs between two readings with different defaults.
    one, other = (_parse(cell, default, day_first=day_first is not False) for default in (1, 3))
    if one.date() != other.date():
        raise ValueError(f"needs a day, a month and a year, {EXAMPLE}.")
    if day_first is None and (american := _parse(cell, 1, day_first=False)) != one:
        raise ValueError(
            f"could be {one.day} {one:%B} or {american.day} {american:%B}. Write the month’s name."
        )
    for weekday, name in enumerate(calendar.day_abbr):
        if re.search(rf"\b{name}", cell, re.IGNORECASE) and weekday != one.weekday():
            raise ValueError(f"is a {one:%A}.")
    return one.replace(second=0, microsecond=0) if one == other else datetime.combine(one.date(), clock)


def _parse(cell: str, default: int, *, day_first: bool) -> datetime:
    if len(cell) > LINE_LIMIT:
        raise ValueError("is too long for a date. Give one to a line.")
    try:
        return parser.parse(
            re.sub(r"(?i)(?<= )(\d\d?)\.(\d\d)(?=( ?[ap]m)?$)", r"\1:\2", cell),
            default=datetime(2000 + default, default, default, default),  # noqa: DTZ001 (a local time)
            dayfirst=day_first and not re.search(r"\d{4}[-/.]\d", cell),
            tzinfos=_no_zone,
        )
    except (ValueError, OverflowError):
        raise ValueError(f"is not one date, {EXAMPLE}.") from None


def _no_zone(name: str | None, offset: int | None) -> None:
    if name or offset is not None:
        raise ValueError
