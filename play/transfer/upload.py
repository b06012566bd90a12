"""Making a new campaign from a file that `reading` has passed."""

from collections.abc import Mapping
from dataclasses import replace

from django.db import transaction

from campaigns.models import Campaign, User
from campaigns.starting import start_campaign
from characters import store as roster
from characters.models import Character as Row
from characters.models import Player
from healing.models import CampaignCalendar
from injuries import store as injuries
from play.transfer.contents import CampaignFile, FiledCalendar, Logged
from play.transfer.models import EarlierEntry
from play.transfer.tables import store_tables
from rules.state import Character
from rules.values import MAX_NAME

TWIN = " (uploaded)"

AT_ONCE = 500


@transaction.atomic
def upload(owner: User, file: CampaignFile) -> Campaign:
    is_taken = owner.campaigns.filter(name=file.name).exists()
    name = f"{file.name[: MAX_NAME - len(TWIN)]}{TWIN}" if is_taken else file.name
    campaign = start_campaign(owner, name, file.system)
    campaign.settings, campaign.now = file.settings.model_dump(), file.now
    campaign.ask_for_dice, campaign.players_see_party = file.ask_for_dice, file.players_see_party
    campaign.save()
    keys = store_tables(campaign, file)
    row_ids = _store_characters(campaign, [_afresh(c, n, keys) for n, c in enumerate(file.characters)])
    notes = [Row(pk=row_ids[id], gm_notes=text) for id, text in file.gm_notes.items()]
    Row.objects.bulk_update(notes, ["gm_notes"], AT_ONCE)
    for player in file.players:
        made = Player.objects.create(campaign=campaign, name=player.name)
        made.characters.set(row_ids[id] for id in player.characters)
    if file.calendar:
        _store_calendar(campaign, file.calendar)
    _store_log(campaign, file.log)
    return campaign


def _afresh(character: Character, place: int, keys: Mapping[str, str]) -> Character:
    """Orders come from entries' numbers, which start again, so all that is here has to come before the first."""
    by_age = sorted(character.injuries, key=lambda injury: injury.order)
    order = {injury.id: n for n, injury in enumerate(by_age)}
    return replace(
        character,
        order=place,
        location_table=keys.get(character.location_table or "", character.location_table),
        wounds=[replace(wound, order=order[wound.id]) for wound in character.wounds],
        past=tuple(replace(wound, order=order[wound.id]) for wound in character.past),
        lasting=tuple(replace(scar, order=order[scar.id]) for scar in character.lasting),
    )


def _store_characters(campaign: Campaign, characters: list[Character]) -> dict[str, int]:
    row_ids: dict[str, int] = {}
    for start in range(0, len(characters), AT_ONCE):
        some = characters[start : start + AT_ONCE]
        row_ids |= roster.save(campaign, some)
        injuries.save([], {row_ids[character.id]: character for character in some}, [])
    return row_ids


def _store_calendar(campaign: Campaign, calendar: FiledCalendar) -> None:
    reckoning = calendar.reckoning.model_dump_json(exclude_defaults=True)
    CampaignCalendar.objects.create(
        campaign=campaign, name=calendar.name, reckoning=reckoning, typed=calendar.typed
    )


def _store_log(campaign: Campaign, log: list[Logged]) -> None:
    for start in range(0, len(log), AT_ONCE):
        EarlierEntry.objects.bulk_create(
            EarlierEntry(
                campaign_id=campaign.pk,
                number=n,
                when=e.when,
                text=e.text,
                working=e.working,
                status=e.status,
                secret=e.secret,
            )
            for n, e in enumerate(log[start : start + AT_ONCE], start)
        )
