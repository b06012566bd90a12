"""This machine's addresses on the local network."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

# Adapters by their names on Linux and macOS, and by their descriptions on Windows.
VPN = re.compile(r"^(tun|tap|utun|wg|zt|ppp|ipsec)|tailscale|wireguard|zerotier|tunnel|vpn", re.IGNORECASE)
VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet)|virtual|vmware", re.IGNORECASE)
# Reserved for documentation, so that only the default route leads there.
NOWHERE = ("203.0.113.1", 9)


def lan_addresses() -> list[str]:
    """Returns this machine's IPv4 addresses, starting with the one that a phone is likeliest to reach."""
    default = default_route_address()

    def rank(adapter: str, address: str) -> tuple[bool, ...]:
        # A VPN may take over the default route, and a virtual switch may carry the real network.
        is_vpn, is_virtual = bool(VPN.search(adapter)), bool(VIRTUAL.search(adapter))
        return is_vpn, address != default, is_virtual, not address.startswith("192.168.")

    found = [
        (rank(adapter.nice_name, ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return [address for _, address in sorted(found)]


def default_route_address() -> str | None:
    """Returns the address that the default route leaves from, or None if there is no such route."""
    # Connecting a UDP socket sends nothing: it only has the system choose a route.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(NOWHERE)
        except OSError:
            return None
        return str(probe.getsockname()[0])
