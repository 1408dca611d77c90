"""The tests' own plumbing: a tab that is used again shows nothing of the test before."""

import pytest
from phones import HOST

pytestmark = pytest.mark.browser

_LEAVE_TRACES = """async () => {
    localStorage.left = sessionStorage.left = document.cookie = "left=1";
    location.hash = "/new";
    await new Promise(done => Object.assign(indexedDB.open("left"), {onsuccess: done}));
}"""
_TRACES = """async () => [localStorage.length, sessionStorage.length, document.cookie, history.length,
    (await indexedDB.databases()).length, matchMedia("print, (prefers-color-scheme: dark)").matches]"""


def test_a_tab_comes_back_wiped_or_not_at_all(tabs, server):
    origin = f"http://{HOST}:{server.port}"

    def take():
        page = tabs.take("", reduced_motion="reduce")
        server.let_in(page.context, origin)
        tabs.watch(page)
        page.goto(f"{origin}/static/icon.svg")
        return page

    first = take()
    clean = first.evaluate(_TRACES)
    first.evaluate(_LEAVE_TRACES)
    first.emulate_media(media="print", color_scheme="dark")
    assert all(left != usual for left, usual in zip(first.evaluate(_TRACES), clean, strict=True))
    tabs.give_back(first, origin)
    assert take() is first
    assert first.evaluate(_TRACES) == clean

    first.clock.install()
    tabs.give_back(first, origin)
    assert first.is_closed()
