"""Taking a port, and serving on it until told to stop."""

import asyncio
import errno
import logging
import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from ginsight.api.errors import Refusal
from ginsight.api.server.certificate import Certificate
from ginsight.api.server.listener import Listener
from ginsight.api.server.memory import release_large_blocks

_GRACE_SECONDS = 3
"""How long a stop waits for answers under way: enough for a photo, and a sleeping phone cannot hold it up."""


def listen(host: str, port: int) -> Listener:
    """Done before anything is printed, so that no QR code leads to a server that did not start."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        if sys.platform != "linux":
            _check_unshared(host, port)
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = (
                f"Port {port} is already in use, perhaps by another Ginsight. "
                f"Stop that program, or choose another port: --port {port % 65535 + 1}"
            )
        elif number == errno.EACCES:
            message = f"This user may not use port {port}. Choose another with --port."
        else:
            message = f"Ginsight cannot listen on “{host}”: give --host an address of this computer."
        raise Refusal("cannot_listen", message) from error
    # asyncio does this only for sockets that it opened. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Listener(listener)


def _check_unshared(host: str, port: int) -> None:
    """macOS and Windows let one server take a port on loopback while another has it on every address."""
    if other := {"0.0.0.0": "127.0.0.1", "127.0.0.1": "0.0.0.0"}.get(host):
        with socket.socket() as probe:
            # As for the listener itself, so that the connections of a server just stopped are not in the way.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((other, port))


def run(app: FastAPI, listener: Listener, certificate: Certificate | None) -> None:
    class Server(uvicorn.Server):
        async def serve(self, sockets: list[socket.socket] | None = None) -> None:
            dropping = asyncio.create_task(listener.drop_stalled())
            await super().serve(sockets)
            dropping.cancel()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.services.events.close()
            await super().shutdown(sockets)

    release_large_blocks()
    # A broken upload is the client's to hear about, not the players' at the terminal.
    logging.getLogger("python_multipart").setLevel(logging.ERROR)
    config = uvicorn.Config(
        listener.watching(app),
        log_level="error",
        access_log=False,  # it would show the key
        server_header=False,
        ws="none",
        http="h11",
        # On the loop that Windows would choose, one connection that is reset can close the listener.
        loop="asyncio:SelectorEventLoop",
        proxy_headers=False,  # a forwarded request is never the laptop's, whoever it claims to be
        timeout_graceful_shutdown=_GRACE_SECONDS,
        ssl_certfile=certificate.file if certificate else None,
        ssl_keyfile=certificate.key_file if certificate else None,
    )
    # A sleeping phone never acknowledges the end of HTTPS. With no answer cut short, that is no error.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not record.getMessage().startswith("Cancel 0 ")
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
