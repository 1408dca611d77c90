from dataclasses import replace

import pytest

from ginsight.api.games.same_hand import KnownHand, Likeness, same_hand
from ginsight.scoring import Card

DECK = [Card.parse(rank + suit) for rank in "A23456789TJQK" for suit in "CDHS"]
HAND = KnownHand(DECK[:20], knocked_by=0, counts=(2, 9), winner=0, points=7)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (replace(HAND, cards=DECK[19::-1]), Likeness.IDENTICAL),
        (replace(HAND, cards=DECK[4:24]), Likeness.SAME_PLAY),
        (KnownHand(DECK[:20]), Likeness.SAME_PLAY),
        (replace(HAND, points=9), Likeness.SAME_DEAL),
        (replace(HAND, knocked_by=1, winner=1), Likeness.SAME_DEAL),
        (replace(HAND, cards=DECK[5:25]), Likeness.DIFFERENT),
        (KnownHand(counts=(2, 9)), Likeness.SAME_COUNTS),
        (KnownHand(knocked_by=1, counts=(2, 9), winner=1, points=7), Likeness.DIFFERENT),
        (KnownHand(counts=(3, 10), winner=0, points=7), Likeness.SAME_RESULT),
        (KnownHand(), Likeness.DIFFERENT),
    ],
)
def test_how_alike_two_hands_are(other, expected):
    assert same_hand(HAND, other) == same_hand(other, HAND) == expected


def test_a_deal_played_again_with_the_sides_swapped_is_another_hand():
    assert same_hand(HAND, replace(HAND, knocked_by=1, winner=1), two_hands=True) == Likeness.DIFFERENT
