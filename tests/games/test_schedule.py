from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.schedule import Schedule, in_words, spell_out

LONDON = ZoneInfo("Europe/London")
NEW_YORK = ZoneInfo("America/New_York")
WEEK = timedelta(days=7)


def at(text, zone=LONDON):
    return datetime.fromisoformat(text).replace(tzinfo=zone).astimezone(UTC)


@pytest.mark.parametrize("weekly", [None, (4, time(18))], ids=["turn length", "weekly"])
@pytest.mark.parametrize(
    ("zone", "start", "end", "hours"),
    [
        (LONDON, "2027-03-26 18:00", "2027-04-02 18:00", 167),
        (LONDON, "2027-10-29 18:00", "2027-11-05 18:00", 169),
        (NEW_YORK, "2027-03-12 18:00", "2027-03-19 18:00", 167),
        (NEW_YORK, "2027-11-05 18:00", "2027-11-12 18:00", 169),
    ],
)
def test_a_deadline_holds_its_clock_time_across_daylight_saving(weekly, zone, start, end, hours):
    deadline = Schedule(zone, WEEK, weekly).deadline(at(start, zone))
    assert deadline == at(end, zone)
    assert deadline - at(start, zone) == timedelta(hours=hours)


def test_a_weekly_time_that_the_clocks_skip_falls_an_hour_later_for_that_week_only():
    schedule = Schedule(LONDON, WEEK, (6, time(1, 30)))
    skipped = schedule.deadline(at("2027-03-21 01:30"))
    assert spell_out(skipped, LONDON) == "Sunday 28 March 2027, 02:30 BST"
    assert spell_out(schedule.deadline(skipped), LONDON) == "Sunday 4 April 2027, 01:30 BST"


def test_a_weekly_time_that_comes_twice_is_the_first():
    deadline = Schedule(LONDON, WEEK, (6, time(1, 30))).deadline(at("2027-10-24 01:30"))
    assert spell_out(deadline, LONDON) == "Sunday 31 October 2027, 01:30 BST"


def test_a_turn_of_a_few_hours_is_not_cut_short_when_the_clocks_go_forward():
    start = at("2027-03-28 00:00")
    assert Schedule(LONDON, timedelta(hours=3)).deadline(start) - start == timedelta(hours=3)


def test_a_turn_that_opens_just_before_the_weekly_deadline_runs_to_the_next():
    schedule = Schedule(LONDON, WEEK, (4, time(18)))
    assert schedule.deadline(at("2027-01-05 09:00")) == at("2027-01-08 18:00")
    assert schedule.deadline(at("2027-01-07 09:00")) == at("2027-01-15 18:00")


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2027-01-07 10:00", 48, "2027-01-11 10:00"),
        ("2027-01-08 10:00", 48, "2027-01-12 10:00"),
        ("2027-01-09 10:00", 48, "2027-01-13 00:00"),
        ("2027-01-09 01:00", 24, "2027-01-12 00:00"),
        ("2027-01-10 13:00", 12, "2027-01-11 12:00"),
        ("2027-01-08 20:00", 12, "2027-01-11 08:00"),
        ("2027-01-04 10:00", 48, "2027-01-06 10:00"),
    ],
)
def test_weekends_can_be_left_out(start, hours, end):
    assert Schedule(LONDON, timedelta(hours=hours), skip_weekends=True).deadline(at(start)) == at(end)


def test_a_deadline_clears_absences_that_follow_one_another():
    absences = [(at("2027-01-10"), at("2027-01-13")), (at("2027-01-04"), at("2027-01-10"))]
    assert Schedule(LONDON, WEEK).clear_of(at("2027-01-08 18:00"), absences) == at("2027-01-13 18:00")
    assert Schedule(LONDON, WEEK, (4, time(18))).clear_of(at("2027-01-08 18:00"), absences) == at(
        "2027-01-15 18:00"
    )


def test_deadlines_fall_on_a_whole_minute_so_that_the_time_shown_is_the_time_enforced():
    assert Schedule(LONDON, WEEK).deadline(at("2027-01-01 09:00:00.25")) == at("2027-01-08 09:01")


def test_lengths_are_put_in_words():
    lengths = (timedelta(days=1), timedelta(hours=36), timedelta(seconds=90))
    assert [in_words(length) for length in lengths] == ["1 day", "36 hours", "90 seconds"]


@pytest.mark.parametrize("hours", [1, 30, 119, 121, 500])
@pytest.mark.parametrize("start", ["2027-01-08 17:00", "2027-01-09 09:00", "2027-03-26 23:30"])
def test_the_time_left_at_a_pause_gives_the_same_deadline_again(start, hours):
    schedule, left = Schedule(LONDON, WEEK, skip_weekends=True), timedelta(hours=hours)
    deadline = schedule.after(at(start), left)
    assert deadline.astimezone(LONDON).weekday() < 5
    assert schedule.time_between(at(start), deadline) == left


@pytest.mark.parametrize("clock", ["01:30", "02:30", "18:00"])
def test_a_daily_deadline_has_its_own_time_again_after_the_clocks_go_forward(clock):
    schedule, opened = Schedule(LONDON, timedelta(days=1)), at(f"2027-03-27 {clock}")
    deadline = schedule.deadline(opened)
    assert schedule.deadline(schedule.as_meant(deadline, opened)) == at(f"2027-03-29 {clock}")


def test_an_absence_across_the_change_of_clocks_keeps_the_deadlines_time():
    away = [(at("2027-03-27"), at("2027-03-30"))]
    assert Schedule(LONDON, WEEK).clear_of(at("2027-03-27 01:30"), away) == at("2027-03-30 01:30")
