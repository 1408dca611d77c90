"""The small signs put beside cards. Shape and lettering tell them apart; colour only helps."""

from collections.abc import Iterator
from dataclasses import dataclass

from ginsight.api.annotate import paint
from ginsight.api.annotate.paint import AMBER, INK, MUTED, PAPER, RED, Colour, Pixels
from ginsight.api.marks import meld_marks
from ginsight.api.referee import TableCard, Verdict
from ginsight.scoring import Breakdown, Card, Side
from ginsight.vision.reading import Point

_LETTERING = 0.72
"""Font size, in heights of the tag."""
_RIM = 3
"""Pixels of contrasting edge, so that a tag shows on any table."""


@dataclass(frozen=True, slots=True)
class Tag:
    text: str
    fill: Colour
    ink: Colour = INK
    square: bool = False
    meld: str | None = None
    """The letter of the meld that the card is in."""
    onto: str | None = None
    """The letter of the meld that the card is laid off on."""

    def size(self, height: float) -> Point:
        return max(height, paint.text_width(self.text, round(height * _LETTERING)) + height * 0.26), height

    def draw(self, canvas: Pixels, centre: Point, height: float) -> None:
        width, radius = self.size(height)[0], height * (0.18 if self.square else 0.5)
        rim = paint.rounded(centre, (width + 2 * _RIM, height + 2 * _RIM), radius + _RIM)
        paint.polygon(canvas, rim, PAPER if self.fill == INK else INK)
        paint.polygon(canvas, paint.rounded(centre, (width, height), radius), self.fill)
        font = round(height * _LETTERING)
        left = centre[0] - paint.text_width(self.text, font) / 2
        paint.write(canvas, self.text, (left, centre[1]), font, self.ink)


IGNORED = Tag("×", MUTED)
UNSURE = Tag("?", AMBER, square=True)


def deadwood_tag(text: str) -> Tag:
    return Tag(text, INK, PAPER, square=True)


def ink_of(card: Card) -> Colour:
    return RED if card.suit in ("D", "H") else INK


def meld_tags(breakdown: Breakdown, side: Side) -> list[Tag]:
    return [
        Tag(each.mark, paint.colour_of(each.colour), meld=each.mark) for each in meld_marks(breakdown, side)
    ]


def layoff_tag(breakdown: Breakdown, onto: int) -> Tag:
    target = meld_tags(breakdown, Side.KNOCKER)[onto]
    return Tag(f"+{target.text}", target.fill, onto=target.meld)


def side_of(card: TableCard, verdict: Verdict) -> Side | None:
    if card.seat is None:
        return None
    return Side.KNOCKER if card.seat == verdict.knocker_seat else Side.DEFENDER


def card_tags(verdict: Verdict) -> dict[str, Tag]:
    """A tag for each card's id: the part it plays or, with no score, its name, so that a gap shows."""
    parts: dict[tuple[Side | None, Card], list[Tag]] = {}
    if verdict.breakdown:
        for side in Side:
            for card, tag in _parts(verdict.breakdown, side):
                parts.setdefault((side, card), []).append(tag)
    tags = {}
    for each in verdict.cards:
        # A list, since a hand may hold two jokers.
        if left := parts.get((side_of(each, verdict), each.card)):
            tags[each.id] = left.pop()
        elif each.seat is None:
            tags[each.id] = IGNORED
        else:
            tags[each.id] = Tag(each.card.label, PAPER, ink_of(each.card), square=True)
    return tags


def _parts(breakdown: Breakdown, side: Side) -> Iterator[tuple[Card, Tag]]:
    hand = breakdown.hand(side)
    for meld, tag in zip(hand.melds, meld_tags(breakdown, side), strict=True):
        yield from ((card, tag) for card in meld.cards)
    for layoff in hand.layoffs:
        yield layoff.card, layoff_tag(breakdown, layoff.onto)
    for card in hand.deadwood:
        yield card, deadwood_tag(str(breakdown.entry.rules.value_of(card)))
