"""The page that exports the ruleset's file, and replaces the draft with a file, another game or nothing."""

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns import access
from campaigns.base_forms import OnceForm, refusals_shown_in
from rules.errors import Refused
from rules.rulesets import builtin
from rules.rulesets.reader import MAX_RULESET_BYTES, TOO_LARGE, read_toml
from ruleset_editor import store
from tables.importers.files import decode


class ReplaceForm(OnceForm):
    """Discards the draft. A subclass puts another text in its place."""

    done = "The draft is discarded."
    revision = forms.IntegerField(widget=forms.HiddenInput)

    def text(self) -> str | None:
        """Returns the draft's new text, or None to go back to the published ruleset."""
        return None

    def notes(self) -> tuple[str, ...]:
        """Returns any warnings to add to the message of success."""
        return ()


class ImportForm(ReplaceForm):
    done = "The file is now the draft. Nothing changes in play until you publish it."
    file = forms.FileField(
        label="A ruleset’s file", widget=forms.FileInput({"accept": ".toml,.txt,text/plain"})
    )

    def clean_file(self) -> str:
        file: UploadedFile = self.cleaned_data["file"]
        # UTF-32 takes four bytes for each letter.
        if (file.size or 0) > 4 * MAX_RULESET_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        if not (decoded := decode(file.read())):
            raise forms.ValidationError("This is not a text file. A ruleset’s file ends in .toml.")
        self.warnings = decoded.warnings
        text = decoded.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        try:
            read_toml(text)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None
        return text

    def text(self) -> str:
        return str(self.cleaned_data["file"])

    def notes(self) -> tuple[str, ...]:
        return self.warnings


class BuiltInForm(ReplaceForm):
    done = "The draft is now a copy of that game. Nothing changes in play until you publish it."
    game = forms.ChoiceField(choices=lambda: [(key, builtin.ruleset(key).name) for key in builtin.KEYS])

    def text(self) -> str:
        return builtin.ruleset(self.cleaned_data["game"]).text


FORMS: dict[str, type[ReplaceForm]] = {"import": ImportForm, "copy": BuiltInForm, "discard": ReplaceForm}


def share(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows the downloads, and the forms that replace the draft. A POST's `step` says which was sent."""
    campaign, step = access.campaign(request, campaign_id), request.POST.get("step", "")
    draft, revision = store.load(campaign)
    shown = {name: form(initial={"revision": revision}, auto_id=f"{name}_%s") for name, form in FORMS.items()}
    if step in FORMS:
        data = request.POST.copy()
        form = shown[step] = FORMS[step](data, request.FILES, auto_id=f"{step}_%s")

        def replace() -> str:
            store.replace(campaign, form.cleaned_data["revision"], form.text())
            return ""

        if form.is_valid():
            with refusals_shown_in(form):
                form.once(request, replace)
                messages.success(request, " ".join([form.done, *form.notes()]))
                return redirect("edit_ruleset", campaign.id)
            # The GM has now been told that the draft has changed.
            data["revision"] = str(revision)
    context = {
        "campaign": campaign,
        "tab": "share",
        "forms": shown,
        "has_draft": draft.differs_from(campaign.ruleset),
    }
    return render(request, "ruleset_editor/share.html", context)


def download(request: HttpRequest, campaign_id: str, of_draft: bool = False) -> HttpResponse:
    """Returns the published ruleset, or the draft, as a file."""
    campaign = access.campaign(request, campaign_id)
    text = store.load(campaign).draft.text if of_draft else campaign.ruleset.text
    name = f"{slugify(campaign.ruleset.name, allow_unicode=True) or 'ruleset'}{'-draft' * of_draft}.toml"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)
