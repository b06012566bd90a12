"""What each player's link opens and allows."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.compiled import compiled
from campaigns.models import Campaign
from characters.models import Player
from rules.memo import memoized
from rules.state import Character


class PlayerAccess(NamedTuple):
    """A player whose link works."""

    secret: str
    id: str
    name: str
    role: str
    requests_made: int
    sees_party: bool
    # The database id of each of their characters, by the character's id.
    characters: dict[str, int]

    @property
    def takes_part(self) -> bool:
        return self.role != Player.Role.WATCH

    def plays(self, character: Character) -> bool:
        return character.kind == "party" and character.id in self.characters

    def sees(self, character: Character) -> bool:
        """Returns whether their page shows the character."""
        return character.kind == "party" and (self.sees_party or character.id in self.characters)


def access_by_secret(campaign: Campaign) -> dict[str, PlayerAccess]:
    """Returns the campaign's players whose links work, by the link's secret."""
    found: dict[str, PlayerAccess] = {}
    for secret, id, name, role, requests_made, character_id, row_id in _players_characters(campaign.pk):
        first = PlayerAccess(secret, id, name, role, requests_made, campaign.players_see_party, {})
        access = found.setdefault(secret, first)
        if character_id:
            access.characters[character_id] = row_id
    return found


@compiled
def _players_characters(campaign_id: str) -> QuerySet[Player, Any]:
    players = Player.objects.filter(campaign=campaign_id).with_working_link()
    return players.values_list(
        "secret", "id", "name", "role", "requests_made", "characters__key", "characters"
    )


def anyone_takes_part(campaign: Campaign) -> bool:
    def look() -> bool:
        return campaign.players.exclude(role=Player.Role.WATCH).exists()

    return memoized(("anyone takes part", campaign.pk), campaign.waiting_key, look)
