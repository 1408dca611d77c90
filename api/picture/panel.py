"""The panel under the photo: the result, the hands as they were counted, and the sum."""

from collections.abc import Sequence

from ginsight.api.picture import paint
from ginsight.api.picture.framing import WIDTH
from ginsight.api.picture.labels import (
    IGNORED,
    UNSURE,
    Label,
    deadwood_label,
    ink_of,
    layoff_label,
    meld_labels,
)
from ginsight.api.picture.marks import AMBER, INK, MUTED, PAPER, Colour
from ginsight.api.picture.paint import Picture, brush
from ginsight.api.referee import Question, Verdict
from ginsight.api.wording import counted
from ginsight.scoring import Breakdown, Card, Side
from ginsight.scoring.explain import headline, layoff_notes

_MARGIN = 36
_TITLE, _TEXT, _CHIP = 62, 40, 62
"""Pixels: two font sizes, and the height of a row of cards."""
_CARD_GAP = 12
_TALLEST = 1800
"""Pixels: more than two hands and the questions shown can fill."""
_MOST_QUESTIONS = 2
_MOST_CARDS = 24
"""In one chip: more than a hand or a discard pile shows."""
_RULE_COLOUR: Colour = "#3a4452"


def panel(verdict: Verdict, sides: Sequence[Side], questions: Sequence[Question]) -> Picture:
    """The result, with these players' hands and these questions."""
    rows = _Panel()
    breakdown = verdict.breakdown
    if breakdown:
        rows.paragraph(headline(breakdown.outcome), _TITLE, PAPER, bold=True)
        for line in breakdown.lines:
            rows.row(line.reason, str(line.points), MUTED, bold=False)
        for note in layoff_notes(breakdown):
            rows.paragraph(note, _TEXT, MUTED)
    else:
        rows.paragraph("Not scored", _TITLE, AMBER, bold=True)
    if breakdown and verdict.questions:
        rows.paragraph("Check before you trust this score.", _TEXT, AMBER, bold=True)
    for question in questions[:_MOST_QUESTIONS]:
        rows.paragraph(question.message, _TEXT, PAPER, bullet=UNSURE)
    if len(questions) > _MOST_QUESTIONS:
        rows.paragraph(f"And {len(questions) - _MOST_QUESTIONS} more.", _TEXT, MUTED)

    for side in sides:
        if breakdown:
            _add_hand(rows, breakdown, side)
        else:
            cards = verdict.entry.knocker if side is Side.KNOCKER else verdict.entry.defender
            rows.heading(side.capitalize(), counted(len(cards), "card"))
            rows.chip(None, sorted(cards))
    if verdict.ignored:
        rows.heading("In neither hand", "")
        rows.chip(IGNORED, verdict.ignored)
    return rows.finish()


def _add_hand(rows: "_Panel", breakdown: Breakdown, side: Side) -> None:
    hand = breakdown.hand(side)
    rows.heading(side.capitalize(), f"count {hand.count}")
    for meld, label in zip(hand.melds, meld_labels(breakdown, side), strict=True):
        rows.chip(label, meld.cards, meld.faces)
    for onto in dict.fromkeys(layoff.onto for layoff in hand.layoffs):
        layoffs = [layoff for layoff in hand.layoffs if layoff.onto == onto]
        rows.chip(
            layoff_label(breakdown, onto), [each.card for each in layoffs], [each.face for each in layoffs]
        )
    rows.chip(deadwood_label(str(hand.count)), hand.deadwood)


class _Panel:
    """Lays things out from the top down, and chips from left to right."""

    def __init__(self) -> None:
        self._canvas = brush.blank((WIDTH, _TALLEST), INK)
        self._x, self._y = float(_MARGIN), 0
        self._grow(_MARGIN * 2 // 3)

    def paragraph(
        self, text: str, size: int, colour: Colour, bold: bool = False, bullet: Label | None = None
    ) -> None:
        left = _MARGIN + (size + _CARD_GAP * 1.5 if bullet else 0)
        for at, line in enumerate(paint.wrapped(text, WIDTH - left - _MARGIN, size, bold)):
            middle = self._grow(round(size * 1.35))
            paint.write(self._canvas, line, (left, middle), size, colour, bold)
            if bullet and at == 0:
                paint.draw(self._canvas, bullet.tag((_MARGIN + size / 2, middle), size))

    def heading(self, left: str, right: str) -> None:
        y = round(self._grow(_MARGIN))
        brush.paste(self._canvas, brush.blank((WIDTH - 2 * _MARGIN, 2), _RULE_COLOUR), (_MARGIN, y - 1))
        self.row(left, right, PAPER, bold=True)
        self._x = WIDTH

    def row(self, left: str, right: str, colour: Colour, bold: bool) -> None:
        middle = self._grow(_TEXT + _CARD_GAP)
        start = WIDTH - _MARGIN - paint.text_width(right, _TEXT, bold)
        paint.write(self._canvas, left, (_MARGIN, middle), _TEXT, colour, bold)
        paint.write(self._canvas, right, (start, middle), _TEXT, colour, bold)

    def chip(self, label: Label | None, cards: Sequence[Card], faces: Sequence[Card] = ()) -> None:
        """Cards on a white strip, led by the tag they carry in the photo, and on more strips if need be."""
        words = [
            (f"Joker={face.label}" if card != face else card.label, ink_of(face))
            for card, face in zip(cards, faces or cards, strict=True)
        ]
        if len(words) > _MOST_CARDS:
            words[_MOST_CARDS - 1 :] = [("...", INK)]
        while words:
            words, label = self._strip(label, words), None

    def _strip(self, label: Label | None, words: list[tuple[str, Colour]]) -> list[tuple[str, Colour]]:
        """Draw as many of the words as fit in a row, and give back the rest."""
        lead = label.size(_CHIP - 8)[0] + 4 if label else 4
        widths = [paint.text_width(word, _TEXT) + _CARD_GAP for word, _ in words]
        while (width := lead + _CARD_GAP + sum(widths) + 4) > WIDTH - 2 * _MARGIN:
            widths.pop()
        if self._x + width > WIDTH - _MARGIN:
            self._grow(_CHIP + _CARD_GAP)
            self._x = _MARGIN
        x, y = self._x, self._y - _CHIP / 2 - 2
        radius = _CHIP / 2 if label and not label.square else _CHIP / 5
        brush.rounded(self._canvas, (x, y - _CHIP / 2, x + width, y + _CHIP / 2), radius, PAPER)
        if label:
            paint.draw(self._canvas, label.tag((x + lead / 2 + 2, y), _CHIP - 8))
        x += lead + _CARD_GAP
        for (word, ink), step in zip(words, widths, strict=False):
            paint.write(self._canvas, word, (x, y), _TEXT, ink)
            x += step
        self._x += width + _CARD_GAP
        return words[len(widths) :]

    def finish(self) -> Picture:
        self._grow(_MARGIN)
        return brush.cut(self._canvas, (0, 0, WIDTH, min(self._y, _TALLEST)))

    def _grow(self, height: int) -> float:
        """Add a blank row, and give its middle."""
        self._y += height
        return self._y - height / 2
