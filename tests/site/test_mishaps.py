"""The first visit, newer versions, other tabs, and storage or a worker that fails. In Chromium, in order."""

import pytest
from page_photos import photo
from site_players import HAND, look

from ginsight.api.phone.site.build import compressed_megabytes, write_service_worker
from ginsight.models.browsers.browsers import Chromium

pytestmark = [pytest.mark.check, pytest.mark.browser]

LARGEST = "pyodide/pyodide.asm.wasm"


@pytest.fixture(scope="module")
def newcomer(new_player):
    return new_player(Chromium)


@pytest.fixture
def player(newcomer):
    if not newcomer.run("return 'ginsight' in window"):
        newcomer.launch()
    newcomer.ready()
    return newcomer


def test_the_download_is_within_its_budget(site):
    assert compressed_megabytes(site) < 25


def test_an_interrupted_first_visit_goes_on_where_it_stopped(newcomer, host):
    page, asked = newcomer.browser.page, []
    page.context.on("request", lambda request: asked.append(request.url))
    host.cut_short = {LARGEST}
    newcomer.launch()
    newcomer.sees("The download was interrupted")
    assert 0 < newcomer.run("return document.querySelector('progress').value") < 100
    look(page, "interrupted")
    host.asked.clear()
    host.cut_short = set()
    newcomer.ready()
    assert set(host.asked) == {LARGEST, "service-worker.js"}
    newcomer.sees("Add Ginsight to the Home Screen")
    look(page, "home")
    newcomer.go(f"/game/{newcomer.start_game()}")
    with page.expect_file_chooser():
        page.locator("button:has(+ input[capture])").first.click()
    newcomer.api("GET", "/games")
    loaded = page.workers[-1].evaluate(
        "performance.getEntriesByType('resource').map(({ name }) => name).join()"
    )
    assert "pyodide" in loaded and "onnx" not in loaded, "the models wait for a photo, not for the camera"
    assert asked and all(url.startswith(host.url) for url in asked)
    assert (
        page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    )


def test_two_tabs_that_save_at_once_lose_nothing(player):
    game = player.start_game()
    player.go(f"/game/{game}")
    other = player.browser.page.context.new_page()
    other.goto(player.host.url)
    save_five = """([game, hand, tab]) => { window.saving = Promise.all([0, 1, 2, 3, 4].map(async (number) => {
        const body = JSON.stringify({ ...hand, request_id: tab + number });
        const headers = { "Content-Type": "application/json" };
        return (await ginsight.fetch(`/api/v1/games/${game}/hands`, { method: "POST", body, headers })).ok;
    })); }"""
    other.evaluate("ginsight.ready")
    tabs = {"first": player.browser.page, "second": other}
    for name, tab in tabs.items():
        tab.evaluate(save_five, [game, HAND, name])
    saved = sum(sum(tab.evaluate("saving")) for tab in tabs.values())
    assert saved >= 9 and player.points(game) == [2] * saved
    other.evaluate(save_five, [game, HAND, "later"])
    player.sees_totals(2 * (saved + 5), 0)
    other.close()


def test_a_later_start_shows_the_sheet_at_once_and_a_photo_waits_its_turn(player):
    game = player.start_game()
    player.add_hand(game)
    player.go(f"/game/{game}")
    player.sees_totals(2, 0)
    player.launch()
    player.sees_totals(2, 0)
    assert "Starting…" in player.text()
    look(player.browser.page, "starting")
    player.give_file(photo("knock")["buffer"])
    player.sees("Say who knocked")


def test_a_killed_worker_is_reported_and_started_again(player):
    game, page = player.start_game(), player.browser.page
    player.add_hand(game)
    player.go(f"/game/{game}")
    page.workers[-1].evaluate("setTimeout(close)")
    player.sees("Ginsight was stopped, and is starting again")
    look(page, "stopped")
    assert player.points(game) == [2]


def test_a_newer_version_waits_for_the_home_screen_and_keeps_the_games(player, host):
    game = player.start_game()
    player.go(f"/game/{game}/counts")
    index = host.site / "index.html"
    index.write_text(index.read_text().replace("<body>", '<body data-newer="yes">'))
    write_service_worker(host.site)
    host.asked.clear()
    player.run(
        """const changed = new Promise((resolve) => navigator.serviceWorker.oncontrollerchange = resolve);
        document.dispatchEvent(new Event("visibilitychange"));
        await changed;"""
    )
    assert set(host.asked) == {"service-worker.js", "index.html"}
    page = player.browser.page
    page.reload()
    player.sees("Enter the counts")
    assert page.get_attribute("body", "data-newer") is None
    player.go("/")
    player.sees("A new version is ready")
    look(page, "newer")
    with page.expect_navigation():
        player.tap("Use it now")
    assert page.get_attribute("body", "data-newer") == "yes"
    assert player.points(game) == []


@pytest.mark.parametrize(
    ("lacking", "words"),
    [
        ("delete window.OffscreenCanvas", "too old"),
        ("WebAssembly.validate = () => false", "too old"),
        ("delete WebAssembly.Tag", "too old"),
        ("delete AbortSignal.prototype.throwIfAborted", "too old"),
        ("delete Navigator.prototype.serviceWorker", "will not let Ginsight store"),
    ],
)
def test_a_browser_that_cannot_run_it_says_why(newcomer, host, lacking, words):
    page = newcomer.browser.page.context.new_page()
    page.set_viewport_size({"width": 390, "height": 720})
    page.add_init_script(lacking)
    page.goto(host.url)
    assert words in page.get_by_role("alert").inner_text()
    assert words in page.evaluate("ginsight.ready.catch((error) => error.message)")
    look(page, "cannot-run")
    page.close()
