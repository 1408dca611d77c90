import pickle
import random
import re
import unicodedata
from itertools import chain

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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10 h", "TH"),
        ("K ♥️", "KH"),
        ("♥ K", "KH"),
        ("ace of spades", "AS"),
        ("The Queen of Hearts, the ten of clubs and 2 diamonds.", "QH TC 2D"),
        ("ace♠ 10hearts jack-of-clubs king_of_spades", "AS TH JC KS"),
        ("10 h 5H K s joker 2 c", "TH 5H KS JK 2C"),
        ("5-7h", "5H 6H 7H"),
        ("7–5♥", "7H 6H 5H"),
        ("♥5-7 ♣10-Q", "5H 6H 7H TC JC QC"),
        ("5 - 7 h", "5H 6H 7H"),
        ("5..7h", "5H 6H 7H"),
        ("five to seven of hearts", "5H 6H 7H"),
        ("5h to 7h", "5H 6H 7H"),
        ("A-3s 9-Jc", "AS 2S 3S 9C TC JC"),
        ("567h", "5H 6H 7H"),
        ("8910Jd A23s", "8D 9D TD JD AS 2S 3S"),
        ("567h29c", "5H 6H 7H 2C 9C"),
        ("5-6-7h", "5H 6H 7H"),
        ("5, 6, 7h", "5H 6H 7H"),
        ("2 5 9 of hearts", "2H 5H 9H"),
        ("♠ A K 3 ♥ 5 6", "AS KS 3S 5H 6H"),
        ("♠AK3 9 c", "AS KS 3S 9C"),
        ("Spades: A, 3\nHearts: 5-7", "AS 3S 5H 6H 7H"),
        ("9cds", "9C 9D 9S"),
        ("9 of clubs, diamonds and spades", "9C 9D 9S"),
        ("5H-6H-7H - 9C-9D", "5H 6H 7H 9C 9D"),
        ("- 5H\n- 9H", "5H 9H"),
        ("10-H K-S", "TH KS"),
        ("🂵 🂶 🂷", "5H 6H 7H"),
        ("🂵🂶\ufe0f🂷2c, 🂿🃏🃟", "5H 6H 7H 2C JK JK JK"),
    ],
)
def test_cards_as_people_type_them(typed, meant):
    assert " ".join(map(str, parse_cards(typed))) == meant


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("5H-9H", "Write 5-9H for the run, or 5H 9H for the two"),
        ("5H – 10H", "Write 5-10H for the run, or 5H 10H for the two"),
        ("5H..9H", "could be a run or two cards"),
        ("5-7-9h", "could be a run or single cards"),
        ("Q-Ah", "the ace is low"),
        ("A-Ks", "the ace is low"),
        ("JKh", "a joker, or a jack and a king"),
        ("♥A2JK", "a joker, or a jack and a king"),
        ("123h", "Write the ace as A"),
        ("12h", "J, Q and K"),
        ("a king of hearts", "could be an ace, or just the word"),
        ("5H 6 7C", "if it shares the next, write 67C"),
        ("5H 6 7 8C", "a suit is missing"),
        ("5 h 6", "'6' is not a card: a suit is missing"),
        ("h 5 c", "'c' is not a card: a rank is missing"),
        ("999h", "names one card twice"),
        ("9-9-9h", "names one card twice"),
        ("K-K-K 5-7h 9cds 2c", "'K-K-K' needs a suit for each K. Write a set as KC KD KS or KCDS"),
        ("KKK 5-7h 9cds 2c", "'KKK' needs a suit for each K"),
        ("5-7h 10 10 10 2c", "'10' needs a suit for each 10"),
        ("5-7h qq", "'qq' needs a suit for each Q"),
        ("6 5-7h", "'6' is not a card: a suit is missing"),
        ("🂼", "'🂼' is not a card"),
        ("5h to 7c", "in one suit"),
        ("5h to", "a card on each side"),
        ("three kings", "'kings' is not a card"),
        ("jacks", "'jacks' is not a card"),
        ("aces", "'aces' is not a card"),
        ("of", "'of' is not a card"),
        ("cat", "'cat' is not a card"),
    ],
)
def test_what_could_mean_two_things_is_refused_with_the_reason(typed, why):
    with pytest.raises(MalformedInput, match=re.escape(why)) as refused:
        parse_cards(typed)
    assert refused.value.code == "unknown_card"


def test_any_mix_of_the_first_release_s_forms_gives_the_same_cards():
    """Its words were cards run together, all with the rank first or all with the suit first."""
    rng = random.Random(0)
    signs = {"C": "Cc♣♧", "D": "Dd♦♢", "H": "Hh♥♡❤", "S": "Ss♠♤"}

    def spell(card, suit_first):
        if card.is_joker:
            return rng.choice(["JK", "jk", "Joker", "🃏"])
        rank = rng.choice([str(card)[0], str(card)[0].lower(), card.rank_label])
        suit = rng.choice(signs[card.suit]) + rng.choice(["", "", "\ufe0f"])
        return suit + rank if suit_first else rank + suit

    for _ in range(5000):
        words = [rng.choices([*DECK, *[JOKER] * 6], k=rng.choice([1, 1, 2, 4])) for _ in range(4)]
        typed = ""
        for word in words:
            suit_first = rng.random() < 0.5
            typed += rng.choice(" ,;|/+[(\"'\n\t、") + "".join(spell(card, suit_first) for card in word)
        assert parse_cards(typed + rng.choice(["", ".", ". "])) == tuple(chain(*words)), typed


def test_any_mix_of_the_looser_forms_gives_the_cards_meant():
    rng = random.Random(1)
    suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
    for _ in range(2000):
        meant, phrases = [], []
        for _ in range(4):
            low, suit = rng.randint(1, 11), rng.choice("CDHS")
            run = [Card(rank, suit) for rank in range(low, min(low + rng.choice([1, 3, 4]), 14))]
            ranks = [card.rank_label for card in run]
            forms = ["".join(ranks), "-".join(ranks), "-".join(dict.fromkeys([ranks[0], ranks[-1]]))]
            ending = rng.choice([suit, f" {suit}", run[0].label[-1], f" of {suits[suit]}"])
            phrases.append(rng.choice(forms) + ending)
            meant += run
        typed = rng.choice([" ", ", ", "\n", " and "]).join(phrases)
        assert parse_cards(rng.choice([typed, typed.lower()])) == tuple(meant), typed


def test_each_of_unicode_s_card_signs_is_the_card_that_it_is_named_for():
    names = {chr(code): unicodedata.name(chr(code), "") for code in range(0x1F0A0, 0x1F0E0)}
    signs = {sign: name for sign, name in names.items() if " OF " in name and "KNIGHT" not in name}
    assert len(signs) == 52
    for sign, name in signs.items():
        assert Card.parse(sign) == Card.parse(name.removeprefix("PLAYING CARD "))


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
@given(
    st.text()
    | st.text("0123456789ATJQKCDHSatjqkcdhs♣♦♥♠\ufe0f\ud800 ,;\n-.")
    | st.lists(st.sampled_from(["5", "7", "A", "K", "h", "♣", "JK", " ", " ", "-", " to ", " of "])).map(
        "".join
    )
)
def test_any_text_gives_cards_or_a_refusal_that_can_be_sent(typed):
    try:
        cards = parse_cards(typed)
    except MalformedInput as error:
        assert error.code == "unknown_card" and len(error.message.encode("utf-8")) < 400
    else:
        assert parse_cards(" ".join(map(str, cards))) == cards
