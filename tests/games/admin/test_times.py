from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError

from games.core.gm.times import read_clock, read_length, weekly_oddities


@pytest.mark.parametrize(
    "typed",
    ["36 hours", "36h", " 36  HRS. ", "36-hour", "1.5 days", "1,5 days", "1d12h", "a day and twelve hours"],
)
def test_a_length_reads_the_same_however_it_is_typed(typed):
    assert read_length(typed) == timedelta(hours=36)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("48", "48 hours"),
        ("1 month", "Months differ"),
        ("-2 days", "not a length"),
        ("1,000 minutes", "not a length"),
        ("2 days 3", "not a length"),
        ("9999999999 weeks", "not a length"),
        ("soon", "not a length"),
    ],
)
def test_a_doubtful_length_is_not_guessed(typed, why):
    with pytest.raises(ValidationError, match=why):
        read_length(typed)


@pytest.mark.parametrize("typed", ["18:30", "18.30", "1830", "6:30pm", "6.30 P.M.", "18h30", "18:30:00"])
def test_a_clock_time_reads_the_same_however_it_is_typed(typed):
    assert read_clock(typed) == time(18, 30)


def test_twelve_o_clock():
    assert [read_clock(typed) for typed in ("12am", "12 pm", "noon")] == [time(0), time(12), time(12)]


@pytest.mark.parametrize("typed", ["6", "midnight", "25:00", "13 pm", "18:60"])
def test_a_doubtful_clock_time_is_not_guessed(typed):
    with pytest.raises(ValidationError):
        read_clock(typed)


def test_a_weekly_deadline_in_a_change_of_the_clocks_is_explained():
    london, today = ZoneInfo("Europe/London"), date(2027, 1, 1)
    assert weekly_oddities(6, time(1, 30), london, today) == [
        "On 28 March 2027 the clocks skip 01:30, so that day’s deadline is 02:30 BST.",
        "On 31 October 2027 the clocks show 01:30 twice, so that day’s deadline is 01:30 BST.",
    ]
    assert weekly_oddities(6, time(18), london, today) == []
