"""The form that changes the ruleset as text, as a fix of such an entry does."""

from play.forms.base import ActionForm


class RulesetTextForm(ActionForm):
    omitted = ("numbers_for", "renamed")

    def clean_text(self) -> str:
        """Returns the text with plain line ends, or the original text if only its line ends differ."""
        text, was = _with_plain_line_ends(self.cleaned_data["text"]), self.initial["text"] or ""
        return was if text == _with_plain_line_ends(was) else text


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
