"""A game's sheet, or every game's hands, as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from ginsight.api.forms.fields import card_names
from ginsight.api.games.sheet_forms import ColumnJson, SheetHandJson, SheetJson

_FORMULA = re.compile(r"(^|(?<=;))(?=\s*[=+\-@＝＋－＠])")
"""Where a spreadsheet would start a formula. In many countries Excel also splits cells at a semicolon."""

_Cell = str | int | None


_HEADS = ["Game", "Hand", "Time (UTC)", "Dealer", "Knocker", "Result", "Winner", "Points", "Counted"]
_TAILS = ["Upcard", "Knocker's cards", "Defender's cards", "Note", "Knocker's count", "Defender's count"]


def to_csv(sheet: SheetJson) -> bytes:
    return _written(_rows(sheet))


def all_to_csv(sheets: Iterable[SheetJson]) -> bytes:
    rows: list[list[_Cell]] = [["ID", "Player 1", "Player 2", "Stake", "In the record", *_HEADS, *_TAILS]]
    for sheet in sheets:
        counts = sheet.in_record and all(warning.code != "kept_twice" for warning in sheet.warnings)
        game = [sheet.id, *sheet.players, sheet.stake, "yes" if counts else "no"]
        rows += [[*game, *_heads(hand, sheet.players).values(), *_tails(hand)] for hand in sheet.hands]
    return _written(rows)


def _heads(hand: SheetHandJson, players: list[str]) -> dict[str, _Cell]:
    names = {0: players[0], 1: players[1], None: None}
    cells: list[_Cell] = [
        hand.game,
        hand.number,
        f"{datetime.fromisoformat(hand.saved_at):%Y-%m-%d %H:%M:%S}",
        names[hand.dealer],
        names[hand.knocked_by],
        hand.kind.replace("_", " "),
        names[hand.winner],
        hand.points,
        "yes" if hand.counted else "no",
    ]
    return dict(zip(_HEADS, cells, strict=True))


def _tails(hand: SheetHandJson) -> list[_Cell]:
    entered = hand.entered
    cards = [" ".join(card_names(held or ())) for held in (entered.knocker, entered.defender)]
    return [str(hand.upcard or ""), *cards, hand.note, entered.knocker_count, entered.defender_count]


def _written(rows: Iterable[list[_Cell]]) -> bytes:
    text = io.StringIO()
    for row in rows:
        csv.writer(text).writerow(_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents


def _rows(sheet: SheetJson) -> Iterator[list[_Cell]]:
    """One table: a row for each hand, and after them a row for each line of each final total."""
    players, width = sheet.players, len(sheet.columns)
    names = {0: players[0], 1: players[1], None: None}
    labels = ["total"] if width == 1 else [f"column {number}" for number in range(1, width + 1)]
    totals = [f"{player} {label}" for label in labels for player in players]
    overall = [f"{player} overall" for player in players] if width > 1 else []
    tails = [*_TAILS, *overall]
    yield [*_HEADS, *totals, *tails]

    def row(
        cells: dict[str, _Cell], scores: Sequence[Sequence[int] | None], rest: list[_Cell]
    ) -> list[_Cell]:
        padded = [*rest, *[None] * (len(tails) - len(rest))]
        return [
            *map(cells.get, _HEADS),
            *(total for pair in scores for total in pair or (None, None)),
            *padded,
        ]

    for hand in sheet.hands:
        yield row(_heads(hand, players), hand.totals, _tails(hand))
    for game in sheet.games:
        for index, column in enumerate(game.columns):
            for reason, scores in _final_lines(column):
                in_columns = [scores if other == index else None for other in range(width)]
                yield row({"Game": game.number, "Result": reason}, in_columns, [])
        if overall and game.final:
            cells: dict[str, _Cell] = {
                "Game": game.number,
                "Result": "Sum of the finals",
                "Winner": names[game.winner],
            }
            yield row(cells, [None] * width, [*[None] * (len(tails) - len(overall)), *game.final])


def _final_lines(column: ColumnJson) -> Iterator[tuple[str, Sequence[int]]]:
    by_reason: dict[str, list[int]] = {}
    for player, lines in enumerate(column.lines or []):
        for line in lines:
            by_reason.setdefault(line.reason, [0, 0])[player] = line.points
    yield from by_reason.items()
    if column.final:
        yield "Final", column.final
