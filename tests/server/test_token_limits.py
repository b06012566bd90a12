"""Tokens that are limited to a campaign or to reading, on every route, and calls from other sites."""

import pytest
from django.test import Client
from django.urls import resolve

from campaigns import deleting
from campaigns.models import Token
from tests.factories import CampaignFactory, UserFactory
from tests.server.test_routes import BODIES, ROUTES, ask, world_of

PUBLIC = ("api:openapi-json", "api:openapi-view", "api:api-root")
API_ROUTES = {pattern: name for name, pattern in ROUTES if name.startswith("api:") and name not in PUBLIC}
ORIGIN = {"Origin": "https://tabletop.example"}


def bearer(user, **limits):
    return Client(headers={"Authorization": f"Bearer {Token.issue(user, 'Macro', **limits)}"})


@pytest.mark.sweep
def test_every_route_holds_a_token_to_its_limits(charts, gm):
    address, _ = world_of(charts)
    urls = {pattern: address(pattern) for pattern in API_ROUTES}
    gm.is_superuser = True
    gm.save()
    full, reading = bearer(gm), bearer(gm, read_only=True)
    here, elsewhere = (bearer(gm, campaign_id=c.pk) for c in (charts.campaign, CampaignFactory(owner=gm)))
    assert len(urls) > 15
    for pattern, url in urls.items():
        name = next((n for n, p in ROUTES if p == pattern and n[4:] in BODIES), resolve(url).view_name)
        answers = zip(*(ask(client, name, url) for client in (full, reading, here, elsewhere)), strict=True)
        for usual, *limited in answers:
            status, is_read = usual.status_code, usual.request["REQUEST_METHOD"] == "GET"
            if status == 405:
                expected = [405] * 3
            elif charts.campaign.id in url:
                expected = [status if is_read else 403, status, 404]
            else:
                in_a_campaign = status if is_read and url == "/api/campaigns" else 403
                expected = [status if is_read else 403, in_a_campaign, in_a_campaign]
            assert [each.status_code for each in limited] == expected, (url, usual.request["REQUEST_METHOD"])


def test_a_limited_token_lists_only_its_campaign(charts, gm):
    CampaignFactory(owner=gm)
    listed = bearer(gm, campaign_id=charts.campaign.pk).get("/api/campaigns").json()["campaigns"]
    assert [each["id"] for each in listed] == [charts.campaign.id]


def test_the_account_page_makes_one_for_ones_own_campaigns_only(charts, as_gm):
    refused = as_gm.post("/account/tokens/", {"name": "Bot", "campaign": CampaignFactory().pk})
    assert "no longer among yours" in refused.text
    made = as_gm.post("/account/tokens/", {"name": "Bot", "campaign": charts.campaign.pk, "read_only": "on"})
    assert "only reads The Salt Road" in made.text
    assert Token.objects.values_list("campaign", "read_only").get() == (charts.campaign.pk, True)


def test_it_ends_with_its_campaign_or_its_gms_place_there(charts, gm, as_gm):
    campaign, other = charts.campaign, UserFactory()
    campaign.gms.add(other)
    clients = [bearer(other, campaign_id=campaign.pk), bearer(gm, campaign_id=campaign.pk), bearer(gm)]
    as_gm.post(f"/c/{campaign.id}/gms/{other.pk}/remove/")
    assert [each.get("/api/campaigns").status_code for each in clients] == [401, 200, 200]
    deleting.discard(campaign.pk)
    assert [each.get("/api/campaigns").status_code for each in clients] == [401, 401, 200]


def test_the_command_makes_one_and_its_stream_works_across_sites(installation, server):
    path, _ = server.campaign("charts", "Gus")
    assert "not a GM of any campaign" in installation.refusal("token", "gm", "--campaign", "Moor")
    server.token = installation.ok("token", "gm", "--campaign", "mill", "--read-only").strip()
    with server.open("GET", f"{path}/events", **ORIGIN) as stream:
        assert (stream.status, stream.getheader("Access-Control-Allow-Origin")) == (200, "*")
    assert [server.request(*each)[0] for each in (("POST", f"{path}/undo"), ("GET", "/api/tables"))] == [
        403,
        403,
    ]


def cors_headers(response):
    return {name.lower() for name in response.headers if name.lower().startswith("access-control")}


def test_a_preflight_is_answered_only_for_a_call_to_the_api_with_a_token(client, db):
    def preflight(path, headers):
        asked = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Headers": headers}
        return client.options(path, headers=ORIGIN | asked)

    allowed = preflight("/api/campaigns", "content-type, Authorization")
    assert (allowed.status_code, allowed["Access-Control-Allow-Origin"]) == (204, "*")
    assert "access-control-allow-credentials" not in cors_headers(allowed)
    assert not cors_headers(preflight("/api/campaigns", "content-type"))
    assert not cors_headers(preflight("/account/", "authorization"))


def test_other_sites_can_read_answers_to_a_token_and_never_to_a_cookie(gm, as_gm):
    for client in bearer(gm), Client(headers={"Authorization": "Bearer wrong"}):
        for path in "/api/campaigns", "/api/nothing":
            response = client.get(path, headers=ORIGIN)
            assert (cors_headers(response), response.cookies) == ({"access-control-allow-origin"}, {})
    with_cookie = as_gm.get("/api/campaigns", headers=ORIGIN)
    assert (with_cookie.status_code, cors_headers(with_cookie)) == (401, set())
    assert not cors_headers(as_gm.get("/account/", headers=ORIGIN | {"Authorization": "Bearer any"}))
