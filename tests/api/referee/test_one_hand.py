from dataclasses import replace

import pytest
from paths import PHOTOS
from readings import hand, heap, reading, seen

from ginsight.api.referee.one_hand import find_hand
from ginsight.scoring import Rules, min_deadwood, parse_cards
from ginsight.vision import open_photo
from ginsight.vision.reading import Doubt, Hint

TEN = "5H 6H 7H 9C 9D 9S QC QD 3S 2C"
NINE = TEN.removesuffix(" 2C")
FAN = 1000
"""The number of the pile."""


def fan(text):
    return [replace(card, pile=FAN) for card in hand(text)]


def found(*groups, jokers=0, unread=(), **more):
    """The hand as text, and each question as its code and the labels of its choices."""
    result = find_hand(replace(reading(*groups, **more), unread=unread), Rules(jokers=jokers))
    questions = [(each.code, *(choice.label for choice in each.choices)) for each in result.questions]
    return sorted(each.card for each in result.cards), questions


def cards(text):
    return sorted(parse_cards(text))


@pytest.mark.parametrize("laid", [TEN, "5H 6H 7H | 9C 9D 9S | QC QD | 3S | 2C | KH"])
def test_a_plain_hand_raises_no_question(laid):
    assert found(hand(laid)) == (cards(laid), [])


def test_an_unsure_card_is_asked_about_even_if_the_other_reading_melds():
    assert found(fan(f"{NINE} QH?2C?5H")) == (
        cards(f"{NINE} QH"),
        [("unsure_card", "Q♥", "2♣", "Not a card")],
    )
    assert found(fan(f"{NINE} 2C?QH"))[0] == cards(TEN)


def test_each_choice_carries_the_hand_that_it_leads_to():
    (question,) = find_hand(reading(fan(f"{NINE} 2C?2S")), Rules()).questions
    hands = [sorted(choice.entry.knocker) for choice in question.choices]
    assert hands == [cards(TEN), cards(f"{NINE} 2S"), cards(NINE)]


def test_a_card_read_twice_takes_its_next_name():
    assert found(fan(f"{NINE} 5H?5D")) == (cards(f"{NINE} 5D"), [("unsure_card", "5♦", "Not a card")])


def test_a_sliver_of_an_eleventh_is_asked_about_and_not_counted():
    sliver = seen("KH?KD", 2, 0, pile=FAN)
    assert found(fan(TEN), glimpses=[sliver]) == (cards(TEN), [("glimpse", "K♥", "K♦", "Not in the hand")])
    assert found(fan(f"{TEN} AS"), glimpses=[sliver])[1] == []


def test_a_card_under_the_thumb_completes_a_hand_of_nine_with_a_question():
    covered = seen("2C?2S", 2, 0, pile=FAN, doubt=Doubt.SUIT_HIDDEN)
    assert found(fan(NINE), glimpses=[covered]) == (cards(TEN), [("hidden_suit", "2♣", "2♠", "Not a card")])


def test_a_faint_eleventh_is_not_counted():
    faint = seen("KH?", 2, 0, pile=FAN, confidence=0.3)
    assert found(fan(TEN), [faint]) == (cards(TEN), [("glimpse", "K♥", "Not in the hand")])


@pytest.mark.parametrize("held", [NINE, TEN])
def test_an_unread_card_is_asked_about(held):
    assert found(fan(held), unread=((0, 0, 90, 130),)) == (cards(held), [("unread_card", "Not in the hand")])


def test_what_lies_on_the_table_behind_a_fan_is_not_in_the_hand():
    assert found(fan(TEN), heap("KH 4D 8S", y=-4)) == (cards(TEN), [])
    assert found(fan(TEN), [seen("KH", 0, -4, doubt=Doubt.PICTURE)]) == (cards(TEN), [])
    assert found(fan(TEN), [seen("KH", 0, -4)]) == (
        cards(TEN),
        [("lone_card", "In the hand", "Not in the hand")],
    )


def test_the_discard_does_not_stand_in_unasked_for_a_card_that_is_hidden():
    assert found(fan(NINE), [seen("KH", 0, -4)])[1] == [("lone_card", "In the hand", "Not in the hand")]


def test_a_card_of_the_fan_that_seems_the_wrong_size_is_asked_about():
    assert found(fan(TEN), [seen("KH", 0, 0, doubt=Doubt.PICTURE)])[1] == [
        ("glimpse", "K♥", "Not in the hand")
    ]


def test_an_unsure_joker_is_a_joker_only_where_the_rules_have_one():
    assert found(fan(f"{NINE} JK?2C"))[0] == cards(TEN)
    assert found(fan(f"{NINE} JK?2C"), jokers=1)[0] == cards(f"{NINE} JK")


def test_advice_is_given_only_where_a_card_could_be_missing():
    hints = [Hint("dark", "Dark."), Hint("cut_off", "Cut off.")]
    codes = [[code for code, *_ in found(fan(held), hints=hints)[1]] for held in (NINE, TEN, f"{TEN} AS")]
    assert codes == [["dark", "cut_off"], ["cut_off"], []]


@pytest.mark.check
@pytest.mark.parametrize(("name", "count"), [("03", 20), ("05", 8), ("06", 8)])
def test_real_photos_of_ten_cards_give_their_counts_and_ask_about_the_edge(shipped_reader, name, count):
    path = PHOTOS / f"check/white-table/{name}.jpg"
    result = find_hand(shipped_reader.read(open_photo(path.read_bytes())), Rules())
    assert (len(result.cards), min_deadwood(each.card for each in result.cards)) == (10, count)
    assert result.questions
