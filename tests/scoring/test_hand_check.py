import random
from collections import Counter

import brute_force
import pytest

from ginsight.scoring import DECK, JOKER, Card, IllegalPlay, Rules, parse_cards
from ginsight.scoring.hand_check import Discard, Draw, check_hand

TEN = "5H 6H 7H 9C 9D 9S QC QD 3S 2C"


def check(cards, upcard=None, **rules):
    return check_hand(parse_cards(cards), Rules(**rules), upcard and Card.parse(upcard))


def seeded_hands(seed, number):
    """Ten and eleven cards, with 0 to 2 jokers in the deck, from the whole deck or a part rich in melds."""
    rng = random.Random(seed)
    for at in range(number):
        size, in_deck = 10 + at % 2, (0, 0, 1, 2)[at // 2 % 4]
        low, suits = rng.randint(1, 9), rng.sample("CDHS", 2)
        pool = rng.choice(
            [
                DECK,
                [card for card in DECK if low <= card.rank < low + 5],
                [card for card in DECK if card.suit in suits and low - 2 <= card.rank < low + 6],
            ]
        )
        held = max(rng.randint(0, in_deck), rng.randint(0, in_deck))
        cards = [*rng.sample(pool, size - held), *[JOKER] * held]
        rng.shuffle(cards)
        yield tuple(cards), Rules(jokers=in_deck, knock_limit=rng.choice([0, 5, 10, 10]))


def compare(cards, rules):
    """Assert that the check is the brute force's, and say what kind of hand this was."""
    found = check_hand(cards, rules)
    cards = sorted(cards)
    after, lowest = brute_force.after_each_discard(cards)
    kept = Counter(cards)
    if len(cards) == 11:
        assert Counter(found.discards) == Counter(
            Discard(card, left, left <= rules.knock_limit) for card, left in zip(cards, after, strict=True)
        )
        assert [each.count for each in found.discards] == sorted(after)
        assert (found.big_gin is not None, found.draws) == (lowest == 0, ())
        kept -= Counter([found.discards[0].card])
        lowest = min(after)
    else:
        unseen = Counter([*DECK, *[JOKER] * rules.jokers]) - kept
        counts = {card: min(brute_force.after_each_discard((*cards, card))[0]) for card in unseen}
        helpful = [Draw(card, count) for card, count in counts.items() if count < lowest]
        assert list(found.draws) == sorted(helpful, key=lambda draw: (draw.count, draw.card))
        assert (found.big_gin, found.discards) == (None, ())
    hand = found.hand
    assert hand.count == lowest == brute_force.count(hand.deadwood)
    assert found.may_knock == (lowest <= rules.knock_limit)
    assert all(brute_force.shapes(meld.cards) for meld in hand.melds)
    assert Counter([*hand.deadwood, *(card for meld in hand.melds for card in meld.cards)]) == kept
    return len(cards), cards.count(JOKER), "gin" if not lowest else found.may_knock


@pytest.mark.parametrize("number", [160, pytest.param(20_000, marks=pytest.mark.check)])
def test_the_check_agrees_with_a_brute_force(number):
    kinds = {compare(cards, rules) for cards, rules in seeded_hands(number, number)}
    # Two sizes, three numbers of jokers held, and gin, a knock or neither.
    assert len(kinds) >= (18 if number > 1000 else 12)


def test_ten_cards_are_told_which_draws_help():
    found = check(TEN)
    assert (found.hand.count, found.may_knock) == (25, False)
    assert [(str(draw.card), draw.count) for draw in found.draws[:3]] == [("QH", 2), ("QS", 2), ("4H", 15)]


def test_eleven_cards_follow_the_best_discard():
    found = check(TEN + " QS")
    assert found.discards[:2] == (Discard(Card.parse("3S"), 2, True), Discard(Card.parse("2C"), 3, True))
    assert (found.hand.deadwood, found.may_knock, found.big_gin) == (parse_cards("2C"), True, None)


def test_big_gin_also_names_a_discard_that_leaves_gin_and_keeps_the_joker():
    found = check("5H 6H JK 8H 9C 9D 9S QC QD QS QH", jokers=1)
    assert sum(len(meld.cards) for meld in found.big_gin.melds) == 11
    assert (found.discards[0].card.rank, found.hand.count) == (12, 0)


def test_the_limit_is_this_hand_s():
    seven = "5H 6H 7H 9C 9D 9S QC QD QS 7C"
    assert [check(seven, upcard, oklahoma=True).may_knock for upcard in ("7D", "6D")] == [True, False]
    assert not check(seven, knock_limit=0).may_knock


def test_an_unmelded_joker_counts_what_the_rules_say():
    found = check("JK AC 4C 7C TC 2D 5D 8D JD KS", jokers=1, joker_value=50)
    assert found.hand.count == 50 + 57
    # The 3 melds the joker with the 4 and the ace, and a ten is discarded.
    assert Draw(Card.parse("3C"), 57 - 4 - 1 - 10) in found.draws


@pytest.mark.parametrize(
    ("cards", "rules", "code"),
    [
        ("5H 6H", {}, "wrong_count"),
        (TEN + " AS AD", {}, "wrong_count"),
        (TEN + " 5H", {}, "repeated_card"),
        (TEN + " JK", {}, "jokers_off"),
        (TEN.replace("2C", "JK JK"), {"jokers": 1}, "too_many_jokers"),
        (TEN, {"oklahoma": True}, "upcard_needed"),
    ],
)
def test_what_cannot_be_a_hand_is_refused(cards, rules, code):
    with pytest.raises(IllegalPlay) as refused:
        check(cards, **rules)
    assert refused.value.code == code
