"""What the players corrected between a photo's first reading and the hand that they saved."""

from collections import Counter

from ginsight.api.forms.entry import CardsJson
from ginsight.api.games.hand import EnteredHand
from ginsight.scoring import Card, Side


def corrections(first_read: CardsJson, entered: EnteredHand) -> list[str]:
    if not entered.has_cards:
        return []
    read, saved = _hands(first_read), _hands(entered)
    changes = []
    # Who knocked is said, not read, so it is no correction.
    if _shared(read[::-1], saved) > _shared(read, saved):
        read.reverse()
    gone = [before - after for before, after in zip(read, saved, strict=True)]
    new = [after - before for before, after in zip(read, saved, strict=True)]
    for side, name in enumerate(Side):
        moved = new[side] & gone[1 - side]
        changes += [f"{card.label} moved to the {name}" for card in sorted(moved.elements())]
        added = sorted((new[side] - moved).elements())
        removed = sorted((gone[side] - new[1 - side]).elements())
        # With several of each, which became which would be a guess.
        if len(added) == len(removed) == 1:
            changes.append(f"{removed[0].label} changed to {added[0].label}")
        else:
            changes += [f"{card.label} taken from the {name}" for card in removed]
            changes += [f"{card.label} added to the {name}" for card in added]
    return changes


def _hands(cards: CardsJson) -> list[Counter[Card]]:
    return [Counter(cards.knocker), Counter(cards.defender)]


def _shared(read: list[Counter[Card]], saved: list[Counter[Card]]) -> int:
    return sum((before & after).total() for before, after in zip(read, saved, strict=True))
