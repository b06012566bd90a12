"""A new GM's way from an empty installation to the first hit, in their own game and with their own table."""

import re

from playwright.sync_api import expect

from campaigns.models import Invitation
from tests.browser.hands import Hands
from tests.browser.test_accounts import sign_up

PARTY = "Name, HP\nAda, 12\nBram, 20\nCleo, 9\nDov, 15\nEsme, 11"
TABLE = """Bad luck
1-2 Split lip: -1 Charisma. Heals in 3 days.
3-4 Bent knee: -5 ft. movement. Heals in 2 weeks."""


def test_it_takes_twenty_taps_after_signing_up(site, visit):
    page = visit(Invitation.issue(Invitation.Kind.SETUP))
    sign_up(page, "host")
    gm = Hands(page).click("Start Fifth edition").type("The Salt Road", "Name").press("Enter")
    taps = (
        gm.click("Type or paste the party").type(PARTY).click("Preview").click("Add them").hears("Esme join")
    )

    gm.click("Tables").type(TABLE, "Paste a table").click("Read it")
    gm.click("Import and publish")
    expect(page.get_by_role("status")).to_have_text("Published 1 table.")

    gm.click("Board").click("Hit Ada").type("12", "Damage")
    taps += gm.tick("Bad luck").press("Enter").hears("Ada is wounded")
    expect(gm.row("Ada")).to_contain_text(re.compile("Split lip|Bent knee"))
    assert taps <= 20
