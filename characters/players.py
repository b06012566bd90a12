"""Players and their links. These are outside the journal: undo never gives or takes away a link."""

from collections.abc import Collection

from django.db import transaction

from campaigns import notifications
from campaigns.models import Campaign
from campaigns.secrets import new_secret
from characters import store
from characters.models import Player
from rules.errors import Refused
from rules.values import MAX_CHARACTERS

MAX_PLAYERS = 1_000


@transaction.atomic
def add_player(
    campaign: Campaign, name: str, characters: Collection[str], role: str = Player.Role.WATCH
) -> Player:
    announce_change(campaign)
    if campaign.players.count() >= MAX_PLAYERS:
        raise Refused(f"A campaign can have at most {MAX_PLAYERS:,} players. Withdraw a link first.")
    player = Player.objects.create(campaign=campaign, name=name, role=role)
    _set_characters(player, characters)
    return player


@transaction.atomic
def edit_player(player: Player, name: str, characters: Collection[str], role: str) -> None:
    announce_change(player.campaign)
    # Not `save`, which would bring back a link that has been replaced or withdrawn meanwhile.
    if Player.objects.filter(pk=player.pk).update(name=name, role=role):
        _set_characters(player, characters)


def _set_characters(player: Player, characters: Collection[str]) -> None:
    """Gives a player exactly the party's characters with these ids."""
    if len(characters) > MAX_CHARACTERS:
        raise Refused(f"A player can have at most {MAX_CHARACTERS} characters.", "characters")
    rows = list(store.present(player.campaign).filter(key__in=characters, kind="party"))
    if len(rows) != len(set(characters)):
        raise Refused("A player can be given only characters from this campaign’s party.", "characters")
    # No form offers a character whose adding is undone, and a redo may bring them back.
    player.characters.set([*rows, *player.characters.filter(absent=True)])


def announce_change(campaign: Campaign) -> None:
    """Tells live pages, on commit, that a player or a waiting action has changed. It locks the campaign until then."""
    campaign.renew_waiting_key()
    notifications.announce(campaign.pk)


def give_replacement(dead_row: int, new_row: int) -> None:
    """Gives the new character to the dead one's players. They keep the dead one too, in case of an undo."""
    links = Player.characters.through
    player_ids = links.objects.filter(character_id=dead_row).values_list("player_id", flat=True)
    links.objects.bulk_create(links(player_id=id, character_id=new_row) for id in player_ids)


@transaction.atomic
def replace_link(player: Player) -> None:
    """Gives a player a new link. The old one stops working."""
    announce_change(player.campaign)
    Player.objects.filter(pk=player.pk).update(secret=new_secret())


@transaction.atomic
def withdraw(player: Player) -> None:
    """Deletes a player, and with them their link and their requests."""
    announce_change(player.campaign)
    player.delete()
