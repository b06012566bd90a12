from hashlib import sha256

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns import access, receipts
from campaigns.fields import OnceForm
from injuries import store as injuries
from play.transfer import reading
from play.transfer.download import download
from play.transfer.models import EarlierEntry
from play.transfer.upload import upload
from rules.errors import Refused

PAGE_ENTRIES = 100


class UploadForm(OnceForm):
    file = forms.FileField(
        label="The campaign’s file",
        help_text="As downloaded from a campaign’s settings, here or in another Woundbook. Up to 100 MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )


@require_safe
def download_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    name = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{timezone.localdate()}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(download(campaign.id), content_type="application/json", headers=headers)


def upload_campaign(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            made = _upload_once(request, form.cleaned_data["key"], form.cleaned_data["file"].read())
        except Refused as refusal:
            form.add_error("file", refusal.message)
        else:
            messages.success(request, "The campaign is here. Undo starts afresh, and players have new links.")
            return redirect("board", made)
    return render(request, "play/transfer/upload.html", {"form": form})


def _upload_once(request: HttpRequest, key: str, data: bytes) -> str:
    """The same page may send another file after going back, and that is another upload."""
    user, file, asked = access.account(request), reading.read(data), sha256(data).hexdigest()
    return receipts.once(user, key and f"{key} {asked}", asked, lambda: upload(user, file).id).made


@require_safe
def earlier_journal(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    pages = Paginator(EarlierEntry.objects.filter(campaign=campaign).order_by("-number"), PAGE_ENTRIES)
    page, hidden = pages.get_page(request.GET.get("page")), injuries.hidden_names(campaign.pk)
    for entry in page:
        # Older files mark no entries, and a wound may have been hidden since the upload.
        entry.secret |= any(who in entry.text and name in entry.text for who, name in hidden)
    context = {"campaign": campaign, "page": page}
    return render(request, "play/transfer/earlier.html", context)
