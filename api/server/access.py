"""The names, addresses and origins that the server answers to."""

from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

_FORWARDING = ("forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")
"""Headers that a proxy adds, beside the X-Forwarded family. Their values are not believed."""


@dataclass
class Access:
    lan: bool = False
    """Whether it listens for other devices."""
    host_names: tuple[str, ...] = ()
    """Names to answer to beside localhost, in lower case."""
    origins: tuple[str, ...] = ()
    """Where phones may find the server, likeliest first, each like http://192.168.1.5:8000."""
    apps: tuple[str, ...] = ()
    """The origins of the user's own web apps, which may call the public routes."""
    everyone_needs_key: bool = False
    """Even to score cards or a photo."""
    phone_connected: bool = field(default=False, init=False)

    def is_laptop(self, request: HTTPConnection) -> bool:
        """Whether a request seems to be the laptop's own. So does a relay's, or another account's."""
        forwarded = any(name in _FORWARDING or name.startswith("x-forwarded-") for name in request.headers)
        local = request.client is not None and is_loopback(request.client.host)
        return local and not forwarded and not self.everyone_needs_key

    def links(self, key: str) -> list[str]:
        """The addresses to give a phone, key included."""
        return [f"{origin}/?key={key}" for origin in self.origins]

    def answers_to(self, host_header: str) -> bool:
        """A web site can point a name of its own at this laptop, but it cannot do so with a bare address."""
        try:
            name = (urlsplit(f"//{host_header}").hostname or "").rstrip(".")
            if name != "localhost" and name not in self.host_names:
                ip_address(name)
        except ValueError:
            return False
        return True


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_loopback
    return address.is_loopback
