import pytest
from hypothesis import given
from hypothesis import strategies as st

from calendars.calendar import AnchoredCalendar, Date, gregorian
from calendars.dates import CalendarDates, Dates, dates_of
from calendars.importers.typed_months import read_months
from calendars.models import CampaignCalendar
from campaigns.models import Campaign
from rules.errors import Refused
from tests.calendars.test_calendar import calendars

# Day 1 is 1 January 2020, and today is Tuesday, 29 March 2022.
RECKONING = AnchoredCalendar(calendar=gregorian(), day_one=Date(2020, 0, 1))
TODAY = 819
DATES = CalendarDates(RECKONING, TODAY)


def test_the_year_is_left_out_only_for_the_rest_of_this_one():
    names = [DATES.short(TODAY + days) for days in (-1, 0, 7, 365)]
    assert names == ["28 March 2022", "29 March", "5 April", "29 March 2023"]
    assert DATES.long(TODAY) == "Tuesday, 29 March 2022"


@pytest.mark.parametrize(
    ("typed", "past", "day"),
    [
        ("30 March", False, TODAY + 1),
        ("30 March", True, TODAY - 364),
        ("29 mar", True, TODAY),
        ("28 March", False, TODAY + 364),
        ("29 February", True, 60),
        ("Tuesday 30 March", True, TODAY - 364),
        ("30 March 2022", True, TODAY + 1),
        (" Day  36 ", False, 36),
    ],
)
def test_typed_dates(typed, past, day):
    assert DATES.read(typed, past) == day


@pytest.mark.parametrize(
    ("dates", "typed", "day", "words"),
    [
        (Dates(), "0", 0, "1 day before day 1"),
        (Dates(), "3 Years before day 1", -1094, "3 years before day 1"),
        (Dates(), "1 year, 2 months and 1 week before", -431, "1 year, 2 months and 7 days before day 1"),
        (DATES, "31 December 2019", 0, "on 31 December 2019"),
        (DATES, "4 years before day 1", -1460, "on 1 January 2016"),
        (DATES, "2020 years before day 1", -737_789, "on 1 January -1"),
    ],
)
def test_only_a_field_about_the_past_takes_a_day_before_day_1(dates, typed, day, words):
    assert dates.read(typed, past=True) == dates.read(dates.short(day), past=True) == day
    assert dates.on(day) == words
    with pytest.raises(Refused, match="before the campaign began"):
        dates.read(typed)


@pytest.mark.parametrize("past", [False, True])
@pytest.mark.parametrize(
    ("dates", "typed", "message"),
    [
        (DATES, "31 April", "April has no day 31"),
        (DATES, "Monday 30 March", "not on Monday"),
        (DATES, "36", "not a date in this calendar"),
        (Dates(), "3 March", "Give the day’s number"),
        (Dates(), "9" * 5000, "Give the day’s number"),
        (Dates(), "3 years before day 2", "Give the day’s number"),
    ],
)
def test_what_is_no_day_is_refused(dates, typed, message, past):
    with pytest.raises(Refused, match=message):
        dates.read(typed, past)


@given(calendars(), st.integers(-30, 30), st.integers(1, 60), st.integers(1, 60) | st.integers(1, 10**11))
def test_every_name_reads_back_as_its_day(calendar, start, today, day):
    for dates in (
        Dates(),
        CalendarDates(AnchoredCalendar(calendar=calendar, day_one=calendar.date_of(start)), today),
    ):
        assert dates.read(dates.short(day)) == dates.read(dates.long(day)) == day


def test_days_that_share_a_name_are_told_apart():
    calendar = read_months("Frost 3\nFeast 1 festival\nThaw 3\nFeast 1 festival").calendar
    dates = CalendarDates(AnchoredCalendar(calendar=calendar, day_one=Date(5, 0, 1)), 1)
    assert dates.short(8) == "Feast 5 (day 8)"
    assert [dates.read(dates.short(day)) for day in range(1, 20)] == list(range(1, 20))


@pytest.mark.parametrize(("stored", "name"), [(False, "Day 1"), (True, "Wednesday, 1 January 2020")])
def test_a_campaign_is_asked_for_its_calendar_once(charts, django_assert_num_queries, stored, name):
    if stored:
        CampaignCalendar.objects.create(campaign=charts.campaign, reckoning=RECKONING.model_dump_json())
    campaign = Campaign.objects.get()
    with django_assert_num_queries(1):
        assert dates_of(campaign).long(1) == dates_of(campaign).long(1) == name


@pytest.mark.parametrize(
    ("dates", "typed", "day"),
    [
        (Dates(40), "3 years ago", -1055),
        (Dates(40), "A week and 2 days ago", 31),
        (CalendarDates(DATES.anchored, 400), "1 year ago", 34),
    ],
)
def test_ago_counts_from_today(dates, typed, day):
    assert dates.read(typed, past=True) == day
