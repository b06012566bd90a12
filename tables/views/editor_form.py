"""What the editor sends: the cells that were typed in, one button, and how the page is being looked at."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.secrets import new_id
from rules.dice.formula import MAX_SPREAD
from tables.drafts.draft import Edit

MOST_WOUNDS = 12
CELL_NAME = re.compile(r"cell\.([a-z0-9]{1,12})\.([a-z_]{1,20})\.([a-z0-9]{1,10})")


class EditorForm(forms.Form):
    writer = forms.SlugField(max_length=12, required=False)
    revision = forms.IntegerField(required=False)
    save = forms.IntegerField(min_value=1, max_value=10**9, required=False)
    do = forms.CharField(required=False)
    page = forms.IntegerField(required=False)
    opened = forms.SlugField(required=False)
    wounds = forms.IntegerField(min_value=0, max_value=MOST_WOUNDS, required=False)
    seed = forms.SlugField(required=False)
    total = forms.IntegerField(min_value=-MAX_SPREAD, max_value=MAX_SPREAD, required=False)
    for_everyone = forms.BooleanField(required=False)

    def view(self) -> dict[str, Any]:
        """No part of this is worth losing an edit for, so one that is wrong takes its default.

        `form` has the errors and the typed text of the fields that the user fills in.
        """
        self.is_valid()
        view = dict.fromkeys(self.fields) | self.cleaned_data | {"form": self}
        return view | {"writer": view["writer"] or new_id(), "wounds": view["wounds"] or 0, "focus": ""}


def edits_in(data: QueryDict) -> Iterator[Edit]:
    """A cell's field is named for its line, its column and the mark of the text that it was shown with."""
    for name in data:
        if found := CELL_NAME.fullmatch(name):
            yield Edit(found[1], found[2], found[3], str(data[name]).replace("\r\n", "\n"))
