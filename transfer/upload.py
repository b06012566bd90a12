"""Making a new campaign from a file that `reading` has passed. Nobody sees it until all of it is stored."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TypeVar

from django.db import Error, transaction

from calendars.anchored import AnchoredCalendar
from calendars.models import CampaignCalendar
from campaigns import deleting
from campaigns.batches import short_write
from campaigns.idempotency import Done
from campaigns.models import Campaign, User
from characters import store as roster
from characters.models import Character as Row
from characters.models import Player
from injuries import store as injuries
from rules.errors import Refused
from rules.state import Character
from rules.stored import Stored
from rules.values import MAX_NAME
from transfer.file_format import CampaignFile, FiledPlayer, Heading, Lists
from transfer.models import EarlierEntry
from transfer.progress import Report, unreported
from transfer.spool import Spool
from transfer.tables import store_tables

TWIN = " (uploaded)"

Item = TypeVar("Item")
Once = Callable[[Callable[[], str]], Done]


def upload(
    owner: User, file: CampaignFile, report: Report = unreported, once: Once = lambda write: Done(write())
) -> Campaign:
    """If `once` finds that this was done before, returns the campaign that was made then."""
    campaign = _begin(owner, file.heading)
    try:
        Storing(campaign, file.lists, report).store(file.heading)
        done = once(lambda: _finish(campaign))
    except BaseException:
        # If the database is at fault this fails too, and what is left goes with other uploads that were cut off.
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
    is_taken = owner.campaigns.filter(name=heading.name).exists()
    campaign = Campaign.objects.create(
        status=Campaign.Status.UPLOADING,
        owner=owner,
        name=f"{heading.name[: MAX_NAME - len(TWIN)]}{TWIN}" if is_taken else heading.name,
        **heading.model_dump(include={"system", "settings", "now", "ask_for_dice", "players_see_party"}),
    )
    if calendar := heading.calendar:
        reckoning = Stored(AnchoredCalendar).write(calendar.reckoning)
        CampaignCalendar.objects.create(
            campaign=campaign, name=calendar.name, reckoning=reckoning, typed=calendar.typed
        )
    return campaign


@transaction.atomic
def _finish(campaign: Campaign) -> str:
    unfinished = Campaign.with_partial.filter(pk=campaign.pk, status=Campaign.Status.UPLOADING)
    if not unfinished.update(status=Campaign.Status.WHOLE):
        raise Refused("The upload took too long, and was given up. Nothing was stored.")
    campaign.gms.add(campaign.owner)
    return campaign.id


class Storing:
    def __init__(self, campaign: Campaign, lists: Lists, report: Report) -> None:
        self.campaign, self.lists, self.report = campaign, lists, report
        self.row_ids: dict[str, int] = {}
        # For each past wound in turn, its character's row id and its new order.
        self.past_places: list[tuple[int, int]] = []

    def store(self, heading: Heading) -> None:
        self.report("Storing the tables", 0, 0)
        self._characters(store_tables(self.campaign, self.lists.tables, heading.picks))
        self._past_wounds()
        for notes in self._batches(self.lists.gm_notes, "notes"):
            rows = [Row(pk=self.row_ids[id], gm_notes=text) for id, text in notes]
            with short_write():
                Row.objects.bulk_update(rows, ["gm_notes"])
        for players in self._batches(self.lists.players, "players"):
            self._players(players)
        self._log()

    def _batches(self, spool: Spool[Item], name: str) -> Iterator[list[Item]]:
        done = 0
        for batch in spool.batches():
            self.report(f"Storing the {name}", done, len(spool))
            yield batch
            done += len(batch)

    def _characters(self, table_keys: Mapping[str, str]) -> None:
        """Orders come from entries' numbers, which start again, so all of these must come before the first."""
        places = count()
        for batch in self._batches(self.lists.characters, "characters"):
            past_orders = {character.id: self._renumber(character) for character in batch}
            for character in batch:
                character.order, table = next(places), character.location_table
                character.location_table = table and table_keys.get(table, table)
            with short_write():
                self.row_ids |= roster.save(self.campaign, batch)
                injuries.save([], {self.row_ids[character.id]: character for character in batch}, [])
            self.past_places += [(self.row_ids[id], n) for id, orders in past_orders.items() for n in orders]

    def _renumber(self, character: Character) -> list[int]:
        """Numbers a character's injuries from 0, and returns the numbers of the past wounds."""
        past = self.lists.past_orders.get(character.id, [])
        orders = sorted({*past, *(injury.order for injury in character.injuries)})
        new = {order: n for n, order in enumerate(orders)}
        character.wounds = [replace(wound, order=new[wound.order]) for wound in character.wounds]
        character.lasting = tuple(replace(scar, order=new[scar.order]) for scar in character.lasting)
        return [new[order] for order in past]

    def _past_wounds(self) -> None:
        places = iter(self.past_places)
        for batch in self._batches(self.lists.past, "past wounds"):
            pairs = zip(batch, places, strict=False)
            wounds = {wound.id: (owner, replace(wound, order=order)) for wound, (owner, order) in pairs}
            with short_write():
                injuries.wounds.save({}, wounds, [])

    def _players(self, players: list[FiledPlayer]) -> None:
        rows, PlayerAccess = (
            [Player(campaign=self.campaign, name=p.name) for p in players],
            Player.characters.through,
        )
        access_by_secret = [
            PlayerAccess(player=row, character_id=self.row_ids[id])
            for row, player in zip(rows, players, strict=True)
            for id in set(player.characters)
        ]
        with short_write():
            Player.objects.bulk_create(rows)
            PlayerAccess.objects.bulk_create(access_by_secret)

    def _log(self) -> None:
        numbers = count()
        for batch in self._batches(self.lists.log, "journal"):
            rows = [
                EarlierEntry(
                    campaign_id=self.campaign.pk,
                    number=next(numbers),
                    when=entry.when,
                    text=entry.text,
                    working=entry.working,
                    status=entry.status,
                    secret=entry.secret,
                )
                for entry in batch
            ]
            with short_write():
                EarlierEntry.objects.bulk_create(rows)
