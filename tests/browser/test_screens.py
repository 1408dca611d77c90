"""Forms and sheets that say what is so, and what phones need of a page."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

_IPHONE_AUDIO = """() => {
    navigator.audioSession = { type: "auto" };
    window.resumed = 0;
    Object.defineProperty(AudioContext.prototype, "state", { get: () => "interrupted" });
    AudioContext.prototype.resume = async () => { window.resumed += 1; };
}"""


def switch(phone, name):
    return phone.page.get_by_role("switch", name=re.compile(f"^{name}"))


def field(phone, name):
    return phone.page.get_by_label(re.compile(f"^{name}"))


def test_new_game_names_what_is_on_keeps_choices_and_puts_each_fault_beside_its_field(new_phone, api):
    phone = new_phone("/new")
    expect(phone.control("Modern")).to_be_visible()
    phone.page.evaluate("document.querySelectorAll('details').forEach(section => section.open = true)")
    for name in ("Straight gin", "Hollywood", "Two hands"):
        phone.tap(switch(phone, name))
    for name, value in (
        ("Player 1", "Ann"),
        ("Player 2", "Ann "),
        ("Target", "250"),
        ("Jokers", "1"),
        ("Joker's count", ""),
    ):
        field(phone, name).fill(value)
    phone.tap("Start the game")
    faults = [
        re.compile(start) for start in ("The players need different", "Hollywood cannot", "Give a whole")
    ]
    expect(phone.page.get_by_role("alert")).to_have_text(faults)
    phone.inspect("new-game-faults")

    field(phone, "Player 2").fill("Bo")
    field(phone, "Jokers").fill("0")
    phone.tap(switch(phone, "Two hands"))
    phone.tap("Modern")
    phone.reload()
    phone.sees(re.compile("Modern.*Straight gin.*Hollywood"))
    phone.tap("Start the game")
    phone.sees("Ann deals first")
    rules = api.sheet(phone.game_id)["rules"]
    assert (rules["box_bonus"], rules["knock_limit"], rules["target"]) == (25, 0, 250)


def test_a_long_game_shows_its_latest_hand_and_back_closes_a_dialog(new_phone, api):
    game = api.start(target=1000)
    api.win(game, *[(hand % 2, 1 + hand) for hand in range(14)])
    phone = new_phone()
    phone.tap(phone.control(re.compile(r"^Ann and Bo.*20\d\d")).first)
    api.win(game, (0, 9))
    expect(phone.control(re.compile("^Hand 15"))).to_be_in_viewport(ratio=1)
    phone.shows_totals(58, 56)
    expect(phone.page.locator(".scoreboard")).to_be_in_viewport(ratio=1)
    phone.inspect("sheet-long")

    phone.tap("Game menu")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.tap("Game menu")
    phone.tap("Close")
    assert phone.page.url.endswith(game)
    phone.page.evaluate("history.back()")
    expect(phone.control("New game")).to_be_visible()


def test_a_result_says_what_decided_it(new_phone, api):
    game = api.start(hollywood=True)
    api.win(game, (0, 18), (1, 12), (1, 30), (1, 20), (0, 90), (0, 95), (0, 20))
    sums = api.sheet(game)["games"][0]["final"]
    phone = new_phone(f"/game/{game}")
    expect(phone.page.locator(".result").first.locator(".all")).to_contain_text([str(each) for each in sums])
    first, second = (phone.page.locator(".total.several span").nth(at) for at in (0, 1))
    expect(second).not_to_have_css("border-left-width", "0px")
    assert first.bounding_box()["x"] >= 0
    phone.inspect("sheet-hollywood-won")

    game = api.start(game_bonus=0)
    api.win(game, *[(1, 20)] * 4, (0, 60), (0, 41))
    phone.open(f"/game/{game}").sees("whoever reaches 100 first")

    phone.open(f"/game/{api.start(two_hands=True)}").enter("dead")
    phone.sees("It counts as one hand of its pair")


def test_the_turn_clock_stops_at_a_saved_hand_and_sound_returns_after_locking(new_phone, api):
    game = api.start(turn_seconds=60)
    phone = new_phone(f"/game/{game}")
    phone.page.evaluate(_IPHONE_AUDIO)
    phone.tap(re.compile("Start the clock"))
    phone.sees("Next turn")
    api.win(game, (0, 9))
    phone.sees("Start the clock")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.page.evaluate("[navigator.audioSession.type, resumed]") == ["playback", 2]
