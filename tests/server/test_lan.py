import argparse
import os
import socket
from unittest.mock import Mock

import pytest
from ifaddr import IP, Adapter

from server import lan, serving

WIFI = "10.0.0.23"


def plug_in(monkeypatch, adapters, default):
    found = [Adapter(name, name, [IP(address, 24, name)]) for name, address in adapters.items()]
    found.append(Adapter("lo", "lo", [IP("127.0.0.1", 8, "lo"), IP(("::1", 0, 0), 128, "lo")]))
    found.append(Adapter("eth9", "eth9", [IP("169.254.1.1", 16, "eth9")]))
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(lan, "default_route_address", lambda: default)


@pytest.mark.parametrize(
    ("other", "address", "default"),
    [
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1", WIFI),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.80.1", None),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", None),
        ("docker0", "192.168.16.1", None),
        # Unplugged, with a fixed address.
        ("Realtek PCIe GbE Family Controller", "192.168.0.2", WIFI),
        ("Tailscale Tunnel", "100.70.1.2", "100.70.1.2"),
        ("utun3", "192.168.9.2", "192.168.9.2"),
    ],
)
def test_the_wifi_comes_before_other_adapters(monkeypatch, other, address, default):
    plug_in(monkeypatch, {other: address, "Intel(R) Wi-Fi 6 AX201": WIFI}, default)
    assert lan.lan_addresses() == [WIFI, address]


def test_a_virtual_switch_that_has_the_default_route_is_the_real_network(monkeypatch):
    plug_in(monkeypatch, {"Ethernet": "192.168.0.2", "Hyper-V Virtual Ethernet Adapter": WIFI}, WIFI)
    assert lan.lan_addresses()[0] == WIFI


def test_the_system_says_which_address_a_route_leaves_from(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as target:
        target.bind(("127.0.0.1", 0))
        monkeypatch.setattr(lan, "NOWHERE", target.getsockname())
        assert lan.default_route_address() == "127.0.0.1"
    monkeypatch.setattr("socket.socket.connect", Mock(side_effect=OSError("Network is unreachable")))
    assert lan.default_route_address() is None


def test_the_start_names_the_other_addresses_and_the_firewall(db, monkeypatch, settings, capsys):
    plug_in(monkeypatch, {"docker0": "172.17.0.1", "wlan0": WIFI}, WIFI)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    others = serving._open_to_lan(argparse.Namespace(lan="", lan_login=False), 8000)
    settings.LAN_URL = os.environ["WOUNDBOOK_LAN_URL"]
    serving._announce("http://localhost:8000", others)
    said = capsys.readouterr().out
    assert all(words in said for words in (f"http://{WIFI}:8000", "--lan 172.17.0.1", "firewall"))
