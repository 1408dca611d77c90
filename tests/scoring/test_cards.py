import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginsight.scoring import DECK, JOKER, Card, MalformedInput, parse_cards

TEN, ACE = Card(10, "H"), Card(1, "S")


@pytest.mark.parametrize(
    "typed", ["TH", "th", "10h", "T♥", "♥10", "h10", "10♥️", "♡T", "10❤️", "１０Ｈ", " TH\r\n"]
)
def test_spellings_of_one_card(typed):
    assert Card.parse(typed) == TEN


@pytest.mark.parametrize(
    "typed",
    [
        "TH AS",
        "TH,AS,",
        "TH; AS",
        "\ufeffTH\r\nAS\r\n",
        "TH\tAS",
        "TH\xa0AS",
        "10♥A♠",
        "♥️10♠️A",
        "10has",
        '["TH", "AS"]',
        "TH，AS",
        "TH\u200b AS.",
    ],
)
def test_separators(typed):
    assert parse_cards(typed) == (TEN, ACE)


@pytest.mark.parametrize(
    "word", ["1H", "11H", "0H", "10", "H", "5X", "5HH", "5H♥6", "ten", "JKR", "5H\x00", "5ß"]
)
def test_what_is_no_card_is_named(word):
    with pytest.raises(MalformedInput) as refused:
        parse_cards(f"AS {word} 2C")
    assert refused.value.code == "unknown_card"
    assert refused.value.message.startswith(repr(word))


@pytest.mark.parametrize("typed", ["5H-9H", "5H – 9H", "5H..9H"])
def test_a_range_is_not_taken_for_its_two_ends(typed):
    with pytest.raises(MalformedInput):
        parse_cards(typed)


def test_a_joker_is_not_a_jack_or_a_king():
    assert parse_cards("jk Joker 🃏 JKKH JC") == (JOKER, JOKER, JOKER, JOKER, Card(13, "H"), Card(11, "C"))


def test_every_card_reads_back_from_each_of_its_forms():
    assert len(set(DECK)) == 52
    for card in (*DECK, JOKER):
        assert Card.parse(str(card)) == Card.parse(card.label) == eval(repr(card)) == card
        assert pickle.loads(pickle.dumps(card)).bit == card.bit


@pytest.mark.parametrize(("rank", "suit"), [(14, "H"), (0, "H"), (5, ""), (5, "CD")])
def test_a_card_that_does_not_exist_cannot_be_made(rank, suit):
    with pytest.raises(MalformedInput):
        Card(rank, suit)


def test_a_flood_of_text_gets_a_short_refusal():
    for flood in ("x" * 1999, "5H " * 10**5):
        with pytest.raises(MalformedInput) as refused:
            parse_cards(flood)
        assert len(refused.value.message) < 200


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text() | st.text("0123456789ATJQKCDHSatjqkcdhs♣♦♥♠\ufe0f\ud800 ,;\n"))
def test_any_text_gives_cards_or_a_refusal_that_can_be_sent(typed):
    try:
        cards = parse_cards(typed)
    except MalformedInput as error:
        assert b"is not a card" in error.message.encode("utf-8")
    else:
        assert parse_cards(" ".join(map(str, cards))) == cards
