"""Corrections that keep what they do not name, and that never come back by themselves."""

import re

import pytest
from page_photos import DEFENDER, KNOCKER, POINTS, cards, photo
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_unsaved_photo_is_rearranged_replaced_and_brought_back(new_phone, game):
    phone = new_phone(f"/game/{game}")
    phone.photograph(photo("knock"))
    phone.tap("Ann")
    phone.shows_result(f"Ann scores {POINTS}")
    phone.tap("Rearrange melds")
    phone.sees(f"As laid: Ann scores {POINTS}")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.tap("Rearrange melds")
    expect(phone.control("Score them like this")).to_be_enabled()
    phone.tap_twice(
        phone.control("Score them like this"),
        until=phone.page.locator("body:not(:has(dialog)) .save:enabled"),
    )
    phone.tap("Undo")

    phone.photograph(photo("other deal"), "Replace it from the gallery")
    phone.shows_result("Ann scores 35")
    expect(phone.control("Enlarge photo 2")).to_have_count(0)
    phone.tap("Undo")
    phone.shows_result(f"Ann scores {POINTS}")
    phone.save()
    phone.shows_totals(POINTS, 0)
    expect(phone.control("Review it")).to_have_count(0)

    phone.tap(re.compile("^Hand 1"))
    phone.tap("Overrule")
    phone.tap("Dead hand")
    phone.page.get_by_label("Note").fill("Misdeal")
    phone.save()
    phone.sees("Misdeal")
    phone.tap("Correct")
    expect(phone.control("Enlarge photo 1")).to_be_visible()
    phone.save()
    expect(phone.control("Overrule")).to_be_visible()
    phone.shows_result(f"Ann scores {POINTS}")
    expect(phone.page.locator(".note")).to_have_count(0)


def test_a_saved_hands_correction_keeps_its_melds_and_owners_and_is_gone_once_left(new_phone, api, game):
    laid = {"knocker": "AS 2S 3S 4S 9C 9D 9H JD QD KD", "knocker_melds": ["2S 3S 4S", "9C 9D 9H", "JD QD KD"]}
    api.add(game, knocked_by=0, **laid, defender="2C 2D 2H TC TH TS 6H 7H 8H 7D")
    phone = new_phone(f"/game/{game}")
    phone.tap(re.compile("^Hand 1"))
    phone.tap("Correct")
    phone.tap(phone.card("9C"))
    phone.pick("9S")
    expect(phone.card("9S")).to_be_visible()
    phone.tap("Swap names")
    phone.shows_result("Bo scores 6")
    phone.reload()
    phone.tap("Undo")
    phone.shows_result("Ann scores 6")
    expect(phone.card("9S")).to_be_visible()
    phone.tap("Other hand knocked")
    phone.shows_result(f"Ann scores {25 + 7}")
    expect(phone.hand("knocker")).to_contain_text("Bo")

    phone.tap("Back")
    phone.tap("Correct")
    expect(phone.card("9C")).to_be_visible()
    phone.shows_result("Ann scores 6")


def test_a_saved_hand_shows_the_breakdown_that_was_stored(new_phone, api, game):
    api.add(game, knocked_by=0, knocker=cards(KNOCKER), defender=cards(DEFENDER))
    later = {"knocker": cards(KNOCKER), "defender": cards(DEFENDER), "missed": ["8S"]}
    phone = new_phone(f"/game/{game}")
    # As if a later solver scored these cards another way.
    phone.page.route(
        "**/ui/score", lambda route: route.fulfill(json=api.client.post("/ui/score", json=later).json())
    )
    phone.tap(re.compile("^Hand 1"))
    expect(phone.group("Laid off").get_by_role("button")).to_have_count(2)
    expect(phone.hand("defender")).to_contain_text("Count 15")


def test_advice_is_no_question_and_either_hand_may_be_short(new_phone, api, game):
    def with_advice(route):
        draft = api.client.get(route.request.url.removeprefix(phone.origin)).json()
        advice = {"code": "dark", "message": "The photo is dark."}
        draft["readings"][0]["hints"] = [advice]
        draft["questions"] = [*draft["questions"][:1], {**advice, "choices": [], "cards": []}]
        route.fulfill(json=draft)

    phone = new_phone(f"/game/{game}")
    phone.page.route("**/api/v1/drafts/*", with_advice)
    phone.photograph(photo("5D missing"))
    phone.sees("19 of 20 cards")
    phone.reload()
    phone.sees("The photo is dark")
    phone.sees("1 question to settle first")
    phone.tap(phone.card("7S"))
    phone.tap("To the knocker")
    expect(phone.control(re.compile("^Add to (near|far) hand"))).to_have_count(2)
    phone.page.unroute_all(behavior="wait")


def change(phone, old, new):
    phone.tap(phone.card(old))
    phone.pick(new)
    expect(phone.card(new)).to_be_visible()


def test_melds_inferred_from_a_misread_go_and_the_cards_outlast_two_counts(phone):
    phone.photograph(photo("gin"))
    phone.tap("Ann knocked", phone.group("The near hand"))
    change(phone, "AS", "AD")
    phone.shows_result("Ann scores 6")
    phone.save()
    phone.tap(re.compile("^Hand 1"))
    phone.tap("Correct")
    change(phone, "AD", "AS")
    phone.shows_result(f"Ann scores {25 + 7}")
    phone.save()
    phone.tap("Enter it as two counts instead")
    phone.count("Ann", 1, 30)
    phone.save()
    phone.tap("Enter it as cards instead")
    phone.shows_result(f"Ann scores {25 + 7}")


def test_declared_melds_outlast_the_grid_and_the_other_hand_and_clearing_is_undone(new_phone, api, game):
    laid = {"knocker": "AS 2S 3S 4S 9C 9D 9H JD QD KD", "knocker_melds": ["2S 3S 4S", "9C 9D 9H", "JD QD KD"]}
    api.add(game, knocked_by=0, **laid, defender="2C 2D 2H TC TH TS 6H 7H 8H 7D")
    phone = new_phone(f"/game/{game}")
    phone.tap(re.compile("^Hand 1"))
    phone.tap("Correct")
    phone.tap("Other hand knocked")
    phone.shows_result(f"Ann scores {25 + 7}")
    phone.tap("Other hand knocked")
    phone.shows_result("Ann scores 6")
    phone.tap("Back to the grid")
    phone.tap("Clear both hands")
    phone.tap("Undo")
    phone.pick("9C")
    phone.pick("9S")
    phone.sees("9♣ is declared in a meld")
    phone.inspect("declared-meld-broken")
    phone.tap("Lay the melds again")
    for card in ("9D", "9H", "9S"):
        phone.tap(phone.card(card, phone.page.get_by_role("dialog")))
    phone.tap("Make a meld")
    phone.tap("Score them like this")
    phone.shows_result("Ann scores 6")
    phone.tap("Undo")
    phone.sees("9♣ is declared in a meld")
    phone.tap("Undo")
    phone.shows_result("Ann scores 6")


def test_a_meld_that_was_not_missed_is_freed_whole(phone):
    phone.enter_cards(KNOCKER.replace("/", ""), DEFENDER.replace("/", ""))
    phone.tap(phone.card("TC"))
    phone.tap("Mark this meld as missed")
    expect(phone.group("Missed").get_by_role("button")).to_have_count(3)
    phone.tap(phone.card("TH"))
    phone.tap("It was not missed")
    phone.shows_result(f"Knocker scores {POINTS}")


@pytest.mark.parametrize("rules", [{"oklahoma": True}])
def test_undo_takes_back_the_upcard_of_typed_cards(phone):
    phone.enter_cards(KNOCKER.replace("/", ""), DEFENDER.replace("/", ""))
    phone.tap("Name the upcard")
    phone.pick("7H")
    phone.tap("Ann")
    phone.tap("Change")
    phone.pick("2S")
    phone.shows_result("Over the limit")
    phone.tap("Undo")
    phone.shows_result(f"Ann scores {POINTS}")


def test_a_change_made_while_the_laptop_is_away_is_sent_when_it_is_back(phone, api, game):
    phone.photograph(photo("knock"))
    phone.tap("Ann")
    phone.shows_result(f"Ann scores {POINTS}")
    phone.expect_failed_requests("ERR_FAILED")
    phone.page.route("**/ui/drafts/*", lambda route: route.abort())
    phone.tap(phone.card("5D"))
    phone.pick("AD")
    phone.sees("will be sent as soon as it is back")
    phone.reload()
    phone.sees("Check that it was made")
    phone.tap(phone.card("5D"))
    phone.pick("AD")
    phone.sees("will be sent as soon as it is back")
    expect(phone.control(re.compile("^Save"))).to_be_disabled()
    phone.inspect("change-waiting")
    phone.page.unroute("**/ui/drafts/*")
    phone.shows_result("Ann scores 8")
    phone.save()
    phone.shows_totals(8, 0)


def test_two_photos_are_retaken_one_at_a_time_and_a_knock_over_the_limit_is_played_on(phone):
    phone.photograph(photo("defender"))
    phone.photograph(photo("close-up"), "Close-up")
    expect(phone.control("Enlarge photo 2")).to_be_visible()
    phone.photograph(photo("knocker"), "Photograph the other hand")
    phone.tap("Ann knocked", phone.group("The first photo"))
    expect(phone.question("who_knocked")).to_have_count(0)
    expect(phone.control("Play on")).to_be_in_viewport()
    expect(phone.page.get_by_text("to settle first")).to_have_count(0)
    phone.inspect("over-the-limit-play-on")

    phone.tap("Retake")
    phone.sees("Bo's hand")
    phone.inspect("retake-which")
    phone.photograph(photo("knocker"), phone.control("Retake", phone.group("Photo 2")))
    expect(phone.control("Enlarge photo 3")).to_be_visible()
    phone.tap("Play on")
    phone.shows_totals(0, 0)
    expect(phone.control("Review it")).to_have_count(0)


def test_a_short_hand_is_called_by_its_players_name(phone):
    phone.photograph(photo("knock"))
    phone.tap("Ann")
    phone.tap(phone.card("5D"))
    phone.tap("Remove to ignored")
    phone.sees("Bo's hand has 9")
    phone.inspect("short-hand-named")
    phone.tap("Add to Bo's hand")
    phone.pick("AD")
    phone.shows_result("Ann scores 8")


def test_a_saved_hand_whose_reading_is_spoilt_says_so_and_is_still_shown(phone):
    phone.photograph(photo("knock"))
    phone.tap("Ann")
    phone.save()
    phone.shows_totals(POINTS, 0)
    phone.expect_failed_requests("422")
    refusal = {"error": {"code": "draft_damaged", "message": "What was read in this photo has been damaged."}}
    phone.page.route("**/api/v1/drafts/*", lambda route: route.fulfill(status=422, json=refusal))
    phone.tap(re.compile("^Hand 1"))
    phone.sees("has been damaged")
    expect(phone.hand("defender")).to_contain_text("Count 15")
    expect(phone.control("Picture")).to_be_enabled()
