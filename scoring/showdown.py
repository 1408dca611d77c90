"""Two revealed hands to a breakdown: which arrangement is scored, and what else might have been."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from ginsight.scoring.arrange import Arranger, hand_of
from ginsight.scoring.breakdown import HAND_SIZE, Breakdown, Entry, Hand
from ginsight.scoring.checks import check_cards, declared_melds
from ginsight.scoring.deadwood import legal_discards, min_deadwood
from ginsight.scoring.errors import IllegalPlay
from ginsight.scoring.layoffs import Defender, make_room
from ginsight.scoring.moved import UnclearPile, check_laid, trace
from ginsight.scoring.points import check_knock, outcome_of


def score_hand(entry: Entry, *, hindsight: bool = True) -> Breakdown:
    """Score a hand exactly, or raise `IllegalPlay` saying why it cannot be one.

    `hindsight=False` saves looking for `best_possible`, which never changes the score.
    """
    check_cards(entry)
    moved = HAND_SIZE - len(entry.defender)
    if entry.knocker_melds is not None:
        hands = _as_declared(entry, moved)
    elif moved:
        hands = trace(entry)
        check_knock(hands[0].count, entry.rules, entry.upcard)
    else:
        hands = _lowest(entry)

    defender = Defender(entry.defender, entry.rules)
    scored, *others = _by_score(entry, hands, defender)
    if any(other.knocker.count != scored.knocker.count for other in others):
        raise UnclearPile((scored, *others))
    if entry.missed:
        # The knocker's melds stay as they are: they were laid before the defender missed anything.
        best = replace(scored, entry=replace(scored.entry, missed=()))
        defender = Defender(entry.defender, entry.rules, entry.missed)
        scored = replace(_score(entry, scored.knocker, defender), best_defence=best)
        others = _by_score(entry, [other.knocker for other in others], defender)
        others = [other for other in others if other.outcome.knocker_gain != scored.outcome.knocker_gain]
    # Once cards have moved, the knocker's own ten are unknown. Nothing beats gin.
    better = _hindsight(scored, defender) if hindsight and not moved and scored.knocker.count else None
    return replace(scored, entry=entry, alternatives=tuple(others), best_possible=better)


def _lowest(entry: Entry) -> list[Hand]:
    count = min_deadwood(entry.knocker, entry.rules)
    _check_count(entry, count)
    arranger = Arranger(entry.knocker, entry.rules)
    return list(arranger.up_to(count)) if count else [arranger.lowest()]


def _as_declared(entry: Entry, moved: int) -> list[Hand]:
    choices = declared_melds(entry.knocker_melds or (), entry.knocker)
    hands = [hand_of(entry.knocker, melds, entry.rules) for melds in product(*choices)]
    if moved:
        check_laid(hands[0], moved)
    _check_count(entry, hands[0].count)
    return hands


def _check_count(entry: Entry, count: int) -> None:
    rules, upcard = entry.rules, entry.upcard
    if count and _has_drawn(entry):
        discards = [
            f"{card.label} ({left})" for card, left in legal_discards(entry.knocker, rules, upcard).items()
        ]
        advice = "No discard leaves a legal knock."
        if discards:
            advice = f"Discards that leave a legal knock, with its count: {', '.join(discards)}."
        raise IllegalPlay(
            "discard_needed",
            "The knocker has 11 cards and not all are melded: leave out the discard.",
            advice=advice,
        )
    limit = rules.limit_for(upcard)
    if count > limit:
        lowest = min_deadwood(entry.knocker, rules) if len(entry.knocker) == HAND_SIZE else count
        check_knock(count, rules, upcard, f"Melded another way it is {lowest}." if lowest <= limit else "")


def _has_drawn(entry: Entry) -> bool:
    """Whether the knocker holds an eleventh card that is not the defender's."""
    return len(entry.knocker) + len(entry.defender) > 2 * HAND_SIZE


def _by_score(entry: Entry, hands: Iterable[Hand], defender: Defender) -> list[Breakdown]:
    """One breakdown for each different score: the lowest count first, then the best for the knocker."""
    breakdowns = [_score(entry, hand, defender) for hand in hands]
    breakdowns.sort(
        key=lambda each: (each.knocker.count, -each.outcome.knocker_gain, len(each.knocker.melds))
    )
    distinct: dict[int, Breakdown] = {}
    for each in breakdowns:
        distinct.setdefault(each.outcome.knocker_gain, each)
    return list(distinct.values())


def _hindsight(scored: Breakdown, defender: Defender) -> Breakdown | None:
    entry = scored.entry
    arranger = Arranger(entry.knocker, entry.rules)
    lowest = arranger.lowest()
    hands = arranger.up_to(entry.rules.limit_for(entry.upcard)) if lowest.count else [lowest]

    def merit(hand: Hand) -> tuple[int, int, int]:
        # The points never fall as the margin grows, so the margin can rank the hands.
        return defender.reply_to(hand).count - hand.count, -hand.count, -len(hand.melds)

    best = _score(entry, max(hands, key=merit), defender)
    return best if best.outcome.knocker_gain > scored.outcome.knocker_gain else None


def _score(entry: Entry, knocker: Hand, defender: Defender) -> Breakdown:
    reply = defender.reply_to(knocker)
    outcome = outcome_of(knocker.count, reply.count, entry.rules, entry.upcard, _has_drawn(entry))
    as_laid = replace(entry, knocker_melds=tuple(meld.cards for meld in knocker.melds))
    return Breakdown(
        as_laid, make_room(knocker, reply.layoffs), reply, outcome, HAND_SIZE - len(entry.defender)
    )
