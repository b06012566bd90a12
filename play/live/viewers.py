"""Who can watch a campaign (a player, a GM or an API client), and the message that each is sent."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import access
from campaigns.compiled import compiled
from campaigns.models import Campaign
from play import screens
from play.campaign_view import CampaignView, rendering_lock
from play.parts import digests_in, without_parts
from play.phone import PHONE_VERSION, phone_fragment, phone_inputs


class Message(NamedTuple):
    version: int
    # A page's live fragment, or the values for an API client.
    content: str | dict[str, Any]
    # The viewer's `inputs` when it was rendered.
    inputs: object = None

    @property
    def digests(self) -> frozenset[str]:
        """The digests of the parts that a page has once it shows this."""
        return digests_in(self.content) if isinstance(self.content, str) else frozenset()

    def encode(self, known: frozenset[str]) -> bytes:
        """Returns the server-sent event for a page that has the parts with those digests."""
        content = without_parts(self.content, known) if isinstance(self.content, str) else self.content
        return f"id: {self.version}\ndata: {json.dumps(content, ensure_ascii=False)}\n\n".encode()


@dataclass(frozen=True)
class Viewer:
    """Someone who watches a campaign. Their access is checked again for every message."""

    # Lower numbers are sent first. Phones lead, because the GM who acted has a response of their own.
    priority: ClassVar[int] = 1
    campaign_id: str

    def content(self, view: CampaignView) -> str | dict[str, Any] | None:
        """Returns the value to send as JSON, or None if the viewer has lost access."""
        raise NotImplementedError

    def inputs(self, view: CampaignView) -> object:
        """Returns the values that the content depends on, or None if it has to be rendered after every change."""
        return None

    def version(self, view: CampaignView) -> int:
        """Returns the version to send as the message's id."""
        return view.version


@dataclass(frozen=True)
class PhoneViewer(Viewer):
    priority = 0
    secret: str
    character: str | None

    def content(self, view: CampaignView) -> str | None:
        player = view.players.get(self.secret)
        return player and phone_fragment(view, player, self.character)

    def inputs(self, view: CampaignView) -> object:
        player = view.players.get(self.secret)
        return player and phone_inputs(view, player)

    def version(self, view: CampaignView) -> int:
        return PHONE_VERSION


@dataclass(frozen=True)
class GmViewer(Viewer):
    session_key: str
    screen: str

    def content(self, view: CampaignView) -> str | None:
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return screens.render(view, self.screen) if view.has_gm(get_user(request).pk) else None


@dataclass(frozen=True)
class ApiViewer(Viewer):
    secret: str

    def content(self, view: CampaignView) -> dict[str, int] | None:
        token = access.token(self.secret)
        return {"version": view.version} if token and view.has_gm(token.user_id) else None


@compiled
def _campaigns_with_id(id: str) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=id).select_related("calendar")


def messages_for(
    campaign_id: str, last_inputs: Mapping[Viewer, object]
) -> Iterator[tuple[Viewer, Message | None]]:
    """Yields each viewer whose inputs have changed, with their message, or with None if they have lost access."""
    # The response to a change is usually being rendered now, and goes first.
    with rendering_lock(campaign_id):
        view = next(map(CampaignView, _campaigns_with_id(campaign_id)), None)
    if view is None:
        yield from dict.fromkeys(last_inputs).items()
        return
    for viewer in sorted(last_inputs, key=lambda viewer: viewer.priority):
        inputs = viewer.inputs(view)
        if inputs is None or inputs != last_inputs[viewer]:
            with rendering_lock(campaign_id):
                content = viewer.content(view)
            yield viewer, Message(viewer.version(view), content, inputs) if content else None
