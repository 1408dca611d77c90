"""Who may use the server: the laptop itself, and devices that hold its key."""

import secrets
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from urllib.parse import urlsplit

from ginsight.api.store.files import folder_errors, write_whole

_KEY_BYTES = 16
"""128 bits cannot be guessed, and still make a QR code coarse enough to scan from a terminal."""


class Key:
    """The secret in the QR code. It is kept in the data folder, so phones stay in after a restart."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "key.txt"
        with folder_errors(folder):
            kept = self._path.read_text("utf-8-sig", "replace").strip() if self._path.exists() else ""
        self.text = kept
        if len(kept) < _KEY_BYTES or not (kept.isascii() and kept.isalnum()):
            self.reset()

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
    phone_connected: bool = field(default=False, init=False)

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
