"""A small campaign with one of everything that a backup or a campaign's file has to carry."""

from characters.store import present
from healing.calendars import Date, Reckoning, gregorian
from healing.models import CampaignCalendar
from injuries.tables import picks
from injuries.tables.bookcase import Bookcase
from journal import corrections, undo
from play.samples import make_sample
from tests.factories import UserFactory
from tests.games import StoredGame
from tests.injuries.desks import bookcase_of, drafted, fire, horse, published


def furnished(owner, system):
    game = StoredGame(make_sample(owner, system))
    own, library = bookcase_of(game), Bookcase(UserFactory(admin=True))
    smoke = published(library, fire("Smoke", role="other"))
    flames = published(own, fire(then=smoke))
    picks.pick(own, published(library, fire("Frost")))
    drafted(own, fire("Acid", then=flames))
    game.add("Dobbin", location_table=published(own, horse()))
    game.add("Zoë", gm_notes="Owes the miller.\nSecretly.")
    game.link("Zoë", "Dobbin")
    _wound(game, flames)
    reckoning = Reckoning.fixed(gregorian(), Date(1492, 2, 1), 1).model_dump_json(exclude_defaults=True)
    CampaignCalendar.objects.create(campaign=game.campaign, name="Gregorian", reckoning=reckoning)
    present(game.campaign).filter(name="Dobbin").update(gm_notes="Bites.")
    return game


def _wound(game, flames):
    bruise = {"name": "Bruise", "healing": {"by": "time", "dice": "3", "unit": "hour"}}
    game.do("add_wound", character="Dobbin", name="Sore hoof")
    game.do("heal_wound", wound="Dobbin#1", leaves="light")
    entry = game.do("add_wound", character="Dobbin", **bruise).entry
    game.do("add_wound", character="Zoë", name="Curse", hidden=True)
    corrections.correct(game.campaign, game.campaign.owner, entry, None)
    game.do("add_wound", character="Dobbin", **bruise)
    game.do("retire", characters=["Dobbin"])
    game.do("set_condition", character="Zoë", condition="soaked")
    game.do("roll_table", {"chart": [2]}, character="Zoë", table=flames)
    if game.campaign.system == "charts":
        game.do("pressure", {"pressure": [20]}, wound="Zoë#2", healer="Lena")
    game.do("treat", wound="Zoë#2", healer="Lena" if game.campaign.system == "charts" else "Sister Wren")
    game.do("end_fight")
    undo.undo(game.campaign)
