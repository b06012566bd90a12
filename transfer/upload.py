"""Storing a validated file as a new campaign. Nobody sees the campaign until all of it is stored."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TypeVar

from django.db import Error, transaction

from calendars.calendar import AnchoredCalendar
from calendars.models import CampaignCalendar
from campaigns import deleting
from campaigns.batches import short_write
from campaigns.idempotency import without_key
from campaigns.models import Campaign, User
from campaigns.models.ruleset import save_ruleset
from characters import store as roster
from characters.models import Character as CharacterRow
from characters.models import Player
from injuries import store as injuries
from journal.writing import Once
from rules.errors import Refused
from rules.state import Character
from rules.stored import Stored
from rules.values import MAX_NAME
from transfer.file_format import CampaignFile, FiledPlayer, Heading, Lists
from transfer.models import EarlierEntry
from transfer.progress import Report, unreported
from transfer.spool import Spool
from transfer.tables import store_tables

# Added to the campaign's name if its owner already has one of that name.
NAME_SUFFIX = " (uploaded)"

Item = TypeVar("Item")


def upload(
    owner: User, file: CampaignFile, report: Report = unreported, once: Once = without_key
) -> Campaign:
    """Returns a new campaign made from the file, or the one already made if `once` has seen this request."""
    campaign = _begin(owner, file.heading)
    try:
        CampaignWriter(campaign, file.lists, report).store(file.heading)
        done = once(lambda: _finish(campaign))
    except BaseException:
        # If the database is at fault this fails too. The rows are then removed later, as a cut-off upload's.
        with suppress(Error):
            deleting.discard(campaign.id)
        raise
    if done.repeated:
        deleting.discard(campaign.id)
    if made := Campaign.objects.filter(pk=done.made).first():
        return made
    raise Refused(
        "This page’s upload was stored, and has since been deleted. Reload the page to upload it again."
    )


@transaction.atomic
def _begin(owner: User, heading: Heading) -> Campaign:
    """Creates the campaign and its calendar, with a status that keeps it out of sight."""
    is_taken = owner.campaigns.filter(name=heading.name).exists()
    campaign = Campaign.objects.create(
        status=Campaign.Status.UPLOADING,
        owner=owner,
        name=heading.name[: MAX_NAME - len(NAME_SUFFIX)] + NAME_SUFFIX if is_taken else heading.name,
        ruleset_key=heading.read_ruleset().id,
        first_night=heading.next_night,
        **heading.model_dump(
            include={"system", "settings", "now", "ask_for_dice", "players_roll", "players_see_party"}
        ),
    )
    save_ruleset(campaign.pk, heading.read_ruleset())
    if calendar := heading.calendar:
        reckoning = Stored(AnchoredCalendar).write(calendar.reckoning)
        CampaignCalendar.objects.create(
            campaign=campaign, name=calendar.name, reckoning=reckoning, typed=calendar.typed
        )
    return campaign


@transaction.atomic
def _finish(campaign: Campaign) -> str:
    """Makes the uploaded campaign visible, and returns its id."""
    unfinished = Campaign.with_partial.filter(pk=campaign.pk, status=Campaign.Status.UPLOADING)
    if not unfinished.update(status=Campaign.Status.WHOLE):
        raise Refused("The upload took too long, and was given up. Nothing was stored.")
    campaign.gms.add(campaign.owner)
    return campaign.id


class CampaignWriter:
    """Stores a file's long lists in a new campaign, in short transactions."""

    def __init__(self, campaign: Campaign, lists: Lists, report: Report) -> None:
        self.campaign, self.lists, self.report = campaign, lists, report
        self.row_ids: dict[str, int] = {}
        # For each past wound in turn, its character's id and its new order.
        self.past_wounds: list[tuple[str, int]] = []

    def store(self, heading: Heading) -> None:
        self.report("Storing the tables", 0, 0)
        self._store_characters(store_tables(self.campaign, self.lists.tables, heading.picks))
        self._store_past_wounds()
        for notes in self._batches(self.lists.gm_notes, "notes"):
            rows = [CharacterRow(pk=self.row_ids[id], gm_notes=text) for id, text in notes]
            with short_write():
                CharacterRow.objects.bulk_update(rows, ["gm_notes"])
        for players in self._batches(self.lists.players, "players"):
            self._store_players(players)
        self._store_log()

    def _batches(self, spool: Spool[Item], name: str) -> Iterator[list[Item]]:
        """Yields the spool's items in batches, and reports the progress."""
        done = 0
        for batch in spool.batches():
            self.report(f"Storing the {name}", done, len(spool))
            yield batch
            done += len(batch)

    def _store_characters(self, table_keys: Mapping[str, str]) -> None:
        """Stores the characters with their open wounds and lasting effects. `table_keys` maps old keys to new."""
        # New characters get their order from their entry's number, and must sort after all of these.
        orders = count()
        for batch in self._batches(self.lists.characters, "characters"):
            past_orders = {character.id: self._renumber(character) for character in batch}
            for character in batch:
                character.order, table = next(orders), character.location_table
                character.location_table = table and table_keys.get(table, table)
            character_rows, injury_rows = roster.rows_to_write(batch), injuries.rows_to_write([], batch)
            with short_write():
                self.row_ids |= roster.save(self.campaign, character_rows)
                for rows in injury_rows:
                    rows.save(self.row_ids)
            self.past_wounds += [(id, n) for id, past in past_orders.items() for n in past]

    def _renumber(self, character: Character) -> list[int]:
        """Numbers a character's injuries from 0, and returns the numbers of the past wounds."""
        past = self.lists.past_orders.get(character.id, [])
        orders = sorted({*past, *(injury.order for injury in character.injuries)})
        new = {order: n for n, order in enumerate(orders)}
        character.wounds = [replace(wound, order=new[wound.order]) for wound in character.wounds]
        character.lasting = tuple(replace(each, order=new[each.order]) for each in character.lasting)
        return [new[order] for order in past]

    def _store_past_wounds(self) -> None:
        owners_and_orders = iter(self.past_wounds)
        for batch in self._batches(self.lists.past, "past wounds"):
            pairs = zip(batch, owners_and_orders, strict=False)
            wounds = ((owner, replace(wound, order=order)) for wound, (owner, order) in pairs)
            rows = injuries.wounds.rows_to_write([], wounds)
            with short_write():
                rows.save(self.row_ids)

    def _store_players(self, players: list[FiledPlayer]) -> None:
        rows = [Player(campaign=self.campaign, name=player.name, role=player.role) for player in players]
        links = [
            Player.characters.through(player=row, character_id=self.row_ids[id])
            for row, player in zip(rows, players, strict=True)
            for id in set(player.characters)
        ]
        with short_write():
            Player.objects.bulk_create(rows)
            Player.characters.through.objects.bulk_create(links)

    def _store_log(self) -> None:
        numbers = count()
        for batch in self._batches(self.lists.log, "journal"):
            rows = [EarlierEntry(campaign=self.campaign, number=next(numbers), **vars(e)) for e in batch]
            with short_write():
                EarlierEntry.objects.bulk_create(rows)
