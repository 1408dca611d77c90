import pytest
from entries import DEFENDER, KNOCKER, LOOKS_LIKE_GIN, SEVENS, entry, reference

from ginsight.scoring import Card, Side, score_hand
from ginsight.scoring.explain import headline, notes
from ginsight.scoring.why_card import why_deadwood


@pytest.mark.parametrize(
    ("given", "card", "said"),
    [
        (entry(), "8D", "8♦ counts 8. A set needs three, and the hand has no other 8."),
        (entry(), "8D", "A run would need 6♦ 7♦ or 7♦ 9♦ or 9♦ 10♦."),
        (entry(), "2C", "The knocker never lays off."),
        (entry(KNOCKER.replace("2C", "8H")), "4H", "Nothing may be laid off on gin."),
        (entry(defender=DEFENDER.replace("4H", "4S")), "3H", "the defender would also need 4♥."),
        (entry(defender=DEFENDER.replace("8D", "2D")), "2D", "deadwood such as 2♣ takes no layoffs"),
        (entry(defender=DEFENDER.replace("8D", "KS")), "AS", "the ace is low"),
        (
            entry("4H 5H 6H KC KD KS QC QD QS 5C", "7H 7C 7D 8H 9H 2C 2D 2S AS 3S"),
            "7C",
            "Melding 7♣ 7♦ 7♥ would take 7♥ from where it is used, and leave a count of 21 instead of 18.",
        ),
        (
            entry(
                defender="8H 8C 8D AS 9H KD KH KC JC 4S",
                melds="5H 6H 7H/9C 9D 9S/QC QD QS",
            ),
            "JC",
            "It fits none of the knocker's melds",
        ),
        (
            entry("2H 3H 4H KC KD KS QC QD QS AC", "5H 5C 5D 6H 9S 8C JC JD JH AS"),
            "6H",
            "Laying off 5♥ 6♥ on 2♥ 3♥ 4♥ would take 5♥ from where it is used, and leave a count of 28 ",
        ),
        (
            entry(KNOCKER.replace("2C", "8H"), melds="5H 6H 7H/9C 9D 9S/QC QD QS"),
            "8H",
            "scored as they were laid",
        ),
        (
            entry(*LOOKS_LIKE_GIN, "5H 6H 7H 8H/KC KD KS/QC QD QS"),
            "9H",
            "a layoff never melds the knocker's deadwood",
        ),
        (
            entry("5H 6H 7H 8H 9C 9D 9S QC QD QS", "JK AC 2D 3S 4H 6C 7D 8S TH KC", jokers=1),
            "JK",
            "two natural",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_why_a_card_is_deadwood(given, card, said):
    card = Card.parse(card)
    side = Side.KNOCKER if card in given.knocker else Side.DEFENDER
    assert said in why_deadwood(score_hand(given), side, card)


def test_every_deadwood_card_of_the_reference_deals_has_a_reason():
    for deal in reference("deals")[:300]:
        scored = score_hand(entry(deal["knocker"], deal["defender"]), hindsight=False)
        for side, hand in zip(Side, (scored.knocker, scored.defender), strict=True):
            for card in hand.deadwood:
                reason = why_deadwood(scored, side, card)
                assert reason.count(". ") >= 2 and "  " not in reason and " ." not in reason, reason


def test_other_arrangements_are_offered():
    scored = score_hand(entry(*SEVENS))
    assert headline(scored.outcome) == "Knock: the knocker scores 16"
    assert notes(scored) == ["If the knocker laid 4♥ 5♥ 6♥ 7♥ / 7♣ 7♦ 7♠ (count 4), the defender scores 26."]


def test_hindsight_says_that_it_is_not_the_score():
    assert notes(score_hand(entry(*SEVENS, "4H 5H 6H 7H/7C 7D 7S"))) == [
        "Hindsight, not the score: with 4♥ 5♥ 6♥ / 7♣ 7♦ 7♥ 7♠ (count 4), the knocker scores 16."
    ]


def test_an_upcard_without_oklahoma_is_not_ignored_silently():
    assert "not Oklahoma" in notes(score_hand(entry(upcard="AD")))[0]
