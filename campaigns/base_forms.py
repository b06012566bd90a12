"""Form parts that every app shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns import access, idempotency
from campaigns.models import Receipt
from campaigns.secrets import digest, new_secret
from rules.errors import Refused
from rules.values import MAX_NAME, one_line


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def refusals_shown_in(form: forms.Form) -> Iterator[None]:
    """Catches `Refused` and adds it to the form's errors, beside the field that it names if the form has it."""
    try:
        yield
    except Refused as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


class NameField(forms.CharField):
    """A name on one line, within the limit on names."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "max_length": MAX_NAME})

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            one_line(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class OnceForm(forms.Form):
    """Carries an idempotency key, so that a double click or a retry acts once.

    The server makes the key, because browsers have no `crypto.randomUUID` over plain HTTP.
    """

    key = forms.CharField(initial=new_secret, required=False, widget=forms.HiddenInput)

    def once(self, request: HttpRequest, write: Callable[[], str]) -> idempotency.WriteResult:
        """Calls `write`, which returns the id of what it made, unless this same form was carried out before."""
        fingerprint = _fingerprint(request)
        return idempotency.once(
            access.account(request), fingerprint if request.POST.get("key") else None, fingerprint, write
        )

    def secret_once(self, request: HttpRequest, issue: Callable[[str], object]) -> str:
        """Calls `issue` with a new secret, and returns the secret. A repeated form only derives the same one again."""
        seed = f"{request.user.pk} {_fingerprint(request)}" if request.POST.get("key") else new_secret()
        secret = salted_hmac("secret_once", seed, algorithm="sha256").hexdigest()[:40]

        def write() -> str:
            issue(secret)
            return ""

        self.once(request, write)
        return secret


def result_of_earlier_submit(request: HttpRequest) -> str | None:
    """Returns the id of what this same form made, or None if it has not been carried out."""
    earlier = Receipt.objects.filter(user=access.account(request), key=digest(_fingerprint(request)))
    return earlier.values_list("made", flat=True).first()


def _fingerprint(request: HttpRequest) -> str:
    """Returns the request's address, fields and files as one text, which is the same only for a repeat."""
    # One key serves a whole page until a write succeeds, so different requests must not share a receipt.
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    sent += [(name, [_file_digest(file) for file in files]) for name, files in request.FILES.lists()]
    return f"{request.get_full_path()} {sent}"


def _file_digest(file: UploadedFile) -> str:
    """Returns a hash of the file's bytes, and leaves the file ready to be read from its start."""
    checksum = sha256()
    for chunk in file.chunks():
        checksum.update(chunk)
    file.seek(0)
    return checksum.hexdigest()
