"""What the players corrected between a photo's first reading and the hand that they saved."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ginsight.api.entry import read_cards
from ginsight.api.store.records import Entered
from ginsight.scoring import Card

_SIDES = ("knocker", "defender")


def corrections(first_read: Mapping[str, Any], entered: Entered) -> list[str]:
    if not entered.has_cards:
        return []
    read, saved = _hands(first_read), _hands(entered.model_dump())
    changes = []
    if _shared(read[::-1], saved) > _shared(read, saved):
        read.reverse()
        changes.append("The other side knocked")
    gone = [before - after for before, after in zip(read, saved, strict=True)]
    new = [after - before for before, after in zip(read, saved, strict=True)]
    for side, name in enumerate(_SIDES):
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


def _hands(entry: Mapping[str, Any]) -> list[Counter[Card]]:
    return [Counter(read_cards(entry.get(side) or [], side)) for side in _SIDES]


def _shared(read: list[Counter[Card]], saved: list[Counter[Card]]) -> int:
    return sum((before & after).total() for before, after in zip(read, saved, strict=True))
