"""A player at their phone and a GM at the board, who press only what their pages show."""

import re
from html import unescape

from django.http import HttpResponse
from django.test import Client

from tests.play.forms import HTMX, Form


def text_of(html):
    return " ".join(unescape(re.sub("(?s)<style.*?</style>|<[^>]+>", " ", html)).split())


class Phone:
    def __init__(self, game, *names, player="Pat", role="take_part"):
        self.url = game.link(*names, player=player, role=role)
        self.client = Client(enforce_csrf_checks=True)

    @property
    def html(self):
        return self.client.get(self.url).text

    @property
    def text(self):
        return text_of(self.html)

    def forms(self):
        """Returns each form's address and first values, by its words."""
        found = {}
        for summary, html in re.findall(
            r"(?:<summary>([^<]*)</summary>\s*)?(<form.*?</form>)", self.html, re.DOTALL
        ):
            form = Form(self.client, HttpResponse(html))
            found[unescape(summary) or text_of(html)] = form.url, form.values
        return found

    def form(self, words):
        [found] = [
            form for label, form in self.forms().items() if label.startswith(words) or f": {words}" in label
        ]
        return found

    def send(self, form, **typed):
        """Returns the refusal, or "" if there is none."""
        url, values = form
        values = {name: value for name, value in (values | typed).items() if value is not False}
        response = self.client.post(url, values, headers={"HX-Request": "true"})
        assert (response.status_code == 204) == (response.text == ""), response.status_code
        return response.text

    def ask(self, words, **typed):
        return self.send(self.form(words), **typed)

    def roll(self, dice=None, answer="roll"):
        return self.send(self.form("Your roll"), **({"dice": dice} if dice else {"answer": answer}))

    @property
    def rolls(self):
        """What each roll on the page is for."""
        return [unescape(each) for each in re.findall(r"Your roll[^<]*</h2>\s*<p>([^<]*)", self.html)]

    @property
    def offers(self):
        return [label for label, (url, _) in self.forms().items() if "/ask/" in url]


class Board:
    def __init__(self, game):
        self.game, self.client, self.home = game, Client(), game.campaign.get_absolute_url()
        self.client.force_login(game.campaign.owner)
        self.taps = 0

    @property
    def waiting(self):
        """The HTML of each waiting action."""
        return re.findall(
            r'<div class="notice need waiting.*?</div>', self.client.get(self.home).text, re.DOTALL
        )

    @property
    def text(self):
        return " ".join(map(text_of, self.waiting))

    def address(self, label, nth=0):
        found = re.findall(rf'(?:formaction|href)="([^"]*)"[^>]*>{label}<', "".join(self.waiting))
        return unescape(found[nth])

    def tap(self, label, nth=0):
        return self.post(self.address(label, nth))

    def post(self, url, **values):
        self.taps += 1
        data = {"tap": "on", "key": f"key {self.taps}"} | values
        return Form(self.client, self.client.post(url, data, headers=HTMX))

    def open(self, label, nth=0):
        return Form.at(self.client, self.address(label, nth))

    def do(self, path, **values):
        return self.post(f"{self.home}do/{path}", **values)

    def next_round(self, **values):
        """Presses Next round, and accepts any warning."""
        form = self.do("advance/?count=1&unit=round", **values)
        return form.send("go_ahead") if "go_ahead" in form.buttons else form

    @property
    def journal(self):
        return text_of(self.client.get(f"{self.home}journal/").text)
