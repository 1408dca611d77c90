"""Who may use the server: the laptop itself, and devices that hold its key."""

import secrets
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from ginsight.api.log.files import folder_errors, write_whole

_KEY_BYTES = 16
"""128 bits cannot be guessed, and still make a QR code coarse enough to scan from a terminal."""

_FORWARDING = ("forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")
"""Headers that a proxy adds, beside the X-Forwarded family. Their values are not believed."""


class Key:
    """The secret in the QR code. It is kept in the data folder, so phones stay in after a restart."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "key.txt"
        self.text = ""
        if not self.reload():
            self.reset()

    def reload(self) -> bool:
        """Take up the key in the file, which another server on this folder may have reset. True if it is new."""
        with folder_errors(self._path.parent):
            kept = self._path.read_text("utf-8-sig", "replace").strip() if self._path.exists() else ""
        if kept == self.text or len(kept) < _KEY_BYTES or not (kept.isascii() and kept.isalnum()):
            return False
        self.text = kept
        return True

    def reset(self) -> None:
        text = secrets.token_hex(_KEY_BYTES)
        with folder_errors(self._path.parent):
            write_whole(self._path, f"{text}\n".encode())
        self.text = text

    def matches(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self.text.encode())


@dataclass
class Access:
    key: Key | None = None
    """Without one, only the laptop is served."""
    host_names: tuple[str, ...] = ()
    """Names to answer to beside localhost, in lower case."""
    origins: tuple[str, ...] = ()
    """Where phones may find the server, likeliest first, each like http://192.168.1.5:8000."""
    apps: tuple[str, ...] = ()
    """The origins of the user's own web apps, which may call the public routes."""
    everyone_needs_key: bool = False
    """For a server behind a relay, through which every request seems to come from the laptop itself."""
    phone_connected: bool = field(default=False, init=False)

    def is_laptop(self, request: HTTPConnection) -> bool:
        """Whether a request is the laptop's own, and needs no key."""
        forwarded = any(name in _FORWARDING or name.startswith("x-forwarded-") for name in request.headers)
        local = request.client is not None and is_loopback(request.client.host)
        return local and not forwarded and not self.everyone_needs_key

    def links(self) -> list[str]:
        """The addresses to give a phone, key included."""
        return [f"{origin}/?key={self.key.text}" for origin in self.origins] if self.key else []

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
