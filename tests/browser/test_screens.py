"""Forms and sheets that say what is so, and what phones need of a page."""

import re

import pytest
from page_photos import jpeg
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
    phone.tap(phone.page.get_by_role("heading", level=1))
    assert phone.page.evaluate("navigator.audioSession.type") == "auto", "or music would stop at any tap"
    phone.tap(re.compile("Start the clock"))
    phone.page.wait_for_function("() => navigator.audioSession.type === 'playback'")
    api.win(game, (0, 9))
    phone.sees("Start the clock")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.page.evaluate("[navigator.audioSession.type, resumed]") == ["auto", 3]


def test_the_form_takes_a_new_rule_and_its_conflicts_from_the_server(new_phone, api):
    book = api.client.get("/ui/rules").json()
    known = next(each for each in book["settings"] if each["name"] == "boxes_count")
    book["settings"].append(known | {"name": "late", "label": "Late", "needs": ["endless"]})
    known["conflicts"] = {"late": "Not both."}
    book["presets"]["standard"]["late"] = False
    phone = new_phone()
    phone.page.route("**/ui/rules", lambda route: route.fulfill(json=book))
    phone.tap("New game")
    for section in ("Variants and turn clock", "Club rules"):
        phone.tap(phone.page.get_by_text(section))
    expect(switch(phone, "Late")).to_have_count(0)
    for name in ("No target", "Late", "Boxes count"):
        phone.tap(switch(phone, name))
    expect(phone.page.get_by_role("alert")).to_have_text("Not both.")


def test_back_leaves_the_sheet_however_many_hands_were_saved_or_given_up(new_phone, game):
    phone = new_phone()
    phone.tap(phone.page.locator(f'a[href$="{game}"]'))
    phone.enter_counts("Ann", 3, 9)
    phone.save()
    phone.enter("dead")
    phone.save()
    phone.tap(re.compile("^Hand 1"))
    phone.tap("Correct")
    phone.reload()
    phone.tap("Gin")
    phone.save()
    phone.shows_result("Ann scores 34")
    phone.tap("Back")
    phone.shows_totals(34, 0)
    phone.page.wait_for_function("() => history.state.trail.length === 1")
    phone.page.evaluate("history.back()")
    expect(phone.control("New game")).to_be_visible()


_WHAT_SHOWS_OF_THE_REST = """pieces => pieces.map(piece => [
    piece.dataset.rest, parseFloat(getComputedStyle(piece, "::after").width) >= 10
        && piece.getBoundingClientRect().right <= piece.closest(".clip").getBoundingClientRect().right + 1])"""


def test_names_that_begin_alike_are_told_apart_and_hollywoods_heads_stay(new_phone, api):
    players = ("Grandma Josephine Senior", "Grandma Josephine Junior")
    game = api.start(players=players, hollywood=True, target=500)
    api.win(game, *[(hand % 2, 5 + hand) for hand in range(14)])
    phone = new_phone(f"/game/{game}")
    expect(phone.control(re.compile("^Hand 14"))).to_be_in_viewport(ratio=1)
    heads = phone.page.get_by_role("columnheader", name=re.compile("^Grandma"))
    shown = [["Senior", True], ["Junior", True]]
    assert heads.locator("[data-rest]").evaluate_all(_WHAT_SHOWS_OF_THE_REST) == shown * 3
    felt = phone.page.locator(".felt").bounding_box()
    assert heads.first.bounding_box()["y"] >= felt["y"] + felt["height"]
    phone.inspect("hollywood-alike")
    phone.enter("counts")
    expect(phone.control(players[1])).to_be_visible()
    assert phone.group("Who knocked?").locator("[data-rest]").evaluate_all(_WHAT_SHOWS_OF_THE_REST) == shown
    phone.count(players[1], 3, 9)
    phone.inspect("counts-alike")


def test_a_number_typed_after_a_tap_to_the_left_of_the_old_one_replaces_it(new_phone, game):
    def retype(name):
        box = field(phone, name)
        box.tap(position={"x": 4, "y": 20})
        phone.page.keyboard.type("25")
        expect(box).to_have_value("25")

    phone = new_phone("/new")
    field(phone, r"\s*Stake").fill("0")
    phone.tap(phone.page.get_by_text("Club rules"))
    for name in (r"\s*Stake", "Knock bonus"):
        retype(name)
    phone.open("/record/Ann/Bo").tap(re.compile("^Carry in a tally"))
    phone.tap("Ann")
    retype(r"\s*How much")
    field(phone, r"\s*How much").fill("1.500")
    phone.sees("Write 1500 if you mean that, or else 1.5000")


def test_a_photographed_hand_and_a_game_of_ten_each_print_on_one_page(phone, api, game):
    def pages():
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
        printed = [phone.page.pdf(format=paper, margin=margin) for paper in ("A4", "Letter")]
        return [len(re.findall(rb"/Type /Page\b", each)) for each in printed]

    sent = api.client.post("/api/v1/score/photo", files={"photo": jpeg("knock")}).json()
    api.add(game, knocked_by=0, draft_id=sent["draft_id"], **sent["entry"])
    phone.tap(re.compile("^Hand 1"))
    expect(phone.control("Enlarge photo 1")).to_be_visible()
    phone.sees("Hand 1 saved")
    assert pages() == [1, 1]
    phone.tap("Back")
    api.win(game, *[(1, 2)] * 9)
    api.strike(game, 2)
    api.win(game, (0, 90))
    phone.sees("Games in all")
    assert pages() == [1, 1]
