from datetime import date, time
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError

from games.issue_dates.reading import read_dates


def read(text):
    found = read_dates(text, time(18, 30), ZoneInfo("Europe/London"), date(2027, 1, 4))
    return [f"{each:%Y-%m-%d %H:%M}" for each in found]


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-02-05", "5 February 2027", "Fri 5th Feb 2027", "FEBRUARY 5, 2027", "05-Feb-27", "2027/02/05"),
        *("\ufeffDeadline\r\n\r\n 5 feb 2027 \r\n", '"Friday, 5 February 2027",,', "2027-02-05;5 Feb 2027"),
    ],
)
def test_a_date_is_read_however_it_is_written(typed):
    assert read(typed) == ["2027-02-05 18:30"]


@pytest.mark.parametrize("typed", ["05/02/2027\n29/01/2027", "1/29/2027\n2/5/2027"])
def test_one_plain_date_settles_the_order_of_day_and_month(typed):
    assert read(typed) == ["2027-01-29 18:30", "2027-02-05 18:30"]


def test_dates_come_in_order_and_may_have_their_own_times():
    typed = "30/04/2027 6pm\n1/29/2027\n26.02.2027 9.15\n26 March 2027 at 00:00"
    assert read(typed) == ["2027-01-29 18:30", "2027-02-26 09:15", "2027-03-26 00:00", "2027-04-30 17:00"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("05/02/2027", "could be 5 February or 2 May"),
        ("5 February", "needs a day, a month and a year"),
        ("February 2027", "needs a day, a month and a year"),
        ("Saturday 5 February 2027", "is a Friday"),
        ("30 February 2027", "is not one date"),
        ("5 Feb 2027, 5 Mar 2027", "is not one date"),
        ("5 Feb 2027 18:00 EST", "is not one date"),
        ("5 Feb 2072", "more than five years"),
        ("29 Jan 2027 9:00", "a second issue on one day"),
        ("9" * 61, "too long"),
    ],
)
def test_a_doubtful_date_is_named_by_its_line(typed, why):
    with pytest.raises(ValidationError, match=f"Line 2: .*{why}"):
        read(f"29 Jan 2027\n{typed}")
