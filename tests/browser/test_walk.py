"""A seeded walk presses every control of every screen, with double taps, Back and reloads."""

import os
import socket
import threading
import zlib

import numpy as np
import pytest
import uvicorn
from servers import Door
from walk.explorer import Explorer
from walk.inputs import Inputs
from walk.laptop import AN_HOUR, Laptop
from walk.player import BACK, NOWHERE, RELOAD, Player
from walk.scenes import BY_CARDS, SCENES, Stage
from walk.screens import ROUTES
from walk.tables import KnowingReader

from ginsight.api.clock import Clock
from ginsight.api.live import calls
from ginsight.api.live.seats import Seats
from ginsight.api.referee import PhotoSide
from ginsight.api.server.access import Access
from ginsight.api.server.app import create_app

pytestmark = [pytest.mark.browser, pytest.mark.check]

SEED = int(os.environ.get("GINSIGHT_WALK_SEED", "1"))


@pytest.fixture(scope="module")
def chromium_flags(fake_camera):
    return fake_camera.flags


@pytest.fixture
def server(chromium, tmp_path, monkeypatch):
    """In this process, so that it has the walk's reader and clock, and cameras that know the seats."""
    monkeypatch.setattr(calls, "COUNTDOWN_SECONDS", AN_HOUR)
    monkeypatch.setattr(Seats, "sides_for", lambda *_: (PhotoSide.NEAR, PhotoSide.FAR))
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    app = create_app(
        tmp_path / "walk", Access(lan=True, origins=(f"http://127.0.0.1:{port}",)), KnowingReader()
    )
    laptop = Laptop(app)
    monkeypatch.setattr(Clock, "seconds", lambda _: laptop.seconds)
    running = uvicorn.Server(
        uvicorn.Config(laptop, log_level="error", ws="none", timeout_graceful_shutdown=1)
    )
    thread = threading.Thread(target=running.run, args=([listener],))
    thread.start()
    door = Door(f"http://127.0.0.1:{port}", tmp_path / "walk")
    door.port, door.laptop = port, laptop
    yield door
    running.should_exit = True
    thread.join()


@pytest.fixture
def stage(server, new_phone, fake_camera, client):
    # On localhost, where the page has a camera and the code for phones, but on a small phone's screen.
    # Nobody looks at it, so it is painted coarsely.
    small = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 0.5}
    phone = new_phone(NOWHERE, laptop=True, permissions=["camera"], **small)
    fake_camera.show(np.zeros((90, 160, 3), np.uint8))
    inputs = Inputs()

    def with_the_latest_key(request):
        """The walk also presses "Make a new code"."""
        request.headers["Authorization"] = f"Bearer {server.key}"
        return request

    with server.client(timeout=AN_HOUR, auth=with_the_latest_key) as own:
        stage = Stage(Player(phone, inputs), own, server.laptop, client)
        stage.game(BY_CARDS)
        inputs.backup = stage.send("GET", "/ui/backup").content
        yield stage


def test_every_control_of_every_screen(stage):
    player = stage.player
    explorer = Explorer(player, stage, SEED)
    explorer.walk(SCENES)
    print(figures_of(explorer, player))
    faults = [
        *(f"{fault}\n    after {doing}" for fault, doing in player.faults.items()),
        *(f"Never reached: {route}" for route in ROUTES if route not in player.routes),
        *(
            f"Never pressed: {control}, seen after {way}"
            for control, way in explorer.found.items()
            if control not in explorer.pressed
        ),
    ]
    assert not faults, "\n".join(faults)


def figures_of(explorer, player):
    steps = explorer.steps
    return {
        "routes": len(player.routes & {*ROUTES}),
        "controls": len(explorer.pressed),
        "steps": len(steps),
        "double taps": sum(getattr(step, "twice", False) for step in steps),
        "backs": steps.count(BACK),
        "reloads": steps.count(RELOAD),
        "fingerprint": f"{zlib.crc32(repr(steps).encode()):08x}",
    }
