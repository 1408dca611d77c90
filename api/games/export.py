"""A game as a file: CSV for a spreadsheet, and JSON that imports again unchanged."""

import csv
import io
import json
import re
from collections.abc import Iterator
from datetime import datetime

from pydantic import ValidationError

from ginsight.api.errors import Refusal, describe_problems
from ginsight.api.games.hands import score_entered
from ginsight.api.games.sheet import sheet_json
from ginsight.api.limits import MAX_EXPORT_BYTES, read_json, too_large
from ginsight.api.store.games import Stored
from ginsight.api.store.records import Change, Game
from ginsight.api.wire import Json
from ginsight.scoring import Rules, ScoringError, parse_rules

_FORMAT = "ginsight-game"
_VERSION = 1

_FORMULA = re.compile(r"(^|(?<=;))(?=\s*[=+\-@＝＋－＠])")
"""Where a spreadsheet would start a formula. In many countries Excel also splits cells at a semicolon."""

_Cell = str | int | None


def file_name(game: Game, suffix: str) -> str:
    """Without the players' names, so that it is safe in a header and on every file system."""
    return f"ginsight-{game.created_at[:10]}-{game.id}.{suffix}"


def to_json(stored: Stored) -> bytes:
    document = {"format": _FORMAT, "version": _VERSION, **stored.game.model_dump(exclude_defaults=True)}
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()


def from_json(data: bytes) -> Game:
    if len(data) > MAX_EXPORT_BYTES:
        raise too_large("The file", MAX_EXPORT_BYTES)
    if not data.strip():
        raise _bad_export("The file is empty.")
    if b"Game,Hand," in data[:16]:
        raise _bad_export("This is the CSV export. Only the JSON export can be imported.")
    document = read_json(data, "The file")
    if not isinstance(document, dict) or document.pop("format", None) != _FORMAT:
        raise _bad_export("This is not a game exported by Ginsight.")
    version = document.pop("version", None)
    if version != _VERSION:
        newer = isinstance(version, int) and version > _VERSION
        raise _bad_export(
            "The file is from a newer Ginsight: upgrade." if newer else "“version” should be 1."
        )
    try:
        game = Game.model_validate(document)
    except ValidationError as error:
        raise _bad_export(describe_problems(error.errors(), "The file")) from None
    _check_history(game)
    return game


def to_csv(stored: Stored) -> bytes:
    text = io.StringIO()
    for row in _rows(sheet_json(stored)):
        csv.writer(text).writerow(_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents


def _check_history(game: Game) -> None:
    rules = parse_rules(game.rules)
    deleted: dict[str, bool] = {}
    requests: set[str] = set()
    for number, change in enumerate(game.changes, 1):
        wanted = {"add": None, "edit": False, "delete": False, "restore": True}[change.action]
        if deleted.get(change.hand_id) is not wanted or change.request_id in requests:
            raise _bad_export(f"Change {number} ({change.action}) does not follow from those before it.")
        _check_hand(change, rules, number)
        deleted[change.hand_id] = change.action == "delete"
        requests.add(change.request_id)


def _check_hand(change: Change, rules: Rules, number: int) -> None:
    """The points stay as they were scored then, but the hand must be one that could have been entered."""
    try:
        again = score_entered(change.hand.entered, rules, change.hand.game)
    except (Refusal, ScoringError) as error:
        raise _bad_export(f"Change {number}: {error.message}") from None
    if again.entered != change.hand.entered:
        raise _bad_export(f'Change {number}: cards should be listed as exported, like ["TH", "AS"].')


def _bad_export(message: str) -> Refusal:
    return Refusal("bad_export", message)


def _rows(sheet: Json) -> Iterator[list[_Cell]]:
    """One table: a row for each hand, and after them a row for each line of each final total."""
    players, width = sheet["players"], len(sheet["columns"])
    names = {0: players[0], 1: players[1], None: None}
    labels = ["total"] if width == 1 else [f"column {number}" for number in range(1, width + 1)]
    totals = [f"{player} {label}" for label in labels for player in players]
    heads = ["Game", "Hand", "Time (UTC)", "Dealer", "Knocker", "Result", "Winner", "Points", "Counted"]
    yield [*heads, *totals, "Upcard", "Knocker's cards", "Defender's cards", "Note"]

    def row(cells: dict[str, _Cell], scores: list[list[int] | None], rest: list[_Cell]) -> list[_Cell]:
        return [*map(cells.get, heads), *(total for pair in scores for total in pair or (None, None)), *rest]

    for hand in sheet["hands"]:
        cells = {
            "Game": hand["game"],
            "Hand": hand["number"],
            "Time (UTC)": f"{datetime.fromisoformat(hand['saved_at']):%Y-%m-%d %H:%M:%S}",
            "Dealer": names[hand["dealer"]],
            "Knocker": names[hand["knocked_by"]],
            "Result": hand["kind"].replace("_", " "),
            "Winner": names[hand["winner"]],
            "Points": hand["points"],
            "Counted": "yes" if hand["counted"] else "no",
        }
        cards = [" ".join(hand["entered"].get(side, [])) for side in ("knocker", "defender")]
        yield row(cells, hand["totals"], [hand["upcard"], *cards, hand["note"]])
    for game in sheet["games"]:
        for index, column in enumerate(game["columns"]):
            for reason, scores in _final_lines(column):
                in_columns = [scores if other == index else None for other in range(width)]
                yield row({"Game": game["number"], "Result": reason}, in_columns, [None] * 4)


def _final_lines(column: Json) -> Iterator[tuple[str, list[int]]]:
    by_reason: dict[str, list[int]] = {}
    for player, lines in enumerate(column["lines"] or []):
        for line in lines:
            by_reason.setdefault(line["reason"], [0, 0])[player] = line["points"]
    yield from by_reason.items()
    if column["final"]:
        yield "Final", column["final"]
