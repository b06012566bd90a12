"""Each plain form, with each field wrong in turn, shows why and keeps what was typed."""

import re
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Invitation
from tests.factories import PASSWORD, UserFactory

NEW = "another long walk"
NAMES = ["", "x" * 101, "a\tb"]
PASSWORDS = ["", "12345678"]
FILES = [b"", b"{}", b"\xff\x00"]
ACCOUNT = {
    "username": ("ada", [*NAMES, "GM", "a b"]),
    "password1": (NEW, PASSWORDS),
    "password2": (NEW, PASSWORDS),
}
RESET = {"new_password1": (NEW, PASSWORDS), "new_password2": (NEW, PASSWORDS)}
PLAYER = {"name": ("Sam", NAMES), "characters": ("{gus}", [None, "nobody"])}
CALENDAR = '{{"periods": [{{"name": "Frost", "days": 30, "leap_days": 30}}]}}'
MONTHS = "Frost 30"

# By address, each field's right value and some wrong ones. None leaves the field out.
FORMS = [
    ("/log-in/", {"username": ("gm", ["", "nobody"]), "password": (PASSWORD, ["", "wrong"])}),
    ("{account_link}", ACCOUNT),
    ("{reset_link}", RESET),
    ("/account/password/", {"old_password": (PASSWORD, ["", "wrong"]), **RESET}),
    ("/account/tokens/", {"name": ("Bot", NAMES), "key": ("k", ["\0"])}),
    ("/", {"name": ("Mill", NAMES), "system": ("charts", [None, "dice"])}),
    (
        "{home}settings/",
        {"name": ("Mill", NAMES), "ask_for_dice": ("on", []), "players_see_party": ("on", [])},
    ),
    ("{home}delete/", {"name": ("The Salt Road", ["", "Mill"])}),
    ("{home}players/", PLAYER),
    ("{home}players/{player}/", PLAYER),
    ("{home}characters/{gus}/notes/", {"gm_notes": ("A spy", ["x" * 10_001]), "was": ("{was}", ["stale"])}),
    ("{home}calendar/", {"step": ("months", []), "months": (MONTHS, ["", "Frost many"])}),
    ("{home}calendar/", {"step": ("file", []), "file": (None, [None, *FILES])}),
    (
        "{home}calendar/",
        {
            "step": ("use", []),
            "name": ("Ours", NAMES),
            "calendar": (CALENDAR, ["", "[0"]),
            "typed": (MONTHS, []),
            "today": ("3 Frost 376", ["", "31 Frost 376", "soon"]),
        },
    ),
    ("/upload/", {"file": (None, [None, *FILES])}),
]
NOT_TYPED = {"step", "key", "was", "calendar", "file"}


class Page(HTMLParser):
    """The messages of failure that a page shows, and the values in its fields."""

    def __init__(self, html):
        super().__init__()
        self.messages, self.values, self.within = [], set(), None
        self.feed(re.sub("<template.*?</template>", "", html, flags=re.S))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.values.add(attrs.get("value", "on" if "checked" in attrs else ""))
        elif tag == "textarea":
            self.within = self.values.add
        elif tag != "button" and {"errorlist", "danger", "error"} & set(attrs.get("class", "").split()):
            self.within = self.messages.append

    def handle_data(self, data):
        if self.within and data.strip():
            self.within(data.strip())

    def handle_endtag(self, tag):
        self.within = None


@pytest.mark.parametrize(("url", "fields"), FORMS, ids=[f"{url} {' '.join(fields)}" for url, fields in FORMS])
def test_a_wrong_field_is_explained_and_nothing_typed_is_lost(as_gm, charts, url, fields):
    charts.add("Gus")
    charts.link("Gus")
    home, gus = charts.campaign.get_absolute_url(), charts["Gus"].id
    names = {
        "home": home,
        "gus": gus,
        "player": charts.campaign.players.get().pk,
        "was": as_gm.get(f"{home}characters/{gus}/").context["notes_form"].initial["was"],
        "account_link": Invitation.issue("account"),
        "reset_link": Invitation.issue("reset", user=UserFactory()),
    }
    right = {name: value.format(**names) for name, (value, _) in fields.items() if value}

    def send(typed):
        sent = {name: value for name, value in typed.items() if value is not None}
        if "file" in sent:
            sent["file"] = SimpleUploadedFile("a.json", sent["file"])
        return Page(as_gm.post(url.format(**names), sent, follow=True).text)

    for field, (_, mistakes) in fields.items():
        for mistake in mistakes:
            typed = right | {field: mistake}
            page = send(typed)
            assert page.messages, (field, mistake)
            lost = {
                n for n, value in typed.items() if value and value not in page.values and "password" not in n
            }
            # A box that does not exist cannot be ticked, and with no calendar there is no date to ask for.
            excused = {"system": {field}, "characters": {field}, "calendar": {"name", "today"}}.get(
                field, set()
            )
            assert lost <= NOT_TYPED | excused, (field, mistake)
    if right.keys() == fields.keys():
        assert not send(right).messages
