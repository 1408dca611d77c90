"""Chromium, a real server, and phones that reach it as they would on a home network."""

import os
import shutil
from functools import cache
from uuid import uuid4

import pytest
from fake_camera import ALLOW_CAMERA, FakeCamera
from forked_servers import ForkedServer
from phones import HOST, NO_DOUBLE_TAP_WAIT, Phone
from playwright.sync_api import expect, sync_playwright
from servers import Server
from tabs import Tabs

PATIENCE_MS = 30_000
"""Only a failing test waits this long."""
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_SHELL = "chromium-headless-shell"
"""The same engine without the browser's own windows, which take a quarter of a test's time to set up."""
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]


@pytest.fixture(scope="module")
def chromium_flags():
    """Override in a module that needs more, such as a fake camera."""
    return []


@pytest.fixture(scope="module")
def fake_camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera"))


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def playwright():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as running:
        yield running


def _launch(playwright, flags):
    named = os.environ.get("GINSIGHT_CHROMIUM")
    # The shell has no permissions of its own, so it gives a page the camera only if a flag says to.
    usual = (_SHELL, *_NAMES) if not flags or ALLOW_CAMERA in flags else _NAMES
    path = next(filter(None, map(shutil.which, [named] if named else usual)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("No Chromium was found. Put it on PATH, or name it in GINSIGHT_CHROMIUM.")
    return playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])


@pytest.fixture(scope="package")
def usual_tabs(playwright):
    """Gives those of the browser that all modules without flags share."""
    return cache(lambda: Tabs(_launch(playwright, [])))


@pytest.fixture(scope="module")
def tabs(playwright, usual_tabs, chromium_flags):
    if not chromium_flags:
        yield usual_tabs()
        return
    with _launch(playwright, chromium_flags) as browser:
        yield Tabs(browser)


@pytest.fixture(scope="module")
def chromium(tabs):
    return tabs.browser


@pytest.fixture(scope="session")
def ginsight_command():
    """Override in a module that needs another than `ginsight`, such as one with its own reader."""


@pytest.fixture(scope="session")
def ports():
    """Those that servers have had. On the same one, a tab still has the page's files."""
    return [0]


@pytest.fixture(scope="module")
def server(chromium, ginsight_command, ports, tmp_path_factory):
    arguments = tmp_path_factory.mktemp("data"), "--lan", "--allow-host", HOST
    running = Server(*arguments, command=ginsight_command) if ginsight_command else ForkedServer(*arguments)
    running.port = ports[-1]
    try:
        running.start()
    except RuntimeError:  # another process has taken the port meanwhile
        running.port = 0
        running.start()
    ports.append(running.port)
    yield running
    running.stop()


class Api:
    """Sets a scene, and checks what was really stored."""

    def __init__(self, client):
        self.client = client

    def start(self, players=("Ann", "Bo"), **rules):
        body = {"players": players, "rules": rules}
        return self.client.post("/api/v1/games", json=body).raise_for_status().json()["id"]

    def add(self, game, **hand):
        body = {"request_id": uuid4().hex, **hand}
        return self.client.post(f"/api/v1/games/{game}/hands", json=body).raise_for_status().json()

    def win(self, game, *wins):
        """Each win is (player, points), by a knock."""
        for player, points in wins:
            self.add(game, knocked_by=player, knocker_count=1, defender_count=1 + points)

    def strike(self, game, place):
        hand = self.sheet(game)["hands"][place]["id"]
        self.client.delete(f"/api/v1/games/{game}/hands/{hand}").raise_for_status()

    def sheet(self, game):
        return self.client.get(f"/api/v1/games/{game}").raise_for_status().json()

    def results(self, game):
        return [(hand["winner"], hand["points"]) for hand in self.sheet(game)["hands"]]


@pytest.fixture
def api(server):
    with server.client(timeout=PATIENCE_MS / 1000) as client:
        yield Api(client)


@pytest.fixture
def game(api, rules):
    return api.start(**rules)


@pytest.fixture
def new_phone(tabs, server, request):
    """Opens a device with storage of its own. Any console error on it fails the test.

    With `laptop` it is a wide screen on localhost, which is a secure context.
    """
    phones = []

    def open_phone(address="/", laptop=False, **options):
        options = {"has_touch": True, "reduced_motion": "reduce", **(LAPTOP if laptop else PHONE), **options}
        if os.environ.get("GINSIGHT_SCREENSHOTS") and not laptop:
            options["device_scale_factor"] = 2
        page = tabs.take("" if request.node.get_closest_marker("check") else NO_DOUBLE_TAP_WAIT, **options)
        page.set_default_timeout(PATIENCE_MS)
        phones.append(Phone(page, f"http://{'localhost' if laptop else HOST}:{server.port}"))
        server.let_in(page.context, phones[-1].origin)
        tabs.watch(page)
        phones[-1].open(address)
        assert page.evaluate("isSecureContext") == laptop
        return phones[-1]

    yield open_phone
    errors = [error for phone in phones for error in phone.unexpected_errors()]
    for phone in phones:
        phone.stop_listening()
        tabs.give_back(phone.page, phone.origin)
    assert errors == []


@pytest.fixture
def phone(new_phone, game):
    return new_phone(f"/game/{game}")
