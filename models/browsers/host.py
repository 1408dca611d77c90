"""A static host at its plainest: no special headers, and the site in a folder."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

FOLDER = "/some/folder/"
_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Host:
    def __init__(self, site: Path) -> None:
        self.site = site
        self.asked: list[str] = []
        self.cut_short: set[str] = set()
        """Files whose download breaks off halfway."""
        self.port = 0
        self._server: ThreadingHTTPServer | None = None
        self.start()
        self.url = f"http://localhost:{self.port}{FOLDER}"

    def start(self) -> None:
        self.stop()
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                name = self.path.removeprefix(FOLDER) or "index.html"
                host.asked.append(name)
                path = host.site / name
                if not (path.is_file() and path.resolve().is_relative_to(host.site.resolve())):
                    self.send_error(404)
                    return
                content = path.read_bytes()
                self.send_response(200)
                self.send_header("Content-Type", _TYPES.get(path.suffix, "application/octet-stream"))
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content[: len(content) // 2] if name in host.cut_short else content)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None
