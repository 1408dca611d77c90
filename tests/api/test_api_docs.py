"""docs/programmers/api.md keeps up with the app."""

import json
import re

import pytest
from fastapi.testclient import TestClient
from paths import ROOT
from playing import Play, ok

from ginsight.api import limits
from ginsight.api.forms import fields
from ginsight.api.games.sheet_forms import SheetJson
from ginsight.api.routes.app import ROUTERS
from ginsight.api.server.threads import QUEUE_LENGTH
from ginsight.vision import photo, photo_errors

PAGE = (ROOT / "docs/programmers/api.md").read_text("utf-8")


@pytest.fixture(scope="module")
def document(new_app, tmp_path_factory):
    """Fetched once, since each app takes a second to work it out."""
    app = new_app(tmp_path_factory.mktemp("data"), reader=object())
    with TestClient(app, "http://localhost", client=("127.0.0.1", 50000)) as laptop:
        return ok(laptop.get("/openapi.json"))


def test_the_public_routes_are_the_documented_ones(document):
    served = {
        f"{method} {route.path}"
        for router in ROUTERS
        for route in router.routes
        if route.path.startswith("/api/")
        for method in route.methods
    }
    paths = document["paths"]
    assert served == {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert served == set(re.findall(r"^### `(\w+ /\S+)`", PAGE, re.MULTILINE))


@pytest.mark.parametrize(
    "shape", ["Entry", "Explained", "HandCheck", "Reading", "Verdict", "NewGame", "SavedHand", "Sheet"]
)
def test_every_field_is_named(document, shape):
    named = document["components"]["schemas"][shape]["properties"]
    assert [field for field in named if not re.search(f'[`"]{field}[`"]', PAGE)] == []


def test_the_json_examples_work(client):
    game = Play(client)
    examples = re.findall(r"^curl localhost:8000(\S+) --json '(.*)'$", PAGE, re.MULTILINE)
    scored, checked, _, saved = (
        ok(client.post(path.replace("$ID", game.id), json=json.loads(body))) for path, body in examples
    )
    assert checked["count"] == 25
    assert (scored["points"], SheetJson(**saved).columns[0].totals) == (7, [18, 0])


def test_the_stated_limits_are_those_in_force():
    table = PAGE.partition("### Limits")[2].partition("\n\nPhotos are read")[0]
    assert [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d+)?", table)] == [
        photo.MAX_BYTES / limits.MEGABYTE,
        photo_errors.MAX_JPEG_PIXELS / 1e6,
        photo_errors.MAX_PROGRESSIVE_SAMPLES // 3e6,
        photo_errors.MAX_PROGRESSIVE_SAMPLES // 4e6,
        photo_errors.MAX_PIXELS / 1e6,
        limits.MAX_UPLOAD_BYTES / limits.MEGABYTE,
        limits.MAX_JSON_BYTES / 1024,
        limits.MAX_NESTING,
        limits.MAX_TEXT_LENGTH,
        limits.MAX_FIELD_BYTES / 1024,
        fields.MAX_NAME_LENGTH,
        fields.MAX_NOTE_LENGTH,
        fields.MAX_REQUEST_ID_LENGTH,
        limits.MAX_EXPORT_BYTES / limits.MEGABYTE,
        QUEUE_LENGTH,
    ]
