"""The kinds of viewer. Each checks its own access again every time that it is to be sent something."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest

from campaigns import access
from campaigns.models import Campaign
from play import screens
from play.moment import Moment
from play.phone import phone_fragment


class Message(NamedTuple):
    version: int
    data: str

    def encode(self) -> bytes:
        return f"id: {self.version}\ndata: {self.data}\n\n".encode()


@dataclass(frozen=True)
class Viewer:
    # Phones go first: the GM who acted has had their answer already.
    turn: ClassVar[int] = 1
    campaign_id: str

    def sees(self, moment: Moment) -> object | None:
        """What to send, as JSON; None if they may no longer watch."""
        raise NotImplementedError


@dataclass(frozen=True)
class Phone(Viewer):
    turn = 0
    secret: str
    character: str | None

    def sees(self, moment: Moment) -> str | None:
        player = moment.players.get(self.secret)
        return player and phone_fragment(moment, player, self.character)


@dataclass(frozen=True)
class Gm(Viewer):
    session_key: str
    screen: str

    def sees(self, moment: Moment) -> str | None:
        visit = HttpRequest()
        visit.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return screens.render(moment, self.screen) if moment.is_run_by(get_user(visit).pk) else None


@dataclass(frozen=True)
class TokenHolder(Viewer):
    secret: str

    def sees(self, moment: Moment) -> dict[str, int] | None:
        user = access.token_holder(self.secret)
        return {"version": moment.version} if user and moment.is_run_by(user.pk) else None


def messages_for(campaign_id: str, viewers: Iterable[Viewer]) -> Iterator[tuple[Viewer, Message | None]]:
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    moment = campaign and Moment(campaign)
    for viewer in sorted(viewers, key=lambda viewer: viewer.turn):
        seen = moment and viewer.sees(moment)
        yield (
            viewer,
            Message(moment.version, json.dumps(seen, ensure_ascii=False)) if moment and seen else None,
        )
