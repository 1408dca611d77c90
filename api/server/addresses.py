"""The laptop's addresses, read from its network interfaces without sending a packet."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|lxc|lxd|cni|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard|zerotier|wintun",
    re.IGNORECASE,
)
"""Interfaces of containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach."""

_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The ranges that routers hand out, commonest first."""


def lan_addresses() -> list[str]:
    """The laptop's IPv4 addresses, the one likeliest to reach a phone first."""
    adapters = ifaddr.get_adapters()
    return likeliest_first((a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str))


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    ranked = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if not (address.is_loopback or address.is_link_local or address.is_unspecified):
            ranked.append(
                (bool(_VIRTUAL.search(name)), [address not in home for home in _HOME_NETWORKS], text)
            )
    return list(dict.fromkeys(text for *_, text in sorted(ranked)))
