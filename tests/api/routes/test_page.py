import mimetypes
import re
import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from ginsight.api.forms import fields
from ginsight.api.record import facts as record
from ginsight.api.server import page

STATIC = Path(str(files("ginsight.api") / "static"))
OUR_SCRIPTS = [path for path in STATIC.rglob("*.js") if "vendor" not in path.relative_to(STATIC).parts]


@pytest.mark.parametrize("address", ["/", "/docs"])
def test_a_page_names_only_files_that_are_served_here(client, address):
    page = client.get(address)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    named = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert named
    for name in named:
        assert name.startswith("/static/")
        assert client.get(name).status_code == 200


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert client.get("/static/app.js").headers["content-type"].startswith("text/javascript")


def test_a_phone_keeps_the_files_until_one_of_them_changes(client, monkeypatch, tmp_path):
    def script():
        return re.search(r'src="([^"]+)"', client.get("/").text)[1]

    assert client.get("/").headers["cache-control"] == "no-cache"
    assert "immutable" in client.get(script()).headers["cache-control"]
    before = script()
    monkeypatch.setattr(page, "_FOLDER", shutil.copytree(STATIC, tmp_path / "static"))
    assert script() == before
    (tmp_path / "static/lib/words.js").write_text("// another release")
    assert script() != before


def test_an_unchanged_file_is_not_sent_again(client):
    etag = client.get("/static/app.js").headers["etag"]
    assert client.get("/static/app.js", headers={"If-None-Match": etag}).status_code == 304


@pytest.mark.parametrize(
    "name", ["missing.js", "lib", "", "%2e%2e/app.py", "..%5capp.py", "a%00b", "x" * 300]
)
def test_nothing_but_the_pages_files_is_served(client, name):
    answer = client.get(f"/static/{name}")
    assert answer.status_code == 404
    assert answer.json()["error"]["message"]


def test_no_script_turns_text_into_markup():
    assert OUR_SCRIPTS
    markup = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", re.IGNORECASE)
    assert [path.name for path in OUR_SCRIPTS if markup.search(path.read_text(encoding="utf-8"))] == []


def test_the_page_holds_its_fields_to_the_servers_limits():
    limits = re.findall(r"const (\w+) = ([\d_]+);", (STATIC / "lib/limits.js").read_text(encoding="utf-8"))
    assert limits
    servers = vars(fields) | vars(record)
    assert {name: int(value) for name, value in limits} == {name: servers[name] for name, _ in limits}
