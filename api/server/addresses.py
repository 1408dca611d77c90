"""The laptop's addresses, read from its network interfaces without sending a packet."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import psutil

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|lxc|lxd|cni|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard|zerotier|wintun",
    re.IGNORECASE,
)
"""Interfaces of containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach."""

_VIRTUALBOX = IPv4Network("192.168.56.0/24")
"""Its adapter on Windows has an ordinary name, such as Ethernet 2."""

_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The ranges that routers hand out, commonest first."""


def lan_addresses() -> list[str]:
    """The laptop's IPv4 addresses, the one likeliest to reach a phone first."""
    # Windows goes on listing the last address of an adapter that is unplugged.
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return likeliest_first(
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name not in down
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    ranked = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            virtual = bool(_VIRTUAL.search(name)) or address in _VIRTUALBOX
            ranked.append((virtual, [address not in home for home in _HOME_NETWORKS], text))
    return list(dict.fromkeys(text for *_, text in sorted(ranked)))
