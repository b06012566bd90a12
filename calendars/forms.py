"""Choosing a calendar: first where it comes from, and then, once it has been shown, which date today is."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from calendars.anchored import AnchoredCalendar
from calendars.calendar import Calendar, Date
from calendars.errors import BadDate, Unreadable
from calendars.importers.files import read_file
from calendars.importers.shared import Reading
from calendars.importers.typed_months import read_months
from calendars.typed_dates import read_date
from campaigns.base_forms import NameField
from rules.values import MAX_UPLOAD_BYTES, small_json

EXAMPLE = "Weekdays: Ashday, Birchday, Cedarday\nFrostfall 30\nYule 1 festival\nThaw 28/29"


class MonthsForm(forms.Form):
    months = forms.CharField(
        label="One month a line, with its days",
        help_text="“28/29” has a leap day. “28+2” ends in two days with no weekday. "
        "You can paste cells from a spreadsheet.",
        widget=forms.Textarea({"rows": 6, "placeholder": EXAMPLE}),
    )

    def clean_months(self) -> list[Reading]:
        try:
            return [read_months(self.cleaned_data["months"])]
        except Unreadable as fault:
            raise ValidationError(str(fault)) from None


class FileForm(forms.Form):
    file = forms.FileField(
        label="A calendar file",
        help_text="A JSON export from Simple Calendar or Fantasy Calendar, or a list of months. Up to 5 MB.",
    )

    def clean_file(self) -> list[Reading]:
        file = self.cleaned_data["file"]
        try:
            return read_file(file.read(MAX_UPLOAD_BYTES + 1), file.name)
        except Unreadable as fault:
            raise ValidationError(str(fault)) from None


class TodayForm(forms.Form):
    """Carries the calendar itself, so that nothing is stored until the GM has seen it."""

    name = NameField(widget=forms.HiddenInput)
    calendar = forms.CharField(widget=forms.HiddenInput)
    typed = forms.CharField(required=False, max_length=MAX_UPLOAD_BYTES, widget=forms.HiddenInput)
    today = forms.CharField(label="Today’s date", help_text="With its year.")

    def __init__(self, day: int, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.day = day

    @classmethod
    def offering(cls, day: int, reading: Reading, typed: str, number: int) -> "TodayForm":
        calendar = reading.calendar
        initial = {
            "name": reading.name,
            "calendar": calendar.model_dump_json(exclude_defaults=True),
            "typed": typed,
            "today": calendar.short(today_in(reading), with_year=True),
        }
        return cls(day, initial=initial, auto_id=f"%s-{number}")

    def clean_calendar(self) -> Calendar:
        try:
            return Calendar.model_validate_json(small_json(self.cleaned_data["calendar"]))
        except ValueError:
            raise ValidationError("The calendar did not arrive whole. Choose it again.") from None

    def clean_today(self) -> AnchoredCalendar | None:
        calendar = self.cleaned_data.get("calendar")
        try:
            return calendar and AnchoredCalendar.fixed(
                calendar, read_date(self.cleaned_data["today"], calendar), self.day
            )
        except BadDate as fault:
            raise ValidationError(str(fault)) from None


def today_in(reading: Reading) -> Date:
    """The date to offer, if need be the first of a year that the calendar names."""
    return reading.today or reading.calendar.new_year(reading.calendar.anchor_year)
