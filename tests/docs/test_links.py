"""Every link and path leads somewhere, every page can be found, and the players' pages stay short."""

import re

import pytest
from manual import PAGES, README
from paths import ROOT

FOLDERS = ("api", "datasets", "models", "scoring", "tests", "vision", ".ci", ".github")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def leads_somewhere(target, anchor):
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
    return anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def sources():
    found = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
    return [path for path in found if path.is_file() and "vendor" not in path.parts]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_the_pages_that_code_and_scripts_name_exist(sources):
    named = {
        link
        for path in sources
        if path.suffix in ("", ".py", ".js", ".mjs", ".html", ".toml", ".yml", ".txt", ".cmd", ".command")
        for link in re.findall(r"(docs/[\w/-]+\.md)(?:#([\w-]+))?", path.read_text("utf-8", "replace"))
    }
    assert named and [link for link in named if not leads_somewhere(ROOT / link[0], link[1])] == []


def test_the_source_files_that_pages_name_exist(sources):
    paths = "\n".join(path.as_posix() for path in sources) + "\n"
    named = {name for page in PAGES for name in re.findall(r"`([\w/.-]+\.(?:py|js))`", prose(page))}
    assert named and [name for name in named if f"/{name}\n" not in paths] == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(PAGES) - {target for target, _ in links(README)} == {README}
    assert set(ROOT.glob("docs/images/*.webp")) <= {target for page in PAGES for target, _ in links(page)}


def test_the_players_pages_are_short_and_each_has_a_picture():
    pages = [page.read_text("utf-8") for page in ROOT.glob("docs/players/*.md")]
    assert 0 < sum(len(page.split()) for page in pages) <= 3500
    assert all("<img" in page for page in pages)
