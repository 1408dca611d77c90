"""The built site on a plain host, and browsers that open it."""

import shutil

import pytest
from paths import ROOT
from site_players import Player

from ginsight.api.phone.site.build import build
from ginsight.models.browsers.host import Host


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    import fcntl  # not on Windows, where the other tests must still be collected

    folder = tmp_path_factory.mktemp("site")
    (ROOT / "build").mkdir(exist_ok=True)
    # Tests that run side by side share the downloads.
    with (ROOT / "build/site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        build(folder, ROOT / "build/site")
    return folder


@pytest.fixture(scope="module")
def host(site, tmp_path_factory):
    """With a copy of the site, which a test may change."""
    running = Host(shutil.copytree(site, tmp_path_factory.mktemp("host") / "site"))
    yield running
    running.stop()


@pytest.fixture(scope="module")
def new_player(host, tmp_path_factory):
    players = []

    def make(kind):
        players.append(Player(kind, host, tmp_path_factory.mktemp("profile")))
        return players[-1]

    yield make
    for player in players:
        player.browser.kill()
