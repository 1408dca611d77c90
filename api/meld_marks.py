"""The letter and colour of each meld, the same in the picture, the terminal and the page."""

from dataclasses import dataclass
from string import ascii_uppercase

from ginsight.scoring import Breakdown, Side
from ginsight.scoring.breakdown import Meld

# Light enough for black lettering, and unlike the amber of a doubt. The letter alone is enough.
_COLOURS = ("#56b4e9", "#5fd68a", "#f58fc4", "#b79cff", "#4fe0d8", "#ff9d80")


@dataclass(frozen=True, slots=True)
class MeldMark:
    mark: str
    name: str
    colour: str


def meld_name(meld: Meld) -> str:
    return "Run" if meld.is_run else "Set"


def meld_marks(breakdown: Breakdown, side: Side) -> list[MeldMark]:
    """A mark for each of one player's melds. The defender's letters follow on from the knocker's."""
    hand = breakdown.hand(side)
    first = 0 if side is Side.KNOCKER else len(breakdown.knocker.melds)
    return [
        MeldMark(ascii_uppercase[at], meld_name(meld), _COLOURS[at % len(_COLOURS)])
        for at, meld in enumerate(hand.melds, first)
    ]
