"""The arguments that the page settles."""

import re

import pytest
from entries import DEFENDER, KNOCKER
from page_photos import POINTS, photo
from paths import ROOT
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def why(phone, card):
    phone.tap(phone.card(card))
    return phone.page.get_by_role("dialog")


def test_a_knock_over_the_limit_shows_its_melds_its_sum_and_what_comes_next(new_phone, api):
    game = api.start()
    phone = new_phone(f"/game/{game}")
    phone.enter_cards("5-7h 9cds Qc Qd 3 s, two of clubs", DEFENDER)
    phone.shows_result("Over the limit")
    ruling = phone.region("The knock is over the limit")
    expect(ruling).to_contain_text(
        re.compile(r"10 \+ 10 \+ 3 \+ 2 = 25.*10 or less.*stay face up.*Tables differ")
    )
    expect(phone.hand("knocker").get_by_role("group", name="Run")).to_be_visible()
    phone.inspect("over-limit")
    phone.tap("Agree on a score instead", ruling)
    phone.agree("Ann", "Bo", 10, "Our penalty")
    phone.save()
    phone.tap(re.compile("^Hand 1"))
    expect(ruling).to_contain_text("= 25")
    expect(why(phone, "QC")).to_contain_text("Q♣ counts 10. A set needs three")


def test_every_card_and_every_line_of_a_saved_hand_gives_its_reason(new_phone, api):
    game = api.start(knock_bonus=10)
    api.add(game, knocked_by=0, knocker=KNOCKER, defender=DEFENDER)
    phone = new_phone(f"/game/{game}")
    phone.tap(re.compile("^Hand 1"))
    phone.tap(phone.page.get_by_text("Knock bonus", exact=True))
    phone.sees("These house rules add 10 to every knock that wins.")
    phone.tap(phone.page.get_by_text("Defender's 9 less knocker's 2"))
    phone.sees("9 − 2 = 7")
    phone.inspect("why-line")
    for card, reason in (
        ("6H", "it is in the run 5♥ 6♥ 7♥"),
        ("8D", "8♦ counts 8"),
        ("4H", "the next card below the run"),
        ("3H", "4♥ goes on first, and a card may be laid off on a layoff"),
    ):
        expect(phone.group("Laid off")).to_be_visible()
        expect(why(phone, card)).to_contain_text(reason)
        if card == "3H":
            phone.inspect("why-layoff")
        phone.tap("Close")


def test_the_lines_of_two_counts_and_of_a_final_sum_give_their_rules(new_phone, api):
    game = api.start(target=30)
    phone = new_phone(f"/game/{game}/counts")
    for key in ("Bo", "9", "3", re.compile("See the sum$")):
        phone.tap(key)
    phone.tap(phone.page.get_by_text("Undercut bonus"))
    phone.sees("The defender's 3 is lower than the knocker's 9.")
    phone.tap("Close")
    phone.save()
    for line, rule in (
        ("Game bonus", "Ann reached the target of 30"),
        ("1 box at 20", "1 × 20 = 20"),
        ("Shutout", "Bo scored nothing"),
    ):
        phone.tap(phone.page.get_by_text(line, exact=True))
        phone.sees(rule)
    phone.inspect("why-final-sum")


def test_a_hand_stored_by_the_first_release_gives_its_rules_too(new_phone, api):
    export = ROOT / "tests/api/sharing/version-1.json"
    game = api.client.post("/api/v1/games/import", files={"file": export.read_bytes()}).json()
    hand = next(each for each in game["hands"] if each["kind"] == "knock")
    phone = new_phone(f"/game/{game['id']}/hand/{hand['id']}")
    phone.tap(phone.region("The sum").locator("summary").first)
    phone.sees(f"= {hand['lines'][0]['points']}.")


def test_a_missed_layoff_is_saved_with_both_scores(new_phone, api):
    game = api.start()
    phone = new_phone(f"/game/{game}")
    phone.photograph(photo("knock"))
    phone.tap("Ann")
    expect(why(phone, "7S")).to_contain_text("lays it off")
    phone.inspect("card-editor")
    phone.tap("Mark this layoff as missed")
    both = re.compile(f"As laid ?Ann scores {POINTS + 7 + 8}.*With the best play ?Ann scores {POINTS}")
    expect(phone.region("Both scores")).to_contain_text(both)
    phone.inspect("both-scores")
    phone.save()
    phone.shows_totals(POINTS + 7 + 8, 0)
    phone.tap(re.compile("^Hand 1"))
    expect(phone.region("Both scores")).to_contain_text(both)
    expect(why(phone, "7S")).to_contain_text("marked as missed")
    phone.tap("It was not missed")
    phone.shows_result(f"Ann scores {POINTS}")
    phone.save()
    expect(phone.control("Overrule")).to_be_visible()
    assert api.results(game) == [(0, POINTS)]


def test_a_missed_meld_is_marked_on_a_saved_hand(new_phone, api):
    game = api.start()
    api.add(game, knocked_by=1, knocker=KNOCKER, defender=DEFENDER)
    phone = new_phone(f"/game/{game}")
    phone.tap(re.compile("^Hand 1"))
    expect(phone.group("Laid off")).to_be_visible()
    why(phone, "KD")
    phone.tap("Mark this meld as missed")
    expect(phone.group("Missed").get_by_role("button")).to_have_count(3)
    phone.tap("Score the best play instead")
    phone.shows_result("Bo scores 7")
    phone.tap("Undo")
    phone.shows_result("Bo scores 37")
    phone.save()
    expect(phone.control("Overrule")).to_be_visible()
    assert api.results(game) == [(1, 37)]


def test_one_photographed_hand_shows_its_melds_while_it_waits(new_phone):
    phone = new_phone()
    phone.photograph(photo("knocker"))
    phone.shows_result("One hand counts 3")
    expect(phone.hand("knocker").get_by_role("group", name="Run")).to_have_count(2)
    expect(phone.region("The hand so far")).to_be_in_viewport()
    expect(phone.control("Photograph the other hand")).to_be_visible()
    phone.inspect("waiting-hand")
