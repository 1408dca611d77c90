"""A game as a JSON file that imports again unchanged."""

import json
from collections.abc import Iterator

from pydantic import ValidationError

from ginsight.api.errors import Refusal
from ginsight.api.forms.fields import MAX_POINTS
from ginsight.api.forms.refusal import refusal_of
from ginsight.api.games.game import Change, Game
from ginsight.api.games.hand import ScoredHand
from ginsight.api.games.hand_score import score_entered
from ginsight.api.games.sheet_forms import SheetWarningJson
from ginsight.api.limits import MAX_EXPORT_BYTES, check_parts, read_json, too_large
from ginsight.api.sharing.version_1 import LATER_SETTINGS, fits_version_1
from ginsight.scoring import Rules, ScoringError

_FORMAT = "ginsight-game"
_VERSION = 2


def file_name(game: Game, suffix: str) -> str:
    """Without the players' names, so that it is safe in a header and on every file system."""
    return f"ginsight-{game.created_at[:10]}-{game.id}.{suffix}"


def to_json(game: Game, indent: int | None = 1) -> bytes:
    """In version 1 if the game uses nothing newer, so that the first release can import it too."""
    fields = {"id": game.id} | game.model_dump(mode="json", exclude_defaults=True)
    version = _VERSION
    if fits_version_1(game):
        version = 1
        fields["rules"] = {
            name: value for name, value in game.rules.to_dict().items() if name not in LATER_SETTINGS
        }
    document = {"format": _FORMAT, "version": version, **fields}
    return (json.dumps(document, ensure_ascii=False, indent=indent) + "\n").encode()


def from_json(data: bytes) -> Game:
    if len(data) > MAX_EXPORT_BYTES:
        raise too_large("The file", MAX_EXPORT_BYTES)
    game = parse_export(data)
    check_history(game)
    return game


def parse_export(data: bytes) -> Game:
    if not data.strip():
        raise _bad_export("The file is empty.")
    if b"Game,Hand," in data[:16]:
        raise _bad_export("This is the CSV export. Only the JSON export can be imported.")
    document = read_json(data, "The file")
    if not isinstance(document, dict) or document.pop("format", None) != _FORMAT:
        raise _bad_export("This is not a game exported by Ginsight.")
    version = document.pop("version", None)
    if version not in range(1, _VERSION + 1):
        newer = isinstance(version, int) and version > _VERSION
        raise _bad_export(
            "The file is from a newer Ginsight: upgrade." if newer else "“version” should be 1 or 2."
        )
    check_parts(document, ("changes", "mendings"), "The file")
    try:
        return Game.model_validate(document)
    except ValidationError as error:
        raise _bad_export(refusal_of(error.errors(), "The file").message) from None


def check_history(game: Game) -> None:
    revisions = [*(mending.revision for mending in game.mendings), game.revision]
    if revisions != sorted(revisions):
        raise _bad_export("The mendings are not in the order of the changes.")
    deleted: dict[str, bool] = {}
    requests: set[str] = set()
    for number, change in enumerate(game.changes, 1):
        wanted = {"add": None, "edit": False, "delete": False, "restore": True}[change.action]
        if deleted.get(change.hand_id) is not wanted or change.request_id in requests:
            raise _bad_export(f"Change {number} ({change.action}) does not follow from those before it.")
        _check_hand(change, game.rules_at(number), number)
        deleted[change.hand_id] = change.action == "delete"
        requests.add(change.request_id)


def edited_points(game: Game) -> Iterator[SheetWarningJson]:
    """A warning for each hand whose points are not what its cards or counts score."""
    revisions = {change.hand_id: number for number, change in enumerate(game.changes, 1)}
    for number, (hand_id, hand) in enumerate(game.hands().items(), 1):
        again = score_entered(hand.entered, game.rules_at(revisions[hand_id]), hand.game)
        if (again.winner, again.points) != (hand.winner, hand.points):
            message = (
                f"In the file, hand {number} gives {_points(game, hand)}, but as it was entered it gives "
                f"{_points(game, again)}. The file's points were kept: correct the hand if they are wrong."
            )
            yield SheetWarningJson(code="points_differ", message=message, hand=hand_id)


def _points(game: Game, hand: ScoredHand) -> str:
    return "no points" if hand.winner is None else f"{game.players[hand.winner]} {hand.points}"


def _check_hand(change: Change, rules: Rules, number: int) -> None:
    """The points stay as they were scored then, but the hand must be one that could have been entered."""
    if any(line.points > MAX_POINTS for line in change.hand.lines):
        raise _bad_export(f"Change {number}: no hand scores more than {MAX_POINTS} points.")
    try:
        score_entered(change.hand.entered, rules, change.hand.game)
    except (Refusal, ScoringError) as error:
        raise _bad_export(f"Change {number}: {error.message}") from None


def _bad_export(message: str) -> Refusal:
    return Refusal("bad_export", message)
