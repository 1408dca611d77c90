"""The panel under the photo: the result, the hands as they were counted, and the sum."""

from collections.abc import Sequence

import cv2
import numpy as np

from ginsight.api.annotate import paint
from ginsight.api.annotate.framing import WIDTH
from ginsight.api.annotate.paint import AMBER, BOLD, INK, MUTED, PAPER, REGULAR, Colour, Pixels
from ginsight.api.annotate.tags import IGNORED, UNSURE, Tag, deadwood_tag, ink_of, layoff_tag, meld_tags
from ginsight.api.referee import Question, Verdict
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
_RULE_COLOUR: Colour = (58, 68, 82)


def panel(verdict: Verdict, sides: Sequence[Side], questions: Sequence[Question]) -> Pixels:
    """The result, with these players' hands and these questions."""
    sheet = _Sheet()
    breakdown = verdict.breakdown
    if breakdown:
        sheet.paragraph(headline(breakdown.outcome), _TITLE, PAPER, BOLD)
        for line in breakdown.lines:
            sheet.row(line.reason, str(line.points), MUTED, REGULAR)
        for note in layoff_notes(breakdown):
            sheet.paragraph(note, _TEXT, MUTED)
    else:
        sheet.paragraph("Not scored", _TITLE, AMBER, BOLD)
    if breakdown and verdict.questions:
        sheet.paragraph("Check before you trust this score.", _TEXT, AMBER, BOLD)
    for question in questions[:_MOST_QUESTIONS]:
        sheet.paragraph(question.message, _TEXT, PAPER, bullet=UNSURE)
    if len(questions) > _MOST_QUESTIONS:
        sheet.paragraph(f"And {len(questions) - _MOST_QUESTIONS} more.", _TEXT, MUTED)

    for side in sides:
        if breakdown:
            _add_hand(sheet, breakdown, side)
        else:
            cards = verdict.entry.knocker if side is Side.KNOCKER else verdict.entry.defender
            sheet.heading(side.capitalize(), "1 card" if len(cards) == 1 else f"{len(cards)} cards")
            sheet.chip(None, sorted(cards))
    if verdict.ignored:
        sheet.heading("In neither hand", "")
        sheet.chip(IGNORED, verdict.ignored)
    return sheet.finish()


def _add_hand(sheet: "_Sheet", breakdown: Breakdown, side: Side) -> None:
    hand = breakdown.hand(side)
    sheet.heading(side.capitalize(), f"count {hand.count}")
    for meld, tag in zip(hand.melds, meld_tags(breakdown, side), strict=True):
        sheet.chip(tag, meld.cards, meld.faces)
    for onto in dict.fromkeys(layoff.onto for layoff in hand.layoffs):
        layoffs = [layoff for layoff in hand.layoffs if layoff.onto == onto]
        sheet.chip(
            layoff_tag(breakdown, onto), [each.card for each in layoffs], [each.face for each in layoffs]
        )
    sheet.chip(deadwood_tag(str(hand.count)), hand.deadwood)


class _Sheet:
    """Lays things out from the top down, and chips from left to right."""

    def __init__(self) -> None:
        self._canvas: Pixels = np.empty((_TALLEST, WIDTH, 3), np.uint8)
        self._x, self._y = float(_MARGIN), 0
        self._grow(_MARGIN * 2 // 3)

    def paragraph(
        self, text: str, size: int, colour: Colour, weight: int = REGULAR, bullet: Tag | None = None
    ) -> None:
        left = _MARGIN + (size + _CARD_GAP * 1.5 if bullet else 0)
        for at, line in enumerate(paint.wrapped(text, WIDTH - left - _MARGIN, size, weight)):
            middle = self._grow(round(size * 1.35))
            paint.write(self._canvas, line, (left, middle), size, colour, weight)
            if bullet and at == 0:
                bullet.draw(self._canvas, (_MARGIN + size / 2, middle), size)

    def heading(self, left: str, right: str) -> None:
        y = round(self._grow(_MARGIN))
        cv2.line(self._canvas, (_MARGIN, y), (WIDTH - _MARGIN, y), _RULE_COLOUR, 2)
        self.row(left, right, PAPER, BOLD)
        self._x = WIDTH

    def row(self, left: str, right: str, colour: Colour, weight: int) -> None:
        middle = self._grow(_TEXT + _CARD_GAP)
        start = WIDTH - _MARGIN - paint.text_width(right, _TEXT, weight)
        paint.write(self._canvas, left, (_MARGIN, middle), _TEXT, colour, weight)
        paint.write(self._canvas, right, (start, middle), _TEXT, colour, weight)

    def chip(self, tag: Tag | None, cards: Sequence[Card], faces: Sequence[Card] = ()) -> None:
        """Cards on a white strip, led by the tag they carry in the photo, and on more strips if need be."""
        words = [
            (f"Joker={face.label}" if card != face else card.label, ink_of(face))
            for card, face in zip(cards, faces or cards, strict=True)
        ]
        if len(words) > _MOST_CARDS:
            words[_MOST_CARDS - 1 :] = [("...", INK)]
        while words:
            words, tag = self._strip(tag, words), None

    def _strip(self, tag: Tag | None, words: list[tuple[str, Colour]]) -> list[tuple[str, Colour]]:
        """Draw as many of the words as fit in a row, and give back the rest."""
        lead = tag.size(_CHIP - 8)[0] + 4 if tag else 4
        widths = [paint.text_width(word, _TEXT) + _CARD_GAP for word, _ in words]
        while (width := lead + _CARD_GAP + sum(widths) + 4) > WIDTH - 2 * _MARGIN:
            widths.pop()
        if self._x + width > WIDTH - _MARGIN:
            self._grow(_CHIP + _CARD_GAP)
            self._x = _MARGIN
        x, y = self._x, self._y - _CHIP / 2 - 2
        radius = _CHIP / 2 if tag and not tag.square else _CHIP / 5
        paint.polygon(self._canvas, paint.rounded((x + width / 2, y), (width, _CHIP), radius), PAPER)
        if tag:
            tag.draw(self._canvas, (x + lead / 2 + 2, y), _CHIP - 8)
        x += lead + _CARD_GAP
        for (word, ink), step in zip(words, widths, strict=False):
            paint.write(self._canvas, word, (x, y), _TEXT, ink)
            x += step
        self._x += width + _CARD_GAP
        return words[len(widths) :]

    def finish(self) -> Pixels:
        self._grow(_MARGIN)
        return self._canvas[: self._y]

    def _grow(self, height: int) -> float:
        """Add a blank row, and give its middle."""
        cv2.rectangle(self._canvas, (0, self._y), (WIDTH, self._y + height), INK, cv2.FILLED)
        self._y += height
        return self._y - height / 2
