"""Downloading and uploading a campaign, and reading the journal that came with an upload."""

from functools import partial
from urllib.parse import quote

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.base_forms import OnceForm
from campaigns.requests import redirect_page
from injuries import store as injuries
from rules.errors import Refused
from transfer import progress, reading
from transfer.download import download
from transfer.file_format import MAX_FILE_BYTES
from transfer.models import EarlierEntry
from transfer.upload import upload

PAGE_ENTRIES = 100


class UploadForm(OnceForm):
    file = forms.FileField(
        label="The campaign’s file",
        help_text="As downloaded from a campaign’s settings, here or in another Woundbook. Up to 100 MB.",
        widget=forms.FileInput({"accept": ".json,application/json", "data-most": MAX_FILE_BYTES}),
    )


@require_safe
def download_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    name = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{timezone.localdate()}.json"
    with progress.reporting(access.account(request).pk, request.GET.get("key", "")) as report:
        data = download(campaign.id, report)
    headers = {"Content-Disposition": content_disposition_header(True, name), "Woundbook-File": quote(name)}
    if len(data) > MAX_FILE_BYTES:
        headers["Woundbook-Too-Large"] = "true"
    return HttpResponse(data, content_type="application/json", headers=headers)


def upload_campaign(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        user, once = access.account(request), partial(form.once, request)
        try:
            with progress.reporting(user.pk, form.cleaned_data["key"]) as report:
                made = upload(user, reading.read(form.cleaned_data["file"], report), report, once)
        except Refused as refusal:
            form.add_error("file", refusal.message)
        else:
            messages.success(request, "The campaign is here. Undo starts afresh, and players have new links.")
            url = made.get_absolute_url()
            return redirect_page(request, url)
    return render(request, "transfer/upload.html", {"form": form})


@require_safe
def transfer_progress(request: HttpRequest) -> HttpResponse:
    """Returns as JSON how far the user's download or upload has got."""
    found = progress.running.get((access.account(request).pk, request.GET.get("key", "")), ())
    return JsonResponse(dict(zip(("doing", "done", "total"), found, strict=False)))


@require_safe
def earlier_journal(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows a page of the entries from before the campaign was uploaded."""
    campaign = access.campaign(request, campaign_id)
    pages = Paginator(EarlierEntry.objects.filter(campaign=campaign).order_by("-number"), PAGE_ENTRIES)
    page, hidden = pages.get_page(request.GET.get("page")), injuries.hidden_names(campaign.pk)
    for entry in page:
        # Older files mark no entries, and a wound may have been hidden since the upload.
        entry.secret |= any(who in entry.text and name in entry.text for who, name in hidden)
    return render(request, "transfer/earlier.html", {"campaign": campaign, "page": page})
