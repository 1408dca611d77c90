from dataclasses import replace

import pytest
from entries import DEFENDER, KNOCKER, SEVENS, entry, reference

from ginsight.scoring import (
    Card,
    IllegalPlay,
    Kind,
    Rules,
    Side,
    parse_cards,
    parse_rules,
    score_hand,
    settle,
)
from ginsight.scoring.breakdown import Basis
from ginsight.scoring.cards import labels
from ginsight.scoring.explain import notes
from ginsight.scoring.rulings import count_sum, over_limit, why_final_lines, why_limit, why_lines
from ginsight.scoring.sheet import Result, keep_score
from ginsight.scoring.why_card import why_deadwood, why_laid_off, why_melded


def missing(cards, given=None):
    return score_hand(replace(given or entry(), missed=parse_cards(cards)))


def test_a_layoff_on_a_layoff_names_the_card_that_goes_first():
    scored = score_hand(entry())
    assert [why_laid_off(scored, at) for at in (0, 1)] == [
        "4♥ counts nothing: the defender lays it off on the knocker's run 5♥ 6♥ 7♥. "
        "It is the next card below the run.",
        "3♥ counts nothing: the defender lays it off on the knocker's run 5♥ 6♥ 7♥. "
        "4♥ goes on first, and a card may be laid off on a layoff.",
    ]


def test_a_layoff_at_one_end_of_a_run_does_not_lean_on_the_other_end():
    scored = score_hand(entry(defender="4H 8H QH KC KD KH JC JD JH AS"))
    said = sorted(why_laid_off(scored, at).split(". ")[1] for at in range(3))
    assert said == [
        "It is the next card above the run.",
        "It is the next card below the run.",
        "It is the set's fourth card.",
    ]


def test_a_melded_card_is_told_of_the_meld_that_it_cannot_also_be_in():
    scored = score_hand(entry(*SEVENS, "4H 5H 6H 7H/7C 7D 7S"))
    assert why_melded(scored, Side.KNOCKER, 0, 0) == (
        "4♥ counts nothing: it is in the run 4♥ 5♥ 6♥ 7♥, three or more cards in sequence in one suit."
    )
    assert "would also fit 7♣ 7♦ 7♥, but a card can be in only one" in why_melded(scored, Side.KNOCKER, 0, 3)


def test_each_joker_says_what_it_stands_for():
    scored = score_hand(entry(KNOCKER.replace("6H", "JK"), DEFENDER.replace("4H", "JK"), jokers=2))
    assert why_melded(scored, Side.KNOCKER, 0, 1).endswith("here it stands for 6♥.")
    assert why_laid_off(scored, 0).startswith("The joker, standing for 4♥, counts nothing")


def test_every_card_of_the_reference_deals_has_a_reason_even_after_a_miss():
    for deal in reference("deals")[:150]:
        given = entry(deal["knocker"], deal["defender"])
        best = score_hand(given, hindsight=False)
        held = score_hand(replace(given, missed=given.defender[:2]), hindsight=False)
        assert held.outcome.knocker_gain >= best.outcome.knocker_gain
        assert (held.best_defence.outcome, held.knocker.melds) == (best.outcome, best.knocker.melds)
        for scored, side in ((best, Side.KNOCKER), (best, Side.DEFENDER), (held, Side.DEFENDER)):
            hand = scored.hand(side)
            said = [why_deadwood(scored, side, card) for card in hand.deadwood]
            said += [why_laid_off(scored, at) for at in range(len(hand.layoffs))]
            for at, meld in enumerate(hand.melds):
                said += [why_melded(scored, side, at, place) for place in range(len(meld.cards))]
            held_cards = given.knocker if side is Side.KNOCKER else given.defender
            assert sorted(text.split()[0] for text in said) == sorted(card.label for card in held_cards)


def test_a_missed_layoff_takes_the_layoffs_on_it_along_and_keeps_both_scores():
    scored = missing("4H")
    assert (scored.points, scored.best_defence.points, scored.defender.layoffs) == (14, 7, ())
    assert notes(scored)[0] == "Marked as missed: 4♥. With the best play, the knocker scores 7."
    four, three, eight = (why_deadwood(scored, Side.DEFENDER, card) for card in parse_cards("4H 3H 8D"))
    assert "could have been laid off on 5♥ 6♥ 7♥, but it is marked as missed" in four
    assert "but not with 4♥ marked as missed" in three
    assert "The best play leaves it over too" in eight
    assert score_hand(scored.entry) == scored


def test_a_missed_meld_can_turn_an_undercut_into_a_knock():
    given = entry(KNOCKER.replace("2C", "TC"))
    scored = missing("KC KD KH", given)
    assert (scored.best_defence.kind, scored.kind, scored.points) == (Kind.UNDERCUT, Kind.KNOCK, 29)


def test_missed_melds_can_leave_a_count_that_the_best_play_never_has():
    tens = "KC KD KH KS JC JD JH JS TC TD"
    assert missing(tens, entry(defender=tens)).defender.count == 100


@pytest.mark.parametrize("cards", ["5H", "4H 4H", "2D"])
def test_only_the_defender_s_cards_can_be_missed(cards):
    with pytest.raises(IllegalPlay) as refused:
        missing(cards)
    assert refused.value.code == "missed_not_in_hand"


def test_a_knock_over_the_limit_shows_the_best_melds_and_the_sum():
    found = over_limit(entry("5H 6H 7H 9C 9D 9S QC QD 3S 2C"))
    assert [labels(meld.cards) for meld in found.hand.melds] == ["5♥ 6♥ 7♥", "9♣ 9♦ 9♠"]
    assert (count_sum(found.hand, Rules()), found.limit, found.legal) == ("10 + 10 + 3 + 2 = 25", 10, None)


def test_a_knock_that_is_over_only_as_laid_shows_the_legal_way_too():
    found = over_limit(entry(melds="5H 6H 7H/9C 9D 9S"))
    assert (found.hand.count, found.legal.count) == (32, 2)


def test_a_moved_layoff_does_not_hide_a_knock_over_the_limit():
    found = over_limit(entry("4H 5H 6H 7H 9C 9D 9S QC QD 3S 2C", DEFENDER.replace("4H", "")))
    assert found.hand.count == 25


def test_a_legal_knock_and_a_short_hand_are_not_over_the_limit():
    assert over_limit(entry()) is over_limit(entry("KS QH")) is None


def test_the_limit_says_where_it_comes_from():
    assert why_limit(Rules(), None) == "Under these rules a knock needs a count of 10 or less."
    assert why_limit(Rules(oklahoma=True), Card.parse("4D")).startswith("The first upcard was 4♦, so a knock")
    assert "only gin" in why_limit(Rules(oklahoma=True, ace_gin_only=True), Card.parse("AD"))


HAND_LINES = [
    ((4, 9), {}, ["9 − 4 = 5"]),
    ((4, 9), {"knock_bonus": 10}, ["add 10 to every knock", "9 − 4 = 5"]),
    ((0, 9), {"gin_bonus": 20}, ["bonus of 20", "whole count, 9"]),
    ((0, 9), {"preset": "modern"}, ["earns 31, in place of 25", "whole count, 9"]),
    ((8, 3), {"preset": "classic"}, ["3 is lower than the knocker's 8", "8 − 3 = 5"]),
    ((5, 5), {}, ["These rules call that a tie"]),
    ((5, 5), {"preset": "classic"}, ["bonus of 10", "These rules call that an undercut"]),
    ((4, 9), {"oklahoma": True, "spade_doubles": True}, ["9 − 4 = 5", "5 × 2 = 10"]),
]
FINAL_LINES = [
    ({}, ["Ann won 2 hands, worth 105", "target of 100", "2 × 20 = 40", "add a bonus of 100"]),
    ({"preset": "modern"}, ["105", "bonus of 100", "2 × 25 = 50", "105 is added again"]),
    ({"gin_boxes": 2, "shutout": "double_all"}, ["2 hands", "100", "2 more for gin", "285 × 2 = 570"]),
    ({"boxes_count": True}, ["worth 145 with 2 × 20 for boxes", "100", "Bo scored nothing"]),
    ({"endless": True}, ["worth 105.", "2 × 20 = 40"]),
    ({"hollywood": True, "third_game_doubles": True}, ["in this column", "1 × 20 = 20", "25 × 2 = 50"]),
]


def test_every_kind_of_line_gives_its_rule_with_this_game_s_numbers():
    lines, said, expected = [], [], []
    for counts, given, parts in HAND_LINES:
        rules = parse_rules(given)
        outcome = settle(*counts, rules, upcard=Card.parse("9S"), big_gin=not counts[0])
        lines += outcome.lines
        said += why_lines(outcome, counts, rules)
        expected += parts
    for given, parts in FINAL_LINES:
        rules = parse_rules(given)
        hands = [Result(0, 60, kind=Kind.KNOCK), Result(0, 45, kind=Kind.GIN)]
        hands += [Result(0, 5, kind=Kind.KNOCK)] * rules.hollywood
        column = keep_score(rules, hands, ended=True).games[0].columns[-1]
        lines += column.lines[0]
        said += why_final_lines(column, 0, rules, ("Ann", "Bo"))
        expected += parts
        assert why_final_lines(column, 1, rules, ("Ann", "Bo")) == [
            f"Bo won no hand{' in this column' * rules.hollywood}."
        ]
    assert {line.basis for line in lines} == set(Basis)
    for text, part in zip(said, expected, strict=True):
        assert part in text
