"""Every route, as everyone who might ask for it."""

import re

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from campaigns.models import Invitation, Token
from characters import players
from characters.models import Player
from rules.rulesets import builtin as rulesets
from rules.tables import builtin
from tables.drafts.draft import draft_of
from tables.models import TableVersion, WoundTable
from tests.factories import CampaignFactory, UserFactory
from tests.games import StoredGame

SESSION_COOKIE = settings.SESSION_COOKIE_NAME
GMS = {"owner", "co-GM"}
ACCOUNTS = GMS | {"stranger", "admin"}
EVERYONE = ACCOUNTS | {"player", "anonymous"}
TABLE_READERS = "table export_table"
TABLE_WRITERS = "new_table import_tables preview_tables edit_table retire_table copy_table restore_table"
PLAYERS_FORMS = ("phone_ask", "phone_roll", "phone_take_back")

# Who gets in. A route is known by its name, and by whether it is under a campaign.
OPEN_TO = {
    "healthz bundle rules log_in log_out api:openapi-json api:openapi-view": EVERYONE,
    # For these, the secret in the address is the key. Everyone here is given the right one.
    "phone phone_recap phone_stream phone_manifest phone_story join": EVERYONE,
    " ".join(PLAYERS_FORMS): EVERYONE,
    f"home sample read_effects account change_password make_token library {TABLE_READERS}": ACCOUNTS,
    "upload_campaign api:list_campaigns api:make_campaign api:list_library api:read_library_table": ACCOUNTS,
    # These find only what is the account's own.
    "withdraw_token transfer_progress": ACCOUNTS,
    "people invite withdraw_link reset_password close_account": {"admin"},
    f"api:import_to_library {TABLE_WRITERS}": {"admin"},
    "api:api-root api_not_found use_table": set(),
}
IN_A_CAMPAIGN_OPEN_TO = {
    "board stream act undo redo journal fix character menu retired party_sheet save_notes": GMS,
    "waiting_roll decline roll_the_rest go_ahead": GMS,
    "campaign_rules story row_forms table_rows": GMS,
    "edit_ruleset edit_ruleset_text publish_ruleset share_ruleset export_ruleset export_ruleset_draft": GMS,
    "players player replace_link withdraw_player timeline compare_care calendar campaign_settings": GMS,
    f"campaign_tables use_table {TABLE_READERS} {TABLE_WRITERS} download_campaign old_log": GMS,
    # The account being removed is the co-GM's, who may leave.
    "remove_gm": GMS,
    "invite_gm withdraw_gm_link archive_campaign delete_campaign": {"owner"},
    "api:read_campaign api:events api:add_player api:withdraw_player api:act api:undo_change api:redo_change": GMS,
    "discord discord_test discord_retry discord_remove discord_recap": GMS,
    "api:read_discord api:set_discord api:remove_discord": GMS,
    "nights recap api:list_nights api:read_recap": GMS,
    "api:read_ruleset api:publish_ruleset api:read_characters_story": GMS,
    "api:read_journal api:correct api:prognosis api:list_tables api:import_tables api:read_table api:pick_table": GMS,
}
# Bodies good enough to get as far as the access rules.
BODIES = {
    "add_player": {"name": "Pat", "characters": []},
    "act": {"type": "end_fight"},
    **{name: {"text": rulesets.ruleset("charts").text} for name in ("read_ruleset", "publish_ruleset")},
    "correct": {"action": None},
    "make_campaign": {"name": "Mill", "system": "charts"},
    "list_tables": {"text": "1 Cut\n2 Bruise"},
    "import_tables": {"text": "1 Cut\n2 Bruise"},
    "import_to_library": {"text": "1 Cut\n2 Bruise"},
}


def routes(patterns, prefix="", namespace=""):
    for each in patterns:
        if not isinstance(each, URLResolver):
            yield namespace + (each.name or ""), prefix + str(each.pattern)
        elif each.namespace != "admin":
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, prefix + str(each.pattern), inner)


ROUTES = sorted(set(routes(get_resolver().url_patterns)))


def open_to(name, pattern):
    known = IN_A_CAMPAIGN_OPEN_TO if pattern.startswith(("c/", "api/campaigns/")) else OPEN_TO
    found = [who for names, who in known.items() if name in names.split()]
    assert found, f"Say who may open the route “{name}”."
    return found[0]


@pytest.fixture(scope="module")
def shared_world(module_db):
    address, client = world_of(StoredGame(CampaignFactory()))
    # A session that began in a test would be rolled back with it.
    for who in ACCOUNTS:
        client(who)
    return address, client


@pytest.fixture
def world(shared_world, db):
    return shared_world


def world_of(charts):
    """The cast, and a real thing for each part of an address."""
    campaign, entry = charts.campaign, charts.add("Gus").entry.key
    link, night = charts.link("Gus", role="trusted"), charts.do("start_night").entry.key
    cast = {
        "owner": campaign.owner,
        "co-GM": UserFactory(),
        "stranger": UserFactory(),
        "admin": UserFactory(admin=True),
    }
    campaign.gms.add(cast["co-GM"])
    tokens = {who: Token.issue(user, "walk") for who, user in cast.items()}
    tables, table = {}, builtin.table("slashing")
    for owner in campaign, None:
        draft = draft_of(table).model_dump_json()
        tables[owner] = WoundTable.objects.create(
            campaign=owner, version=1, name="Cuts", role="chart", draft=draft
        )
        TableVersion.objects.create(table=tables[owner], number=1, content=table.model_dump_json())
    gus, player, sessions = charts.id_of("Gus"), campaign.players.get().id, {}

    def address(pattern):
        in_campaign = pattern.startswith(("c/", "api/campaigns/"))
        key = entry if "journal" in pattern else gus
        parts = {
            "campaign_id": campaign.id,
            "id": campaign.id if pattern.startswith("api/") else key,
            "key": tables[campaign if in_campaign else None].key
            if re.search("tables|library", pattern)
            else key,
            "character": key,
            "character_id": key,
            "entry": entry,
            "night": night,
            "player": player,
            "player_id": player,
            "secret": (Invitation.issue("account") if "join" in pattern else link).split("/")[2],
            "user_id": cast["co-GM"].pk,
            "token_id": campaign.owner.tokens.get().pk,
            "invitation_id": 1,
            "type": "end_fight",
            "name": "gm.css",
            "extension": "csv",
            "waiting_id": "none",
            "roll": "none",
            "offer": "none",
            "number": 1,
            "version": 1,
        }
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(parts[part[1]]), pattern).replace(
            "^api/", "api/none"
        )

    def client(who, **options):
        visitor = Client(
            headers={"Authorization": f"Bearer {tokens.get(who, link.split('/')[2])}"}, **options
        )
        if who in sessions:
            visitor.cookies[SESSION_COOKIE] = sessions[who]
        elif who in cast:
            visitor.force_login(cast[who])
            sessions[who] = visitor.cookies[SESSION_COOKIE].value
        return visitor

    return address, client


def is_let_in(response):
    sent_to_log_in = response.status_code == 302 and "next=" in response.url
    return response.status_code not in (401, 403, 404, 405) and not sent_to_log_in


def ask(client, name, url):
    """Asks in every way, and takes back whatever that did."""
    is_api = url.startswith("/api/")
    body = {"data": BODIES.get(name.removeprefix("api:"), {}), "content_type": "application/json"}
    asks = [lambda: client.get(url, {"screen": "board"})]
    asks.append(lambda: client.post(url, **body) if is_api else client.post(url, {"system": "charts"}))
    asks += [lambda: client.delete(url), lambda: client.put(url, **body)] if is_api else []
    for each in asks:
        with transaction.atomic():
            response = each()
            transaction.set_rollback(True)
        yield response


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "pattern"), ROUTES, ids=[re.sub("static/\\w+", "static", p) for _, p in ROUTES]
)
def test_a_route_lets_in_only_whom_it_should(world, name, pattern):
    address, client = world
    url, let_in = address(pattern), set()
    for who in EVERYONE:
        for response in ask(client(who), name, url):
            assert response.status_code < 500
            assert "script-src" not in response["Content-Security-Policy"]
            assert "default-src 'self'" in response["Content-Security-Policy"]
            assert response["Referrer-Policy"] == "strict-origin"
            assert "no-store" in response["Cache-Control"] or name == "bundle"
            let_in |= {who} if is_let_in(response) else set()
    sharing = [open_to(other, pattern) for other, same in ROUTES if same == pattern]
    assert let_in == set().union(*sharing)
    # The API and a player's forms use no cookie.
    if not (url.startswith("/api/") or name in PLAYERS_FORMS):
        assert client("owner", enforce_csrf_checks=True).post(url, {"system": "charts"}).status_code == 403


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "pattern"), ROUTES, ids=[name for name, _ in ROUTES])
def test_with_lan_other_devices_reach_only_players_pages(world, settings, name, pattern):
    address, client = world
    settings.LAN_URL = "http://192.168.1.20:8000"
    let_in = any(map(is_let_in, ask(client("owner", REMOTE_ADDR="192.168.1.21"), name, address(pattern))))
    assert let_in == pattern.startswith(("p/", "static/"))


def test_log_in_from_the_lan_is_a_choice_of_its_own(world, settings):
    settings.LAN_URL, settings.LAN_LOGIN = "http://192.168.1.20:8000", True
    assert Client(REMOTE_ADDR="192.168.1.21").get("/log-in/").status_code == 200


def test_the_admin_site_is_for_admins(world):
    _, client = world
    assert {who for who in EVERYONE if is_let_in(client(who).get("/admin/campaigns/user/"))} == {"admin"}


def test_a_link_that_only_watches_can_only_read(world):
    address, client = world
    Player.objects.update(role="watch")
    for name, pattern in ROUTES:
        if pattern.startswith("p/"):
            assert client("player").post(address(pattern)).status_code == (
                403 if name in PLAYERS_FORMS else 405
            )


def test_a_players_forms_need_the_links_secret(world):
    address, client = world
    urls = [address(pattern) for name, pattern in ROUTES if name in PLAYERS_FORMS]
    players.replace_link(Player.objects.get())
    assert [client("owner").post(url).status_code for url in urls] == [404] * len(PLAYERS_FORMS)
