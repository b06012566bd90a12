"""The fields of a Fantasy Calendar export that decide which day is which."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from calendars.importers.shared import Foreign, Plain
from calendars.leap import MAX_YEAR
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Days


def _folded(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


class Timespan(Foreign):
    name: Plain = ""
    type: Annotated[Literal["month", "intercalary"], BeforeValidator(_folded)] = "month"
    length: Days
    interval: Plain = "1"
    offset: int = 0
    week: list[Plain] = Field(default=[], max_length=MAX_WEEKDAYS)


class LeapDay(Foreign):
    name: Plain = "Leap day"
    timespan: int
    interval: Plain = "1"
    offset: int = 0
    intercalary: bool = False
    # An intercalary day comes after this day of its month.
    day: Days = 0
    not_numbered: bool = False
    adds_week_day: bool = False
    removes_day: bool = False
    removes_week_day: bool = False


class YearData(Foreign):
    timespans: list[Timespan] = Field(max_length=MAX_PERIODS)
    leap_days: list[LeapDay] = Field(default=[], max_length=MAX_PERIODS)
    global_week: list[Plain] = Field(default=[], max_length=MAX_WEEKDAYS)
    first_day: int = 1
    overflow: bool = True


class Moment(Foreign):
    year: int | None = None
    timespan: int = 0
    day: int = 1
    epoch: int | None = Field(default=None, ge=-(MAX_YEAR**2), le=MAX_YEAR**2)


class EraSettings(Foreign):
    starting_era: bool = False
    ends_year: bool = False
    restart: bool = False


class Era(Foreign):
    name: Plain = "Era"
    settings: EraSettings = Field(default_factory=EraSettings)
    date: Moment = Field(default_factory=Moment)


class Settings(Foreign):
    year_zero_exists: bool = False


class StaticData(Foreign):
    year_data: YearData
    eras: list[Era] = Field(default=[], max_length=1_000)
    settings: Settings = Field(default_factory=Settings)


class Source(Foreign):
    name: Plain = ""
    static_data: StaticData
    dynamic_data: Moment = Field(default_factory=Moment)
