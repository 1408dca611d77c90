"""The secret that opens the stored data, and the two things that stand in for it in a browser."""

import hmac
import secrets
import time
import zlib
from pathlib import Path

from ginsight.api.log.files import folder_errors, write_whole

_KEY_BYTES = 16
"""128 bits cannot be guessed, and still make a QR code coarse enough to scan from a terminal."""

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep one."""

TICKET_SECONDS = 600


class Key:
    """It is kept in the data folder, so devices stay in after a restart."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "key.txt"
        self._tickets: dict[str, float] = {}
        # A host's ports share their cookies, so two servers must not use one name.
        self.cookie_name = f"ginsight_{zlib.crc32(bytes(folder.resolve())):x}"
        self.text = ""
        if not self.reload():
            self.reset()

    def reload(self) -> bool:
        """Take up the key in the file, which another server on this folder may have reset. True if it is new."""
        with folder_errors(self._path.parent):
            kept = self._path.read_text("utf-8-sig", "replace").strip() if self._path.exists() else ""
        if kept == self.text or len(kept) < _KEY_BYTES or not (kept.isascii() and kept.isalnum()):
            return False
        self.text, self._tickets = kept, {}
        return True

    def reset(self) -> None:
        text = secrets.token_hex(_KEY_BYTES)
        with folder_errors(self._path.parent):
            write_whole(self._path, f"{text}\n".encode())
        self.text, self._tickets = text, {}

    @property
    def cookie(self) -> str:
        """Not the key itself, which would then show in the logs of any other server on this host."""
        return hmac.digest(self.text.encode(), b"cookie", "sha256").hex()

    @property
    def cookie_header(self) -> dict[str, str]:
        # Not Secure, even under --https: it must still be accepted after a restart on plain HTTP.
        terms = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        return {"Set-Cookie": f"{self.cookie_name}={self.cookie}; {terms}"}

    def new_ticket(self) -> str:
        """For an address that others may see. It lets one browser in, within ten minutes."""
        ticket, now = secrets.token_hex(_KEY_BYTES), time.time()
        self._tickets = {each: end for each, end in self._tickets.items() if end > now}
        self._tickets[ticket] = now + TICKET_SECONDS
        return ticket

    def honours(self, ticket: str, *, spend: bool) -> bool:
        return (self._tickets.pop if spend else self._tickets.get)(ticket, 0.0) > time.time()


def same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())
