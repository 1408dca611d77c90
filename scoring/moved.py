"""Layoffs that already lie on the knocker's melds.

The knocker's enlarged pile is never solved afresh: a moved card could then rescue the knocker's deadwood, and
even make a false gin. Only arrangements that a ten-card knock and its layoffs lead to are allowed.
"""

from collections.abc import Sequence
from itertools import combinations

from ginsight.scoring.arrange import Arranger, hand_of, without
from ginsight.scoring.breakdown import HAND_SIZE, Breakdown, Entry, Hand, Meld
from ginsight.scoring.cards import Card, labels
from ginsight.scoring.deadwood import min_deadwood
from ginsight.scoring.errors import IllegalPlay
from ginsight.scoring.layoffs import extended, layoff_groups
from ginsight.scoring.melds import FEWEST_NATURALS, SHORTEST_MELD, jokers_in, melds_in
from ginsight.scoring.packing import Packing
from ginsight.scoring.rules import Rules

MOST_TRACED = 5
"""Moved cards that are traced without declared melds: at most 3,003 hands to try."""
MOST_TRACED_WITH_JOKERS = 3
"""The same with a joker in the pile, where each of at most 286 hands costs far more."""


class UnclearPile(IllegalPlay):
    """With no melds declared, the knocker's count depends on which of the cards were the defender's."""

    def __init__(self, options: Sequence[Breakdown]) -> None:
        ways = " or ".join(
            f"{labels(each.knocker.deadwood)} (count {each.knocker.count})" for each in options
        )
        super().__init__(
            "melds_needed",
            f"With layoffs moved, the knocker's deadwood could be {ways}.",
            advice="Give the melds as they lie.",
        )
        self.options = tuple(options)
        """One breakdown for each different score, the lowest count first."""


def check_laid(knocker: Hand, moved: int) -> None:
    """Refuse declared melds that cannot hold this many layoffs."""
    if not knocker.count:
        raise _layoff_on_gin()
    if sum(map(_spare, knocker.melds)) < moved:
        raise _impossible(moved)


def trace(entry: Entry) -> list[Hand]:
    """Every way the pile may lie, if the knocker laid ten cards for their lowest count.

    If every way is over the knock limit, only the lowest is given, for the caller to refuse.
    """
    pile, rules = entry.knocker, entry.rules
    moved = len(pile) - HAND_SIZE
    if moved > (MOST_TRACED_WITH_JOKERS if jokers_in(pile) else MOST_TRACED):
        raise IllegalPlay(
            "melds_needed", f"With {moved} layoffs moved, give the knocker's melds as they lie."
        )

    meldable = {card for meld in melds_in(pile) for card in meld.cards}
    by_count: dict[int, list[tuple[Card, ...]]] = {}
    for layoffs in dict.fromkeys(combinations(sorted(card for card in pile if card in meldable), moved)):
        by_count.setdefault(min_deadwood(without(pile, layoffs), rules), []).append(layoffs)

    def arrangements(count: int) -> list[Hand]:
        return [hand for layoffs in by_count.get(count, ()) for hand in _piles(pile, layoffs, count, rules)]

    limit = rules.limit_for(entry.upcard)
    if hands := [hand for count in range(1, limit + 1) for hand in arrangements(count)]:
        return list(dict.fromkeys(hands))
    if arrangements(0):
        raise _layoff_on_gin()
    for count in sorted(by_count):
        if count > limit and (hands := arrangements(count)):
            return hands[:1]
    raise _impossible(moved)


def _piles(pile: Sequence[Card], layoffs: Sequence[Card], count: int, rules: Rules) -> list[Hand]:
    """The pile's arrangements in which the rest was laid at this count and took all these layoffs."""
    hands = []
    for laid in Arranger(without(pile, layoffs), rules).up_to(count):
        offered = list(layoff_groups(laid.melds, layoffs, rules))
        for groups in Packing(offered, jokers_in(layoffs)).worth(sum(map(rules.value_of, layoffs))):
            played = [layoff for group in groups for layoff in group.layoffs]
            hands.append(hand_of(pile, extended(laid.melds, played), rules))
    return hands


def _spare(meld: Meld) -> int:
    """The most cards of a meld that can be layoffs, leaving a meld for the knocker to have laid."""
    if not meld.is_run:
        return len(meld.cards) - SHORTEST_MELD
    naturals = [at for at, card in enumerate(meld.cards) if not card.is_joker]
    spans = [last - first + 1 for first, last in zip(naturals, naturals[FEWEST_NATURALS - 1 :], strict=False)]
    return len(meld.cards) - max(min(spans), SHORTEST_MELD)


def _layoff_on_gin() -> IllegalPlay:
    return IllegalPlay(
        "layoff_on_gin",
        "The knocker has no deadwood, and nothing may be laid off on gin.",
        advice="Give the moved cards back to the defender or, if it was not gin, leave the knocker's deadwood "
        "out of the melds.",
    )


def _impossible(moved: int) -> IllegalPlay:
    return IllegalPlay(
        "impossible_layoffs",
        f"The knocker has {HAND_SIZE + moved} cards and the defender {HAND_SIZE - moved}, but the knocker's "
        f"melds cannot hold {'a layoff' if moved == 1 else f'{moved} layoffs'}.",
        advice="Is a card in the wrong hand?",
    )
