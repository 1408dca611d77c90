"""A game's sheet as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from ginsight.api.forms.fields import card_names
from ginsight.api.games.sheet_forms import ColumnJson, SheetJson

_FORMULA = re.compile(r"(^|(?<=;))(?=\s*[=+\-@＝＋－＠])")
"""Where a spreadsheet would start a formula. In many countries Excel also splits cells at a semicolon."""

_Cell = str | int | None


def to_csv(sheet: SheetJson) -> bytes:
    text = io.StringIO()
    for row in _rows(sheet):
        csv.writer(text).writerow(_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents


def _rows(sheet: SheetJson) -> Iterator[list[_Cell]]:
    """One table: a row for each hand, and after them a row for each line of each final total."""
    players, width = sheet.players, len(sheet.columns)
    names = {0: players[0], 1: players[1], None: None}
    labels = ["total"] if width == 1 else [f"column {number}" for number in range(1, width + 1)]
    totals = [f"{player} {label}" for label in labels for player in players]
    heads = ["Game", "Hand", "Time (UTC)", "Dealer", "Knocker", "Result", "Winner", "Points", "Counted"]
    overall = [f"{player} overall" for player in players] if width > 1 else []
    tails = [
        "Upcard",
        "Knocker's cards",
        "Defender's cards",
        "Note",
        "Knocker's count",
        "Defender's count",
        *overall,
    ]
    yield [*heads, *totals, *tails]

    def row(
        cells: dict[str, _Cell], scores: Sequence[Sequence[int] | None], rest: list[_Cell]
    ) -> list[_Cell]:
        padded = [*rest, *[None] * (len(tails) - len(rest))]
        return [
            *map(cells.get, heads),
            *(total for pair in scores for total in pair or (None, None)),
            *padded,
        ]

    for hand in sheet.hands:
        cells: dict[str, _Cell] = {
            "Game": hand.game,
            "Hand": hand.number,
            "Time (UTC)": f"{datetime.fromisoformat(hand.saved_at):%Y-%m-%d %H:%M:%S}",
            "Dealer": names[hand.dealer],
            "Knocker": names[hand.knocked_by],
            "Result": hand.kind.replace("_", " "),
            "Winner": names[hand.winner],
            "Points": hand.points,
            "Counted": "yes" if hand.counted else "no",
        }
        cards = [" ".join(card_names(held or ())) for held in (hand.entered.knocker, hand.entered.defender)]
        counts = (hand.entered.knocker_count, hand.entered.defender_count)
        yield row(cells, hand.totals, [str(hand.upcard or ""), *cards, hand.note, *counts])
    for game in sheet.games:
        for index, column in enumerate(game.columns):
            for reason, scores in _final_lines(column):
                in_columns = [scores if other == index else None for other in range(width)]
                yield row({"Game": game.number, "Result": reason}, in_columns, [])
        if overall and game.final:
            cells = {"Game": game.number, "Result": "Sum of the finals", "Winner": names[game.winner]}
            yield row(cells, [None] * width, [*[None] * (len(tails) - len(overall)), *game.final])


def _final_lines(column: ColumnJson) -> Iterator[tuple[str, Sequence[int]]]:
    by_reason: dict[str, list[int]] = {}
    for player, lines in enumerate(column.lines or []):
        for line in lines:
            by_reason.setdefault(line.reason, [0, 0])[player] = line.points
    yield from by_reason.items()
    if column.final:
        yield "Final", column.final
