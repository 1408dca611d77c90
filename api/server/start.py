"""Starting the server from the terminal, and telling the players how to reach it."""

import io
import re
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import segno
from rich.console import Console

from ginsight.api.errors import Refusal
from ginsight.api.server.access import Access, is_loopback
from ginsight.api.server.addresses import lan_addresses
from ginsight.api.server.app import create_app
from ginsight.api.server.awake import keep_awake
from ginsight.api.server.certificate import Certificate, kept_certificate
from ginsight.api.server.key import Key
from ginsight.api.server.running import listen, run
from ginsight.api.text import printable

_EVERY_INTERFACE = ("0.0.0.0", "::")

_BROWSER_WARNING = """
Each browser will warn that the connection is not private, because this laptop made its own
certificate. Choose Advanced, then Proceed (in Safari: Show Details, then visit this website).
Chrome asks again after a week.
To be sure that it is this laptop, compare the certificate's SHA-256 fingerprint with:
"""


def start(
    data: Path,
    *,
    host: str,
    port: int,
    lan: bool,
    names: Sequence[str],
    apps: Sequence[str],
    require_key: bool,
    open_page: bool,
    new_key: bool,
    https: bool,
    certificate: Certificate | None,
) -> None:
    access = Access(
        lan=lan or not is_loopback(host),
        host_names=tuple(map(_host_name, names if ":" in host else [*names, host])),
        apps=tuple(map(app_origin, apps)),
        everyone_needs_key=require_key,
    )
    with listen(host, port) as listener:
        app = create_app(data, access)  # first, so that a folder it refuses is left untouched
        key: Key = app.state.key
        if new_key:
            key.reset()
        hosts = []
        if access.lan:
            hosts = lan_addresses() if host in _EVERY_INTERFACE else [host]
        laptop = "localhost" if host in (*_EVERY_INTERFACE, "127.0.0.1") else host
        explanation = ""
        if certificate:
            certificate.read()
        elif https:
            certificate = kept_certificate(data, [laptop, "127.0.0.1", *hosts, *access.host_names])
            explanation = _BROWSER_WARNING + certificate.fingerprint

        def origin(name: str) -> str:
            bracketed = f"[{name}]" if ":" in name else name
            return f"{'https' if certificate else 'http'}://{bracketed}:{listener.getsockname()[1]}"

        access.origins = tuple(map(origin, hosts))
        _welcome(access, key.text, origin(laptop), data, explanation)
        if access.lan or require_key:
            keep_awake()
        if open_page:
            # Other accounts can read a browser's command line, so that gets no key.
            page = f"{origin(laptop)}/?ticket={key.new_ticket()}"
            # On a thread, since a browser that runs in the terminal returns only when it is closed.
            Thread(target=webbrowser.open, args=[page], daemon=True).start()
        run(app, listener, certificate)


def _host_name(given: str) -> str:
    """As a browser would send it."""
    try:
        name = given.strip().rstrip(".").encode("idna").decode().lower()
    except UnicodeError:
        name = ""
    if not re.fullmatch(r"[a-z0-9_.-]+", name):
        raise Refusal("bad_host", f"“{given}” is not a host name. Give one like laptop.local, with no port.")
    return name


def app_origin(given: str) -> str:
    """As a browser would send it: in lower case, with no default port and no slash at the end."""
    with suppress(ValueError, Refusal):
        parts = urlsplit(given.strip())
        if parts.scheme and parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            name = f"[{parts.hostname}]" if ":" in parts.hostname else _host_name(parts.hostname)
            usual = parts.port in (None, {"http": 80, "https": 443}.get(parts.scheme))
            return f"{parts.scheme}://{name}" + ("" if usual else f":{parts.port}")
    raise Refusal(
        "bad_origin", f"“{given}” is not an origin. Give one like http://localhost:5173, with no path."
    )


def _welcome(access: Access, key: str, laptop: str, data: Path, explanation: str) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    names = [name for name in access.host_names if not is_loopback(name)]
    proxied = not access.lan and (names or access.everyone_needs_key)
    if links := access.links(key):
        console.print("Scan this with a phone on the same Wi-Fi:\n")
        if console.encoding.startswith("utf") or console.encoding == "cp437":
            code = io.StringIO()
            segno.make_qr(links[0]).terminal(code, border=2, compact=True)
            # The blocks are the code's light squares, whatever the terminal's own colours.
            console.print(code.getvalue().rstrip("\n"), style="bright_white on black")
        console.print(f"\nOn a phone:     {links[0]}")
        for link in links[1:]:
            console.print(f"  or else:      {link}")
    elif proxied:
        console.print("Phones can connect only through a proxy. Each opens its address once, with the key.\n")
        console.print(f"The key:        {key}")
        console.print(f"For example:    https://{names[0] if names else 'YOUR-PROXY'}/?key={key}")
    console.print(f"On this laptop: {laptop}/?key={key}")
    console.print(f"Games are in:   {printable(str(data))}")
    if not (access.lan or proxied):
        console.print("To let phones in, start with --lan.")
    elif not (links or proxied):
        console.print("This laptop is on no network. Join the phones' Wi-Fi or a hotspot, and start again.")
    else:
        console.print("Keep this laptop awake with its lid open: phones cannot reach it while it sleeps.")
    if explanation:
        console.print(explanation)
    console.print("\nPress Ctrl+C to stop.")
