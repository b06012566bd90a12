"""The ruleset editor's pages, as tests use them."""

import html
import re

from rules.rulesets import builtin
from ruleset_editor import store
from tests.play.forms import Form
from tests.tables.helpers import Fields

CHARTS = builtin.ruleset("charts").text


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", response.content.decode())).split())


class Tab:
    """One open copy of the editor."""

    def __init__(self, client, game, page=""):
        self.client, self.game, self.url = client, game, f"/c/{game.campaign.id}/ruleset/{page}"
        self.show(client.get(self.url))

    def show(self, response):
        if response.status_code == 200:
            self.html, self.words = response.content.decode(), words(response)
            self.fields = Fields(self.html[self.html.index('id="editor"') :])
        return response

    def id(self, name):
        return next(part.id for part in store.load(self.game.campaign).draft.parts if part.name == name)

    def send(self, do="", part=None, **typed):
        cells = {f"{column}-{part}": text for column, text in typed.items()}
        return self.show(self.client.post(self.url, self.fields.sent(cells) | {"do": do}))

    def add(self, id, **typed):
        id = id.ljust(12, "0")
        self.send(f"add:{id}:{typed.pop('detail', '')}")
        self.send(part=id, **typed)
        return id

    def fault(self, column, part):
        found = re.search(rf'id="fault-{column}-{part}">([^<]*)', self.html)
        return found and html.unescape(found[1])


class Publishing(Form):
    def __init__(self, client, game, response=None):
        self.game = game
        super().__init__(client, response or client.get(f"/c/{game.campaign.id}/ruleset/publish/"))
        self.words = words(self.response)

    def post(self, **typed):
        response = self.client.post(self.url, self.values | typed)
        self.game.campaign.refresh_from_db()
        return response if response.status_code == 302 else Publishing(self.client, self.game, response)
