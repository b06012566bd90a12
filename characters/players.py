"""Players and their links. These are outside the journal: undo never gives or takes away a link."""

from collections.abc import Collection

from django.db import transaction

from campaigns import news
from campaigns.models import Campaign
from campaigns.secrets import new_secret
from characters import store
from characters.models import Player
from rules.errors import Refused


@transaction.atomic
def save_player(player: Player, name: str, characters: Collection[str]) -> Player:
    rows = list(store.present(player.campaign).filter(key__in=characters, kind="party"))
    if len(rows) != len(set(characters)):
        raise Refused("A player can be given only characters from this campaign’s party.", "characters")
    player.name = name
    player.save()
    player.characters.set(rows)
    news.announce(player.campaign_id)
    return player


def add_player(campaign: Campaign, name: str, characters: Collection[str]) -> Player:
    return save_player(Player(campaign=campaign), name, characters)


@transaction.atomic
def replace_link(player: Player) -> None:
    player.secret = new_secret()
    player.save(update_fields=["secret"])
    news.announce(player.campaign_id)


@transaction.atomic
def withdraw(player: Player) -> None:
    player.delete()
    news.announce(player.campaign_id)
