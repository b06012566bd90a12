"""The forms for campaigns, accounts and tokens."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from campaigns.base_forms import NameField, OnceForm
from campaigns.models import Campaign, Token, User
from rules.ruleset import Ruleset
from rules.rulesets import builtin
from rules.rulesets.mistakes import BadRuleset
from rules.rulesets.reader import MAX_RULESET_BYTES, TOO_LARGE, read_ruleset
from rules.rulesets.references import require_tables

HELP = {
    "username": "To log in with: letters and digits, with no spaces.",
    "password1": "At least 8 characters, and not a common one.",
}


class NewCampaignForm(OnceForm):
    """Names a campaign of the built-in ruleset that was picked on the page before."""

    name = NameField(label="Name the campaign", widget=forms.TextInput({"autofocus": True}))
    system = forms.ChoiceField(choices={key: key for key in builtin.KEYS}, widget=forms.HiddenInput)

    @property
    def game(self) -> str | Ruleset:
        """The key of the built-in ruleset that was picked."""
        return str(self.cleaned_data["system"])


class NewCampaignFromFileForm(OnceForm):
    name = NameField(label="Name the campaign", widget=forms.TextInput({"autofocus": True}))
    file = forms.FileField(label="The ruleset’s file", widget=forms.FileInput({"accept": ".toml,.txt"}))

    def clean_file(self) -> Ruleset:
        file = self.cleaned_data["file"]
        if file.size > MAX_RULESET_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        try:
            ruleset = read_ruleset(file.read().decode("utf-8-sig").replace("\r\n", "\n"))
            require_tables(ruleset)
        except UnicodeDecodeError:
            raise forms.ValidationError(
                "This is not a ruleset’s file, which is text saved as UTF-8."
            ) from None
        except BadRuleset as bad:
            raise forms.ValidationError(list(map(str, bad.mistakes))) from None
        return ruleset

    @property
    def game(self) -> str | Ruleset:
        """The ruleset that was read from the uploaded file."""
        ruleset: Ruleset = self.cleaned_data["file"]
        return ruleset


class CampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField()

    class Meta:
        model = Campaign
        fields = ["name", "ask_for_dice", "players_roll", "players_see_party"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # So that `changed_data` is what this GM changed, whatever another has changed meanwhile.
        for field in self.fields.values():
            field.show_hidden_initial = True


class DeleteCampaignForm(OnceForm):
    name = forms.CharField(
        label="Type its name to delete it", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, auto_id="delete_%s")
        self.campaign = campaign

    def clean_name(self) -> str:
        if self.cleaned_data["name"] != self.campaign.name:
            raise forms.ValidationError("That is not this campaign’s name.")
        return self.campaign.name


class PlainPasswordHelp(forms.Form):
    """Replaces Django's list of password rules with one short line."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.help_text = HELP.get(name.removeprefix("new_"), "")


class NewAccountForm(PlainPasswordHelp, auth.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth.UsernameField}
        error_messages = {"username": {"invalid": "Use letters, digits and @ . + - _ only, with no spaces."}}


class NewPasswordForm(PlainPasswordHelp, auth.SetPasswordForm):  # type: ignore[type-arg]
    pass


class ChangePasswordForm(PlainPasswordHelp, auth.PasswordChangeForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        del self.fields["old_password"].widget.attrs["autofocus"]


class LogInForm(auth.AuthenticationForm):
    error_messages = {
        "invalid_login": "That name and password do not match.",
        "inactive": "That account is closed.",
    }


class TokenForm(OnceForm):
    name = NameField(label="What it is for")
    campaign = forms.ModelChoiceField(
        Campaign.objects.none(),
        label="It works in",
        required=False,
        empty_label="All of your campaigns",
        error_messages={"invalid_choice": "That campaign is no longer among yours."},
    )
    read_only = forms.BooleanField(
        label="It can only read",
        required=False,
        help_text="It still reads all that you can, hidden wounds included.",
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        campaign = self.fields["campaign"]
        assert isinstance(campaign, forms.ModelChoiceField)
        campaign.queryset = user.campaigns.order_by("created").only("name")

    def issue(self, user: User, secret: str) -> str:
        """Creates the token that the form describes."""
        name, campaign, read_only = (self.cleaned_data[each] for each in ("name", "campaign", "read_only"))
        return Token.issue(user, name, secret, campaign_id=campaign and campaign.pk, read_only=read_only)
