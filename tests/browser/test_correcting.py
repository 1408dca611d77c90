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
    phone.sees("The photo is dark")
    phone.sees("1 question to settle first")
    phone.tap(phone.card("7S"))
    phone.tap("To the knocker")
    expect(phone.control(re.compile("^Add to (near|far) hand"))).to_have_count(2)
