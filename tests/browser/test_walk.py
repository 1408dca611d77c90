"""A seeded walk presses every control of every screen, with double taps, Back and reloads."""

import os
import socket
import threading
import warnings
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from walk.explorer import Explorer
from walk.inputs import Inputs
from walk.player import BACK, NOWHERE, RELOAD, Player
from walk.scenes import BY_CARDS, SCENES, Stage
from walk.screens import ROUTES
from walk.tables import KnowingReader

from ginsight.api.clock import Clock
from ginsight.api.server.access import Access, Key
from ginsight.api.server.app import create_app
from ginsight.api.usecases import calls

pytestmark = [pytest.mark.browser, pytest.mark.check]

SEED = int(os.environ.get("GINSIGHT_WALK_SEED", "1"))
MOST_WALKS = 4
"""Clocks and the camera make no two walks quite alike, so a control that one meets by chance may not come up again."""
AN_HOUR = 3600.0


@pytest.fixture(scope="module")
def chromium_flags(fake_camera):
    return fake_camera.flags


@pytest.fixture
def server(chromium, tmp_path, monkeypatch):
    """In this process, so that it has the walk's reader, and a countdown that ends only when a scene says so."""
    monkeypatch.setattr(calls, "COUNTDOWN_SECONDS", AN_HOUR)
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    app = create_app(tmp_path, Access(Key(tmp_path), origins=(f"http://127.0.0.1:{port}",)), KnowingReader())
    running = uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none", timeout_graceful_shutdown=1))
    thread = threading.Thread(target=running.run, args=([listener],))

    def end_countdown():
        seconds = Clock.seconds
        monkeypatch.setattr(Clock, "seconds", lambda clock: seconds(clock) + AN_HOUR)
        app.state.services.calls.save_due()

    thread.start()
    yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}", end_countdown=end_countdown)
    running.should_exit = True
    thread.join()


@pytest.fixture
def stage(server, new_phone, fake_camera):
    # On localhost, where the page has a camera and the code for phones, but on a small phone's screen.
    # Nobody looks at it, so it is painted coarsely.
    small = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 0.5}
    phone = new_phone(NOWHERE, laptop=True, permissions=["camera"], **small)
    inputs = Inputs()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=AN_HOUR) as client:
        stage = Stage(Player(phone, inputs), client, fake_camera, server.end_countdown)
        stage.game(BY_CARDS)
        inputs.files[".json"] = stage.send("GET", stage.url("/export.json")).content
        inputs.files[".zip"] = stage.send("GET", "/ui/backup").content
        yield stage


def test_every_control_of_every_screen(stage):
    player, pressed, recurring = stage.player, set(), set()
    for seed in range(SEED, SEED + MOST_WALKS):
        explorer, player.slips = Explorer(player, stage, seed), {}
        explorer.walk(SCENES)
        pressed |= explorer.pressed
        print(figures_of(explorer, player))
        assert not player.faults, "\n".join(
            f"{fault}\n    after {doing}" for fault, doing in player.faults.items()
        )
        shortfalls = {
            *player.slips,
            *(f"Never reached: {route}" for route in ROUTES if route not in player.routes),
            *(f"Never pressed: {control}" for control in explorer.found if control not in pressed),
        }
        if shortfalls:
            print(f"The walk from seed {seed} fell short:", shortfalls, player.slips)
            warnings.warn(f"The walk from seed {seed} fell short: {sorted(shortfalls)}", stacklevel=1)
        recurring = shortfalls if seed == SEED else recurring & shortfalls
        if not recurring:
            return
    pytest.fail("\n".join(sorted(recurring)))


def figures_of(explorer, player):
    steps = explorer.steps
    return {
        "routes": len(player.routes & {*ROUTES}),
        "controls": len(explorer.pressed),
        "steps": len(steps),
        "double taps": sum(getattr(step, "twice", False) for step in steps),
        "backs": steps.count(BACK),
        "reloads": steps.count(RELOAD),
    }
