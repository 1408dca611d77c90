"""The README's examples give what they show, and the manual's links lead somewhere."""

import doctest
import re
import shlex

import pytest
from paths import ROOT
from typer.testing import CliRunner

from ginsight.api.cli import app

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", ROOT / "models/MODEL_CARD.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_command_prints_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    command, shown = re.search(r"```console\n\$ ginsight (.*?)\n(.*?)```", README, re.DOTALL).groups()
    assert CliRunner().invoke(app, shlex.split(command)).stdout == shown


def test_the_python_gives_what_it_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile("README.md", module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_is_listed():
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in README] == []
