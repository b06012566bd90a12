"""A GM's hands on the board, counting taps: a click, a key command, or one typed value."""

from playwright.sync_api import expect


class Hands:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def click(self, name, within="body"):
        scope = self.page.locator(within)
        button, link = (scope.get_by_role(role, name=name) for role in ("button", "link"))
        target = button.or_(link).first
        # On a page that has only just arrived, a click before its script has run would follow the plain link.
        target.wait_for()
        self.page.wait_for_load_state()
        target.click()
        self.taps += 1
        return self

    def tick(self, label):
        self.page.get_by_label(label, exact=True).click()
        self.taps += 1
        return self

    def type(self, value, into=None):
        """With no label, into whatever has the focus, which has to be a field."""
        field = (
            self.page.get_by_label(into).first if into else self.page.locator(":is(input, textarea):focus")
        )
        field.fill(value)
        self.taps += 1
        return self

    def press(self, key):
        self.page.keyboard.press(key)
        self.taps += 1
        return self

    def hears(self, words):
        """Waits for the report, and returns how many taps it took."""
        expect(self.page.locator("#report")).to_contain_text(words)
        expect(self.page.locator("dialog[open]")).to_have_count(0)
        taps, self.taps = self.taps, 0
        return taps

    def sees(self, words):
        expect(self.page.locator("dialog[open], .slot form")).to_contain_text(words)
        return self

    def row(self, name):
        return self.page.locator(".row").filter(has=self.page.get_by_role("link", name=name, exact=True))
