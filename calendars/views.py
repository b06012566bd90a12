from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from calendars.anchored import AnchoredCalendar
from calendars.calendar import Date
from calendars.dates import calendar_of, dates_of, reckoning_from
from calendars.forms import FileForm, MonthsForm, TodayForm
from calendars.gregorian import gregorian
from calendars.importers.shared import Reading
from calendars.models import CampaignCalendar
from calendars.preview import Preview
from campaigns import access, notifications
from campaigns.models import Campaign
from campaigns.secrets import digest
from rules.stored import Stored


def calendar(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    match request.POST.get("step"):
        case "gregorian":
            today = timezone.localdate()
            reading = Reading(gregorian(), "Gregorian", Date(today.year, today.month - 1, today.day))
            return _page(request, campaign, offers=_offers(campaign, [reading]))
        case "months":
            months = MonthsForm(request.POST)
            readings = months.cleaned_data["months"] if months.is_valid() else []
            offers = _offers(campaign, readings, request.POST.get("months", ""))
            return _page(request, campaign, offers=offers, months_form=months)
        case "file":
            upload = FileForm(request.POST, request.FILES)
            readings = upload.cleaned_data["file"] if upload.is_valid() else []
            return _page(request, campaign, offers=_offers(campaign, readings), file_form=upload)
        case "use":
            return _use(request, campaign)
        case "numbers":
            # The confirmation names the calendar that it showed, which another tab may have replaced.
            stored = calendar_of(campaign)
            if stored and request.POST.get("deleting") != (shown := digest(stored.reckoning)):
                return _page(request, campaign, deleting=shown)
            return _store(request, campaign, None)
    return _page(request, campaign)


def _offers(campaign: Campaign, readings: list[Reading], typed: str = "") -> list[Preview]:
    return [
        Preview(each, TodayForm.offering(campaign.day, each, typed, n)) for n, each in enumerate(readings)
    ]


def _use(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = TodayForm(campaign.day, request.POST)
    valid, sent = form.is_valid(), form.cleaned_data
    if valid:
        reckoning = Stored(AnchoredCalendar).write(sent["today"])
        return _store(
            request, campaign, {"name": sent["name"], "reckoning": reckoning, "typed": sent["typed"]}
        )
    if "calendar" not in sent:
        messages.error(request, str(form.errors["calendar"][0]))
        return _page(request, campaign, months_form=MonthsForm(initial={"months": sent.get("typed")}))
    offer = Preview(Reading(sent["calendar"], sent.get("name", "")), form)
    return _page(
        request, campaign, offers=[offer], months_form=MonthsForm(initial={"months": sent.get("typed")})
    )


def _store(request: HttpRequest, campaign: Campaign, fields: dict[str, str] | None) -> HttpResponse:
    with transaction.atomic():
        if fields:
            CampaignCalendar.objects.update_or_create(fields, campaign=campaign)
        else:
            CampaignCalendar.objects.filter(campaign=campaign).delete()
        notifications.announce(campaign.id)
    messages.success(request, "Saved. The days have new names, and nothing has moved.")
    return redirect("calendar", campaign.id)


def _page(request: HttpRequest, campaign: Campaign, **context: object) -> HttpResponse:
    stored, in_use = calendar_of(campaign), None
    if stored:
        reckoning = reckoning_from(stored.reckoning)
        reading = Reading(reckoning.calendar, stored.name, reckoning.date_of(campaign.day))
        (in_use,) = _offers(campaign, [reading], stored.typed)
    usual = {
        "campaign": campaign,
        "today": dates_of(campaign).long(campaign.day),
        "in_use": in_use,
        "months_form": MonthsForm(initial={"months": stored and stored.typed}),
        "file_form": FileForm(),
    }
    return render(request, "calendars/calendar.html", usual | context)
