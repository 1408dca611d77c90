"""A browser in which release 0.1 (8ebbcff) was played, now given today's site."""

import gzip
import json
from pathlib import Path

import pytest

from ginsight.models.browsers.browsers import Chromium

pytestmark = [pytest.mark.check, pytest.mark.browser]

STORED = json.loads(gzip.decompress(Path(__file__).with_name("stored-by-0.1.json.gz").read_bytes()))
"""All that its site left in IndexedDB and local storage, and the sheets that it showed. Never write it again."""

_PUT_BACK = """
const revive = (_, value) => {
  if (!value?.$) return value;
  const bytes = Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0));
  return { Blob: new Blob([bytes]), Uint8Array: bytes, ArrayBuffer: bytes.buffer }[value.$];
};
Object.assign(localStorage, given.localStorage);
for (const [name, stores] of Object.entries(JSON.parse(JSON.stringify(given.databases), revive))) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => {
    for (const [store, records] of Object.entries(stores)) {
      const made = opening.result.createObjectStore(store);
      for (const [key, value] of records) made.put(value, key);
    }
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}
"""


@pytest.fixture(scope="module")
def player(host, new_player):
    player = new_player(Chromium)
    player.browser.open(f"{host.url}page.css")
    player.run(_PUT_BACK, **STORED)
    player.launch()
    player.ready()
    return player


def test_its_games_open_as_they_were_and_can_go_on(player):
    for game, shown in STORED["sheets"].items():
        sheet = player.api("GET", f"/games/{game}")
        assert [sheet["players"], sheet["over"], player.points(game), sheet["columns"][0]["final"]] == [
            *shown.values()
        ]
    assert player.browser.fetch("GET", f"/ui/drafts/{STORED['draft']}/photos/0").content[:2] == b"\xff\xd8"
    player.api(
        "POST",
        f"/games/{game}/hands",
        {"request_id": "new", "knocked_by": 1, "knocker_count": 1, "defender_count": 6},
    )
    player.kill_and_launch()
    assert player.points(game) == [2, 5]


def test_its_settings_and_its_unread_photo_are_found(player):
    player.go("/")
    player.sees("New game")
    assert "Add Ginsight to the Home Screen" not in player.text()
    player.go(f"/game/{[*STORED['sheets']][-1]}")
    player.tap("Read it")
    player.run("await until(() => location.hash.includes('/photo/'))")


def test_a_site_in_another_folder_does_not_get_what_is_stored_from_now_on(player, host):
    page = player.browser.page
    player.run("localStorage.clear()")
    page.add_init_script("window.Worker = class {}")
    player.go("/")
    page.reload()
    player.tap("No, thanks")
    player.give_file(b"a photo")
    player.sees("Reading the photo")
    player.go("/")
    player.sees("has not been read yet")
    (host.site / "other").symlink_to(host.site)
    page.goto(f"{host.url}other/index.html#/")
    player.sees("New game")
    player.sees("Add Ginsight to the Home Screen")
    assert "has not been read yet" not in player.text()
