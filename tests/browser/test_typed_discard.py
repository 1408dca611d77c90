"""The discard that is chosen when the knocker has been given eleven cards."""

import re

import pytest
from page_photos import DEFENDER, KNOCKER, cards
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_discarded_joker_leaves_the_knockers_hand_though_the_defender_holds_one(new_phone, api):
    game = api.start(jokers=2)
    api.add(game, knocked_by=0, knocker=cards(KNOCKER), defender=[*cards(DEFENDER)[:-1], "JK"])
    phone = new_phone(f"/game/{game}")
    phone.tap(re.compile("^Hand 1"))
    phone.tap("Correct")
    phone.tap("Add a card to the knocker's hand")
    phone.pick("JK")
    phone.tap(phone.card("JK", phone.group("Possible discards")))
    for side, jokers in (("knocker", 0), ("defender", 1)):
        hand = phone.page.get_by_role("region", name=f"The {side}'s hand")
        expect(hand.locator("[data-card=JK]")).to_have_count(jokers)
