"""The kinds of viewer. Each checks its own access again every time that it is to be sent something."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest

from campaigns import access
from campaigns.models import Campaign
from play import screens
from play.campaign_view import CampaignView
from play.phone import PHONE_VERSION, basis_of, phone_fragment


class Message(NamedTuple):
    version: int
    data: str
    # What it was drawn from, if its viewer can tell.
    basis: object = None

    def encode(self) -> bytes:
        return f"id: {self.version}\ndata: {self.data}\n\n".encode()


@dataclass(frozen=True)
class Viewer:
    # Phones go first: the GM who acted has had their answer already.
    turn: ClassVar[int] = 1
    campaign_id: str

    def sees(self, view: CampaignView) -> object | None:
        """What to send, as JSON; None if they may no longer watch."""
        raise NotImplementedError

    def basis(self, view: CampaignView) -> object:
        """While this stays equal, and is not None, there is no need to draw again."""
        return None

    def version(self, view: CampaignView) -> int:
        """Returns the id of their message."""
        return view.version


@dataclass(frozen=True)
class Phone(Viewer):
    turn = 0
    secret: str
    character: str | None

    def sees(self, view: CampaignView) -> str | None:
        player = view.players.get(self.secret)
        return player and phone_fragment(view, player, self.character)

    def basis(self, view: CampaignView) -> object:
        player = view.players.get(self.secret)
        return player and basis_of(view, player)

    def version(self, view: CampaignView) -> int:
        return PHONE_VERSION


@dataclass(frozen=True)
class Gm(Viewer):
    session_key: str
    screen: str

    def sees(self, view: CampaignView) -> str | None:
        visit = HttpRequest()
        visit.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return screens.render(view, self.screen) if view.is_run_by(get_user(visit).pk) else None


@dataclass(frozen=True)
class TokenHolder(Viewer):
    secret: str

    def sees(self, view: CampaignView) -> dict[str, int] | None:
        user = access.token_holder(self.secret)
        return {"version": view.version} if user and view.is_run_by(user.pk) else None


def messages_for(
    campaign_id: str, viewers: Mapping[Viewer, object]
) -> Iterator[tuple[Viewer, Message | None]]:
    """Each viewer comes with the basis of their last message. One who may no longer watch gets None."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        yield from dict.fromkeys(viewers).items()
        return
    view = CampaignView(campaign)
    for viewer in sorted(viewers, key=lambda viewer: viewer.turn):
        basis = viewer.basis(view)
        if basis is None or basis != viewers[viewer]:
            seen = viewer.sees(view)
            yield (
                viewer,
                Message(viewer.version(view), json.dumps(seen, ensure_ascii=False), basis) if seen else None,
            )
