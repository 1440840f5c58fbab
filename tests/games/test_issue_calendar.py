from datetime import UTC, date, datetime, time
from itertools import islice

import msgspec
import pytest

from games.issue_calendar import Calendar
from tests.support.zine import LAST_FRIDAY


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def dates(calendar, start, count=3):
    return [f"{each:%d %b %H:%M}" for each in islice(calendar.after(at(start)), count)]


def test_left_alone_an_issue_closes_as_sunday_ends():
    assert dates(Calendar(), "2027-01-04", 2) == ["11 Jan 00:00", "18 Jan 00:00"]
    assert Calendar().day_of(at("2027-01-11")) == date(2027, 1, 10)


def test_the_last_friday_keeps_its_clock_time_in_summer():
    assert dates(LAST_FRIDAY, "2027-02-01") == ["26 Feb 18:00", "26 Mar 18:00", "30 Apr 17:00"]


def test_every_few_weeks_is_counted_from_the_first_day():
    calendar = Calendar(weeks=3, first=date(2027, 1, 15), clock=time(9))
    assert dates(calendar, "2026-12-01") == ["15 Jan 09:00", "05 Feb 09:00", "26 Feb 09:00"]


def test_a_list_that_has_run_out_goes_on_every_four_weeks():
    calendar = Calendar(rule="dates", dates=(at("2027-01-08 12:00"), at("2027-01-20 09:00")))
    assert dates(calendar, "2027-01-01") == ["08 Jan 12:00", "20 Jan 09:00", "17 Feb 09:00"]


@pytest.mark.parametrize("day", ["2027-03-28", "2027-10-31"])
def test_an_issue_in_a_change_of_the_clocks_can_be_found_and_moved(day):
    calendar = Calendar(first=date(2027, 1, 3), clock=time(1, 30), zone="Europe/London")
    due = calendar.next_after(at(day))
    assert due.date().isoformat() == day
    assert calendar.has(due)
    assert not calendar.moved(due, None).has(due)


def test_a_move_survives_storage_and_can_be_undone():
    due, later = at("2027-01-29 18:00"), at("2027-02-05 12:00")
    moved = msgspec.convert(msgspec.to_builtins(LAST_FRIDAY.moved(due, later)), Calendar)
    assert dates(moved, "2027-01-04", 2) == ["05 Feb 12:00", "26 Feb 18:00"]
    assert dates(moved.moved(later, due), "2027-01-04") == dates(LAST_FRIDAY, "2027-01-04")


def test_a_turn_gets_three_days_or_half_the_time_between_issues():
    assert LAST_FRIDAY.deadline(at("2027-01-26 18:00")) == at("2027-01-29 18:00")
    assert LAST_FRIDAY.deadline(at("2027-01-26 18:01")) == at("2027-02-26 18:00")
    daily = Calendar(rule="dates", dates=tuple(at(f"2027-01-0{day} 18:00") for day in (4, 5, 6)))
    assert daily.deadline(at("2027-01-04 18:00:02")) == at("2027-01-05 18:00")
