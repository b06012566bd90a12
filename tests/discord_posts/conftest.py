import socket
from datetime import timedelta

import pytest
from django.utils import timezone

from discord_posts import webhooks
from discord_posts.delivery import take_turn
from tests.discord_posts.stand_in import StandIn


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Fails a test before it could connect to anything but a stand-in."""
    connect = socket.create_connection

    def guarded(address, *more, **options):
        assert address[0] == "127.0.0.1"
        return connect(address, *more, **options)

    monkeypatch.setattr(socket, "create_connection", guarded)


@pytest.fixture
def discord(settings):
    with StandIn() as stand_in:
        settings.WEBHOOK_HOSTS = {("127.0.0.1", stand_in.server_port)}
        yield stand_in


@pytest.fixture
def game(charts, discord):
    """A campaign with Gus and Mira, and then a webhook."""
    charts.add("Gus")
    charts.add("Mira")
    webhooks.configure(charts.campaign, discord.url, None)
    return charts


@pytest.fixture
def deliver(charts, discord):
    """Does the worker's job until it would have to wait, and returns what the channel then shows."""

    def deliver():
        while (again := take_turn(charts.campaign.pk)) and again <= timezone.now():
            pass
        return discord.channel

    return deliver


@pytest.fixture
def pass_time(monkeypatch):
    """Moves the real clock on."""

    def pass_time(**span):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**span))

    return pass_time
