"""Tabs that serve one test after another. A new one costs three times as much to open the page in."""

from collections import defaultdict
from contextlib import suppress

from playwright.sync_api import Error, Page

_LEAVE_NO_TRACE = {
    *("goto", "reload", "go_back", "go_forward", "url", "title", "evaluate", "screenshot", "pdf"),
    *("locator", "keyboard", "mouse", "touchscreen", "viewport_size", "emulate_media", "route", "unroute"),
    "remove_listener",
}
"""What `Tabs.give_back` undoes, or need not. Anything else, such as a clock or a listener, may outlast a test."""
_EMPTY_PAGE = "/static/@0/icon.svg"


class _WatchedPage(Page):
    spoilt = False

    def __getattribute__(self, name):
        harmless = name in _LEAVE_NO_TRACE or name.startswith(("_", "get_by_", "expect_", "wait_for_"))
        if not harmless and name != "spoilt":
            self.spoilt = True
        return super().__getattribute__(name)


class Tabs:
    """Each has a browser context of its own. Between tests it keeps the page's files, and nothing else."""

    def __init__(self, browser):
        self.browser = browser
        self._idle = defaultdict(list)
        self._lent = {}

    def take(self, script, **options):
        """`script` runs before each page's own."""
        kind = repr((script, options))
        if self._idle[kind]:
            page = self._idle[kind].pop()
        else:
            page = self.browser.new_context(**options).new_page()
            page.add_init_script(script)
        self._lent[page] = kind, options
        return page

    def watch(self, page):
        """From here on the tab is the test's."""
        page.__class__ = _WatchedPage

    def give_back(self, page, origin):
        kind, options = self._lent.pop(page)
        spoilt = getattr(page, "spoilt", True)
        page.__class__ = Page
        # It fails if the test has stopped the server.
        with suppress(Error):
            if not spoilt:
                _wipe(page, origin, options)
                return self._idle[kind].append(page)
        page.context.close()


def _wipe(page, origin, options):
    page.goto(origin + _EMPTY_PAGE)
    page.unroute_all(behavior="ignoreErrors")
    page.evaluate("sessionStorage.clear()")
    page.emulate_media(
        media="null",
        color_scheme=options.get("color_scheme", "light"),
        reduced_motion=options["reduced_motion"],
        forced_colors="none",
    )
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    devtools.send("Page.resetNavigationHistory")
    devtools.detach()
