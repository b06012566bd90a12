"""Saving a character's GM notes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.requests import is_htmx
from campaigns.secrets import digest
from characters import store
from characters.forms import NotesForm


@require_POST
def save_notes(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    """Saves a character's GM notes, unless someone has changed them since the page was opened."""
    campaign = access.campaign(request, campaign_id)
    character = get_object_or_404(store.present(campaign), key=id)
    form = NotesForm(request.POST)
    saved = False
    if form.is_valid():
        notes, present = form.cleaned_data["gm_notes"], character.gm_notes
        unchanged = store.present(campaign).filter(pk=character.pk, gm_notes=present)
        saved = (form.cleaned_data["was"] == digest(present) or notes == present) and bool(
            unchanged.update(gm_notes=notes)
        )
        form = NotesForm.showing(notes) if saved else _conflict_form(notes, present)
    if saved and not is_htmx(request):
        return redirect("character", campaign_id, id)
    template = "characters/notes.html" + ("#notes" if is_htmx(request) else "")
    return render(
        request, template, {"campaign": campaign, "row": character, "notes_form": form, "saved": saved}
    )


def _conflict_form(notes: str, present: str) -> NotesForm:
    """Returns the form with what was typed, and an error that quotes the other GM's notes."""
    form = NotesForm({"gm_notes": notes, "was": digest(present)})
    form.add_error(
        "gm_notes", f"Someone has changed these notes meanwhile. Save again to replace theirs: “{present}”"
    )
    return form
