"""The form for a campaign's webhook."""

from django import forms
from django.http import QueryDict

from discord_posts.addresses import HOW_TO_FIND
from discord_posts.models import Kind, Webhook


class SecretInput(forms.TextInput):
    """Never shows its value again. A password box would do that too, but browsers would offer to save it."""

    def format_value(self, value: object) -> None:
        return None


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="The webhook’s address",
        required=False,
        help_text=HOW_TO_FIND,
        widget=SecretInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )
    kinds = forms.MultipleChoiceField(
        label="What it posts", choices=Kind, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, webhook: Webhook | None, data: QueryDict | None = None) -> None:
        super().__init__(
            data, auto_id="discord_%s", initial={"kinds": webhook.kinds if webhook else Kind.values}
        )
        if webhook:
            self.fields["url"].label = "Another webhook’s address"
            help_text = "Leave it empty to keep the present one, which is a secret and is not shown."
            self.fields["url"].help_text = help_text
