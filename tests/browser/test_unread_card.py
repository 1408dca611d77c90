"""A card that lies face up and could not be read."""

import pickle
import sys

import pytest
from page_photos import POINTS
from playwright.sync_api import expect
from walk.tables import jpeg, table

pytestmark = pytest.mark.browser

_WITH_A_GIVEN_READING = """
import pathlib, pickle, sys, types
from ginsight.api.cli import main
from ginsight.api.server import app
reading = pickle.loads(pathlib.Path(sys.argv.pop(1)).read_bytes())
app.Reader = lambda: types.SimpleNamespace(read=lambda *_, **__: reading)
main()
"""


@pytest.fixture(scope="module")
def ginsight_command(tmp_path_factory):
    """The reading is given, so that this does not rely on any fault of the reader's."""
    given = tmp_path_factory.mktemp("reading") / "reading.pickle"
    given.write_bytes(pickle.dumps(table("5D unread")[1]))
    return [sys.executable, "-c", _WITH_A_GIVEN_READING, str(given)]


def test_an_unread_card_is_named_on_the_grid_and_saved_with_its_hand(phone, api, game):
    phone.photograph({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg("5D unread")})
    asked = phone.question("unread_card")
    expect(asked.get_by_role("img", name="This part of the photo")).to_be_visible()
    phone.shows_result("No score yet")
    phone.inspect("review-unread-card")
    phone.tap("Name this card")
    phone.tap("Close")
    phone.tap("Name this card")
    phone.pick("5D")
    expect(phone.card("5D", phone.hand("defender"))).to_be_visible()
    expect(phone.page.locator(".question")).to_have_count(0)
    phone.tap("Ann")
    phone.save()
    phone.shows_totals(POINTS, 0)
    assert "5D" in api.sheet(game)["hands"][0]["entered"]["defender"]
