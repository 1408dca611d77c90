import random
from collections import Counter

import brute_force
import pytest
from entries import DEFENDER, KNOCKER, entry, reference, text

from ginsight.scoring import DECK, JOKER, Entry, IllegalPlay, Rules, min_deadwood, score_hand
from ginsight.scoring.layoffs import extended

CASES = [case for case in reference("cases") if "knocker" in case]
GIN = "5H 6H 7H 8H 9C 9D 9S QC QD QS"


def gain(breakdown):
    return breakdown.outcome.knocker_gain


def test_the_2000_reference_deals():
    deals = reference("deals")
    assert len(deals) == 2000
    for deal in deals:
        scored = score_hand(entry(deal["knocker"], deal["defender"]))
        assert deal == deal | {
            "kind": scored.kind,
            "points": gain(scored),
            "knocker_count": scored.knocker.count,
            "defender_count": scored.defender.count,
            "points_worst_minimum": min(map(gain, (scored, *scored.alternatives))),
            "points_best_possible": gain(scored.best_possible or scored),
        }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_reference_cases(case):
    given = entry(
        case["knocker"], case["defender"], "/".join(case.get("knocker_melds", ())), **case.get("rules", {})
    )
    if "refused" in case:
        with pytest.raises(IllegalPlay, match="the limit is 5"):
            score_hand(given)
        return
    scored = score_hand(given)
    assert (scored.kind, gain(scored)) == (case["kind"], case["points"])
    if "points_best_possible" in case:
        assert gain(scored.best_possible) == case["points_best_possible"]


def close_deal(rng, jokers):
    """Both hands from a few neighbouring ranks, so that melds overlap and layoffs abound."""
    while True:
        ranks, suits = rng.choice([(6, "CDHS"), (8, "CDH"), (11, "CD")])
        low = rng.choice([1, rng.randint(1, 14 - ranks)])
        cards = rng.sample([c for c in DECK if low <= c.rank < low + ranks and c.suit in suits], 20 - jokers)
        cards = rng.sample(cards + [JOKER] * jokers, 20)
        if 0 < min_deadwood(cards[:10]) <= 16 or (min_deadwood(cards[:10]) == 0 and rng.random() < 0.1):
            return Entry(tuple(cards[:10]), tuple(cards[10:]), rules=Rules(knock_limit=16, jokers=jokers))


def check_against_brute_force(given):
    scored = score_hand(given)
    results = brute_force.results(given.knocker, given.defender, given.rules.knock_limit)
    lowest = min(count for count, _ in results)
    at_lowest = sorted((points for count, points in results if count == lowest), reverse=True)
    assert [gain(each) for each in (scored, *scored.alternatives)] == at_lowest, given
    assert gain(scored.best_possible or scored) == max(points for _, points in results), given

    for each in filter(None, (scored, scored.best_possible, *scored.alternatives)):
        assert score_hand(each.entry, hindsight=False).outcome == each.outcome, given
        for hand, cards in ((each.knocker, given.knocker), (each.defender, given.defender)):
            shown = [card for meld in hand.melds for card in meld.cards] + [off.card for off in hand.layoffs]
            assert Counter([*shown, *hand.deadwood]) == Counter(cards), given
            assert hand.count == brute_force.count(hand.deadwood), given
        for meld in (*extended(each.knocker.melds, each.defender.layoffs), *each.defender.melds):
            assert brute_force.shapes(meld.cards) and len(set(meld.faces)) == len(meld.faces), given
        assert all(off.face not in each.knocker.melds[off.onto].faces for off in each.defender.layoffs), given


@pytest.mark.parametrize("jokers", [0, 1, 2])
@pytest.mark.parametrize("deals", [30, pytest.param(500, marks=pytest.mark.check)])
def test_agrees_with_brute_force(jokers, deals):
    rng = random.Random(deals + jokers)
    for _ in range(deals):
        check_against_brute_force(close_deal(rng, jokers))


def test_layoffs_come_in_playing_order():
    layoffs = score_hand(entry()).defender.layoffs
    assert [(str(layoff.card), layoff.onto) for layoff in layoffs] == [("4H", 0), ("3H", 0)]


def test_declared_melds_keep_their_order_and_a_poor_choice_stands():
    scored = score_hand(
        entry("AH 2H 3H 4H 9C 9D 9S QC QD QS", "5H 6H KC KD KH JC JD JH AS 8D", "QC QD QS/9C 9D 9S/4H 2H 3H")
    )
    assert [text(meld.cards) for meld in scored.knocker.melds] == ["QC QD QS", "9C 9D 9S", "2H 3H 4H"]
    assert (scored.kind, scored.points, scored.alternatives) == ("knock", 9 - 1, ())
    assert (scored.best_possible.kind, scored.best_possible.points) == ("gin", 25 + 20)


def test_nothing_is_laid_off_on_gin():
    scored = score_hand(entry(GIN))
    assert (scored.kind, scored.points, scored.defender.layoffs) == ("gin", 25 + 16, ())


@pytest.mark.parametrize(("preset", "kind", "bonus"), [("standard", "gin", 25), ("modern", "big_gin", 31)])
def test_eleven_melded_cards(preset, kind, bonus):
    scored = score_hand(entry(f"{GIN} 9H", preset=preset))
    assert (scored.kind, scored.points, scored.moved_layoffs) == (kind, bonus + 16, 0)


@pytest.mark.parametrize(
    ("run", "face", "points"), [("JK 5H 6H", "4H", 11), ("6H 5H JK", "4H", 11), ("5H 6H JK", "7H", 7)]
)
def test_a_joker_stands_for_its_place_in_a_declared_run(run, face, points):
    scored = score_hand(entry(KNOCKER.replace("7H", "JK"), melds=f"{run}/9C 9D 9S/QC QD QS", jokers=1))
    meld = scored.knocker.melds[0]
    assert (str(meld.faces[meld.cards.index(JOKER)]), scored.points) == (face, points)


@pytest.mark.parametrize("nine", ["9H", "9S"])
def test_a_joker_in_a_set_leaves_room_for_either_missing_suit(nine):
    scored = score_hand(entry(KNOCKER.replace("9S", "JK"), DEFENDER.replace("8D", nine), jokers=1))
    assert text(scored.defender.deadwood) == "AS"


def test_the_hands_with_the_most_melds_and_two_jokers():
    check_against_brute_force(
        entry("3H 4H 5H 6H 7H 8H 9H JK JK AC", "AH 2H TH JH QH KH 2C 3C 4C AS", knock_limit=50, jokers=2)
    )


@pytest.mark.parametrize(
    ("given", "code", "said"),
    [
        (entry(KNOCKER.replace("2C", "5H")), "repeated_card", "5♥ is in the knocker's hand twice"),
        (entry(KNOCKER.replace("2C", "AS")), "repeated_card", "A♠ is in both hands"),
        (entry(KNOCKER[3:]), "wrong_count", "The knocker has 9 cards and the defender 10"),
        (entry(KNOCKER[3:], f"{DEFENDER} 5H"), "wrong_count", "swapped"),
        (entry(KNOCKER[3:], f"{DEFENDER} 5H"), "wrong_count", "a card short"),
        (entry("", ""), "wrong_count", "0 cards"),
        (entry(KNOCKER.replace("2C", "JK")), "jokers_off", "joker"),
        (
            entry(KNOCKER.replace("2C", "JK"), DEFENDER.replace("AS", "JK"), jokers=1),
            "too_many_jokers",
            "2 jokers",
        ),
        (entry(melds="5H 6H 9C"), "not_a_meld", "5♥ 6♥ 9♣ is not a meld"),
        (entry(melds="5H 6H"), "not_a_meld", "at least three"),
        (entry(melds="4H 5H 6H"), "meld_not_in_hand", "4♥"),
        (entry(melds="5H 6H 7H/5H 6H 7H"), "meld_not_in_hand", "5♥ is declared more often"),
        (
            entry(melds="9C 9D 9S/QC QD QS"),
            "illegal_knock",
            "20; the limit is 10. Melded another way it is 2.",
        ),
        (entry(DEFENDER, KNOCKER), "illegal_knock", "count is 16"),
        (entry(knock_limit=0), "illegal_knock", "only gin"),
        (entry(upcard="AD", oklahoma=True), "illegal_knock", "the limit is 1 (Oklahoma, upcard A♦)"),
        (entry(GIN, oklahoma=True), "upcard_needed", "upcard"),
        (entry(f"{KNOCKER} KS"), "discard_needed", "K♠ (2), 2♣ (10)"),
        (entry(f"{GIN} 9H", melds="5H 6H 7H 8H/9C 9D 9S/QC QD QS"), "discard_needed", "11 cards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause_and_the_card(given, code, said):
    with pytest.raises(IllegalPlay) as refused:
        score_hand(given)
    assert refused.value.code == code
    assert said in refused.value.message
