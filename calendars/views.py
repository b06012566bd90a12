"""The page on which a GM chooses a campaign's calendar."""

from django.contrib import messages
from django.db import transaction
from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from calendars.calendar import AnchoredCalendar, Date, gregorian
from calendars.dates import calendar_of, dates_of, load_anchored_calendar
from calendars.forms import FileForm, MonthsForm, TodayForm
from calendars.models import CampaignCalendar
from calendars.preview import Preview
from campaigns import access, notifications
from campaigns.models import Campaign
from campaigns.secrets import digest
from rules.stored import Stored


def calendar(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows the page, or previews, stores or deletes a calendar, as the posted `step` says."""
    campaign = access.campaign(request, campaign_id)
    match request.POST.get("step"):
        case "gregorian":
            today = timezone.localdate()
            preview = Preview(gregorian(), "Gregorian", Date(today.year, today.month - 1, today.day))
            return _render(request, campaign, offers=_with_forms([preview]))
        case "months":
            months = MonthsForm(request.POST)
            previews = months.cleaned_data["months"] if months.is_valid() else []
            offers = _with_forms(previews, request.POST.get("months", ""))
            return _render(request, campaign, offers=offers, months_form=months)
        case "file":
            upload = FileForm(request.POST, request.FILES)
            previews = upload.cleaned_data["file"] if upload.is_valid() else []
            return _render(request, campaign, offers=_with_forms(previews), file_form=upload)
        case "use":
            return _store_previewed(request, campaign)
        case "numbers":
            # The confirmation names the calendar that it showed, which another tab may have replaced.
            stored = calendar_of(campaign)
            if stored and request.POST.get("deleting") != (shown := digest(stored.reckoning)):
                return _render(request, campaign, deleting=shown)
            return _save_or_delete(request, campaign)
    return _render(request, campaign)


def _with_forms(previews: list[Preview], typed: str = "") -> list[tuple[Preview, TodayForm]]:
    """Pairs each preview with the form that puts its calendar in use."""
    offers = []
    for index, preview in enumerate(previews):
        calendar = preview.calendar.model_dump_json(exclude_defaults=True)
        today = preview.calendar.short(preview.suggested_today(), with_year=True)
        initial = {"name": preview.name, "calendar": calendar, "typed": typed, "today": today}
        offers.append((preview, TodayForm(initial=initial, auto_id=f"%s-{index}")))
    return offers


def _store_previewed(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Stores the previewed calendar, or shows it again with what is wrong."""
    form = TodayForm(request.POST, day=campaign.day)
    valid, sent = form.is_valid(), form.cleaned_data
    if valid:
        anchored = Stored(AnchoredCalendar).write(sent["today"])
        return _save_or_delete(request, campaign, name=sent["name"], reckoning=anchored, typed=sent["typed"])
    months_form = MonthsForm(initial={"months": sent.get("typed")})
    if "calendar" not in sent:
        messages.error(request, str(form.errors["calendar"][0]))
        return _render(request, campaign, months_form=months_form)
    offers = [(Preview(sent["calendar"], sent.get("name", "")), form)]
    return _render(request, campaign, offers=offers, months_form=months_form)


def _save_or_delete(request: HttpRequest, campaign: Campaign, **fields: str) -> HttpResponse:
    """Saves the campaign's calendar, or deletes it if no fields are given."""
    with transaction.atomic():
        if fields:
            CampaignCalendar.objects.update_or_create(fields, campaign=campaign)
        else:
            CampaignCalendar.objects.filter(campaign=campaign).delete()
        notifications.announce(campaign.id)
    messages.success(request, "Saved. The days have new names, and nothing has moved.")
    return redirect("calendar", campaign.id)


def _render(request: HttpRequest, campaign: Campaign, **context: object) -> HttpResponse:
    """Renders the page, with the calendar that is in use."""
    if stored := calendar_of(campaign):
        anchored = load_anchored_calendar(stored.reckoning)
        preview = Preview(anchored.calendar, stored.name, anchored.date_of(campaign.day))
        [(_, form)] = _with_forms([preview], stored.typed)
        form.fields["name"].widget = HiddenInput()
        context |= {"in_use": preview, "in_use_form": form}
    defaults = {
        "campaign": campaign,
        "today": dates_of(campaign).long(campaign.day),
        "months_form": MonthsForm(initial={"months": stored and stored.typed}),
        "file_form": FileForm(),
    }
    return render(request, "calendars/calendar.html", defaults | context)
