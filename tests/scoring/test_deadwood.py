from itertools import islice

import brute_force
import pytest
from entries import reference

from ginsight.datasets.solver_hands import meld_rich_hands, random_hands
from ginsight.scoring import DECK, JOKER, Card, IllegalPlay, Rules, legal_discards, min_deadwood, parse_cards
from ginsight.scoring.arrange import best_hand
from ginsight.scoring.melds import holds_meld, is_meld, melds_in

CASES = [case for case in reference("cases") if "hand" in case]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_reference_cases(case):
    cards = parse_cards(case["hand"])
    if "count" in case:
        assert min_deadwood(cards) == case["count"]
    else:
        assert {str(card): count for card, count in legal_discards(cards).items()} == case[
            "count_after_discard"
        ]


def test_a_deck_holds_329_melds():
    assert len(set(melds_in(DECK))) == 329


@pytest.mark.parametrize(
    ("cards", "whole", "some"),
    [
        ("7H 5H 6H", True, True),
        ("5H JK 7H", True, True),
        ("5H JK JK 8H", True, True),
        ("9C 9D JK JK", True, True),
        ("9C 9D 9H 9S JK", False, True),
        ("5H 6H 7H 9H", False, True),
        ("5H JK JK", False, False),
        ("QS KS AS", False, False),
        ("5H 5H 5D", False, False),
    ],
)
def test_what_is_a_meld(cards, whole, some):
    assert (is_meld(parse_cards(cards)), holds_meld(parse_cards(cards))) == (whole, some)


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_agrees_with_brute_force(jokers):
    for hand in (*islice(meld_rich_hands(jokers), 40), *islice(random_hands(jokers), 20)):
        cards = (*hand[jokers:], *[JOKER] * jokers)
        assert min_deadwood(cards) == brute_force.lowest(cards), cards


def test_the_quick_count_agrees_with_the_search_on_larger_hands():
    for one, other in islice(zip(meld_rich_hands(1), meld_rich_hands(2), strict=True), 300):
        cards = list(dict.fromkeys([*one, *other]))[:14]
        assert min_deadwood(cards) == best_hand(cards).count, cards


def test_any_iterable_will_do_and_a_joker_counts_what_the_rules_say():
    assert min_deadwood(iter([])) == 0
    assert min_deadwood({JOKER, Card(2, "C")}) == 17
    assert min_deadwood([JOKER, JOKER], Rules(joker_value=25)) == 50


@pytest.mark.parametrize("cards", [parse_cards("5H 6H 5H"), [JOKER] * 3, DECK])
def test_what_cannot_be_a_hand_is_refused(cards):
    with pytest.raises(IllegalPlay):
        min_deadwood(cards)


@pytest.mark.check
@pytest.mark.parametrize("hands", [random_hands, meld_rich_hands])
def test_agrees_with_openspiel_on_100000_hands(hands):
    import pyspiel

    oracle = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    numbers = {card: number for number, card in enumerate(DECK)}
    for hand in islice(hands(0), 100_000):
        assert min_deadwood(hand) == oracle.min_deadwood([numbers[card] for card in hand]), hand
