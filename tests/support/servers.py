"""A real `ginsight serve` in a process of its own, on loopback."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from ginsight.api.server.key import Key

GINSIGHT = [sys.executable, "-c", "from ginsight.api.cli import main; main()"]


class Door:
    """The ways into a running server, given its `url` and its `data` folder."""

    def __init__(self, url, data):
        self.url, self.data = url, Path(data)

    @property
    def key(self):
        return (self.data / "key.txt").read_text().strip()

    def client(self, **options):
        """An HTTP client that has the key."""
        import httpx  # which a clean installation lacks

        # Loading the trusted certificates would add 35 ms to every test.
        options = {"timeout": 60, "verify": False, "trust_env": False, **options}
        return httpx.Client(base_url=self.url, headers={"Authorization": f"Bearer {self.key}"}, **options)

    def let_in(self, context, origin):
        """Make a Playwright context one that has opened the link before."""
        key = Key(self.data)
        context.add_cookies([{"name": key.cookie_name, "value": key.cookie, "url": origin, "httpOnly": True}])


class Server(Door):
    """Takes a free port at its first start, and the same one at each later start."""

    def __init__(self, data, *flags, command=GINSIGHT):
        super().__init__(None, data)
        self._command = command
        self._arguments = ["serve", "--host", "127.0.0.1", "--data", str(data), *map(str, flags)]
        self.port = 0
        self.process = None

    def start(self):
        self._errors = tempfile.NamedTemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 - closed by _end
        self.process = self._launch([*self._arguments, "--port", str(self.port)])
        self.welcome = ""
        # The port is listening before this is printed, so requests can follow at once.
        while "Ctrl+C" not in self.welcome and (line := self.process.stdout.readline()):
            self.welcome += line
        found = re.search(r"laptop: (https?)://localhost:(\d+)", self.welcome)
        if not found:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{self.welcome}{self.errors}")
        self.port = int(found[2])
        self.url = f"{found[1]}://127.0.0.1:{self.port}"
        return self

    def _launch(self, arguments):
        command = [*self._command, *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors, encoding="utf-8")

    def stop(self):
        self._end("terminate")

    def kill(self):
        self._end("kill")

    def _end(self, signal):
        if self.process is None:
            return
        process, self.process = self.process, None
        with process, self._errors:
            getattr(process, signal)()
            try:
                process.wait(20)
            finally:
                process.kill()
            self._errors.seek(0)
            self.errors = self._errors.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
