"""What each tag says, and how it looks. Shape and lettering tell tags apart; colour only helps."""

from collections.abc import Iterator
from dataclasses import dataclass

from ginsight.api.meld_marks import meld_marks
from ginsight.api.picture.marks import AMBER, INK, MUTED, PAPER, RED, Colour, Tag, contrasting
from ginsight.api.referee import TableCard, Verdict
from ginsight.scoring import Breakdown, Card, Side
from ginsight.vision.reading import Point

_LETTERING = 0.72
"""Font size, in heights of the tag."""
_PADDING = 0.2
"""Beside the lettering, in heights of the tag."""
_CAPITAL, _SMALL, _WIDTHS = 0.69, 0.6, {" ": 0.31, ":": 0.36, "+": 0.75, **dict.fromkeys("♣♦♥♠", 0.88)}
"""Widths of signs in font sizes. They are estimates, since the page letters a tag in a typeface of its own."""
_RIM = 3
"""Pixels of contrasting edge, so that a tag shows on any table."""


@dataclass(frozen=True, slots=True)
class Label:
    """A tag that has no place yet."""

    text: str
    fill: Colour
    ink: Colour = INK
    square: bool = False
    meld: str | None = None
    """The letter of the meld that the card is in."""
    onto: str | None = None
    """The letter of the meld that the card is laid off on."""
    hand: Side | None = None

    def size(self, height: float) -> Point:
        lettering = sum(_WIDTHS.get(sign, _CAPITAL if sign.isupper() else _SMALL) for sign in self.text)
        return max(height, (lettering * _LETTERING + _PADDING) * height), height

    def tag(self, centre: Point, height: float) -> Tag:
        (x, y), width = centre, self.size(height)[0]
        area = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        radius = height * (0.18 if self.square else 0.5)
        return Tag(
            self.text,
            area,
            radius,
            height * _LETTERING,
            _RIM,
            self.fill,
            self.ink,
            contrasting(self.fill),
            self.hand,
        )


IGNORED = Label("×", MUTED)
UNSURE = Label("?", AMBER, square=True)


def deadwood_label(text: str) -> Label:
    return Label(text, INK, PAPER, square=True)


def ink_of(card: Card) -> Colour:
    return RED if card.suit in ("D", "H") else INK


def meld_labels(breakdown: Breakdown, side: Side) -> list[Label]:
    return [Label(each.mark, each.colour, meld=each.mark) for each in meld_marks(breakdown, side)]


def layoff_label(breakdown: Breakdown, onto: int) -> Label:
    target = meld_labels(breakdown, Side.KNOCKER)[onto]
    return Label(f"+{target.text}", target.fill, onto=target.meld)


def side_of(card: TableCard, verdict: Verdict) -> Side | None:
    if card.seat is None:
        return None
    return Side.KNOCKER if card.seat == verdict.knocker_seat else Side.DEFENDER


def card_labels(verdict: Verdict) -> dict[str, Label]:
    """A label for each card's id: the part it plays or, with no score, its name, so that a gap shows."""
    parts: dict[tuple[Side | None, Card], list[Label]] = {}
    if verdict.breakdown:
        for side in Side:
            for card, label in _parts(verdict.breakdown, side):
                parts.setdefault((side, card), []).append(label)
    labels = {}
    for each in verdict.cards:
        # A list, since a hand may hold two jokers.
        if left := parts.get((side_of(each, verdict), each.card)):
            labels[each.id] = left.pop()
        elif each.seat is None:
            labels[each.id] = IGNORED
        else:
            labels[each.id] = Label(each.card.label, PAPER, ink_of(each.card), square=True)
    return labels


def _parts(breakdown: Breakdown, side: Side) -> Iterator[tuple[Card, Label]]:
    hand = breakdown.hand(side)
    for meld, label in zip(hand.melds, meld_labels(breakdown, side), strict=True):
        yield from ((card, label) for card in meld.cards)
    for layoff in hand.layoffs:
        yield layoff.card, layoff_label(breakdown, layoff.onto)
    for card in hand.deadwood:
        yield card, deadwood_label(str(breakdown.entry.rules.value_of(card)))
