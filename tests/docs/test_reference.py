"""The reference keeps up with the code."""

import inspect
import re
import runpy
from importlib import import_module
from typing import get_args

import pytest
from manual import PAGES, page
from paths import ROOT
from playing import ok

from ginsight.api import Scorebook, limits, score_photo
from ginsight.api.forms import fields
from ginsight.api.games.facts import GameDecision
from ginsight.api.record.facts import RecordDecision
from ginsight.api.routes.app import ROUTERS
from ginsight.api.routes.events import MOST_STREAMS
from ginsight.api.server.connections import MOST_UPLOADS
from ginsight.api.server.listener import MOST_CONNECTIONS
from ginsight.api.server.threads import QUEUE_LENGTH
from ginsight.vision import photo, photo_errors

API, PYTHON = page("programmers/api"), page("programmers/python")

FOR_THE_PAGE = {
    "Explained": "headline rule why_lines best_defence entry",
    "HandCheck": "limit why_limit arranged",
    "Verdict": "cards knocker_seat sides answers rules upcard state photos marks",
    "Sheet": "upcard knock_limit match games rules first_dealer stopped in_record stake winnings rematch "
    "created_at updated_at",
}
"""Fields that may change. Any other must be documented."""


def test_the_generated_tables_are_fresh():
    generator = runpy.run_path(str(ROOT / "docs/generate.py"))
    pages = [path.read_text("utf-8") for path in PAGES]
    assert {name for text in pages for name in re.findall("<!-- make docs: (.*) -->", text)} == {
        *generator["TABLES"]
    }
    for text in pages:
        assert generator["with_fresh_tables"](text) == text, "Run `make docs`."


def test_the_public_routes_are_the_documented_ones():
    served = {
        f"{method} {route.path}" for router in ROUTERS for route in router.routes for method in route.methods
    }
    assert {route for route in served if " /api/" in route} == set(
        re.findall(r"^\| `(\w+ /\S+)`", API, re.MULTILINE)
    )


def test_every_public_field_is_named(client):
    forms = ok(client.get("/openapi.json"))["components"]["schemas"]
    public = "Entry Explained HandCheck Reading Verdict NewGame SavedHand Sheet NewPayment Standing"
    assert [
        (form, field)
        for form in public.split()
        for field in forms[form]["properties"]
        if field not in FOR_THE_PAGE.get(form, "").split() and not re.search(f'[`"]{field}[`"]', API)
    ] == []


@pytest.mark.parametrize("package", ["api", "api.referee", "scoring", "vision"])
def test_every_exported_name_is_documented(package):
    module = import_module(f"ginsight.{package}")
    assert [
        name for name in module.__all__ if not (getattr(module, name) and re.search(f"`{name}[`(]", PYTHON))
    ] == []


def test_the_signatures_are_those_shown():
    def shown(function):
        given = inspect.signature(function).parameters.values()
        bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
        return f"`{function.__name__}{inspect.Signature(bare)}`"

    functions = [score_photo, *(each for name, each in vars(Scorebook).items() if not name.startswith("_"))]
    assert [signature for signature in map(shown, functions) if signature not in PYTHON] == []


def test_every_kind_of_fact_is_listed():
    kinds = [each.model_fields["kind"].default for each in get_args(GameDecision | RecordDecision)]
    assert kinds and [kind for kind in kinds if f"`{kind}`" not in page("contributors/log")] == []


def test_the_stated_limits_are_those_in_force():
    table = API.partition("## Limits")[2]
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
        MOST_UPLOADS,
        MOST_STREAMS,
        MOST_CONNECTIONS,
    ]
