"""A game's sheet as JSON, with everything worked out, so that no client has to add anything up."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise

from ginsight.api.entry import read_upcard
from ginsight.api.store.games import Stored
from ginsight.api.store.records import Entered, Game, Hand
from ginsight.api.wire import Json
from ginsight.scoring import Rules, parse_rules
from ginsight.scoring import sheet as pure
from ginsight.scoring.columns import Scores, leader


def add_up(game: Game) -> pure.Sheet:
    results = [pure.Result(h.winner, h.points, h.kind == "dead", h.game) for h in game.hands().values()]
    return pure.keep_score(parse_rules(game.rules), results, game.first_dealer)


def sheet_json(stored: Stored) -> Json:
    game = stored.game
    rules, sheet, hand_ids = parse_rules(game.rules), add_up(game), list(game.hands())
    games = [_game(number, played, rules, hand_ids) for number, played in enumerate(_begun(sheet), 1)]
    hands = list(_hands(stored, sheet))
    upcard = read_upcard(stored.upcard)
    return {
        "id": game.id,
        "players": game.players,
        "revision": game.revision,
        "hands": [hand for hand in hands if hand["number"]],
        "columns": games[-1]["columns"],
        "over": sheet.over,
        "winner": sheet.winner,
        "dealer": None if sheet.over else sheet.games[-1].next_dealer,
        "upcard": stored.upcard,
        "knock_limit": None if rules.oklahoma and upcard is None else rules.limit_for(upcard),
        "match": {"games_to_win": rules.match_games, "wins": sheet.wins} if rules.match_games > 1 else None,
        "games": games,
        "deleted_hands": [hand for hand in hands if not hand["number"]],
        "warnings": list(_warnings(game)),
        "rules": rules.to_dict(),
        "first_dealer": game.first_dealer,
        "rematch": stored.rematch,
        "created_at": game.created_at,
        "updated_at": game.updated_at,
    }


def summary_json(game: Game) -> Json:
    """A game's line in a list. Its score is games won in a match, and otherwise points over all columns."""
    sheet = add_up(game)
    points = [column.final or column.totals for column in sheet.games[0].columns]
    is_match = parse_rules(game.rules).match_games > 1
    return {
        "id": game.id,
        "players": game.players,
        "hands": len(game.hands()),
        "score": sheet.wins if is_match else [sum(scores) for scores in zip(*points, strict=True)],
        "over": sheet.over,
        "winner": sheet.winner,
        "created_at": game.created_at,
        "updated_at": game.updated_at,
    }


def result_json(hand: Hand) -> Json:
    entered = hand.entered.model_dump(exclude_defaults=True)
    return {"kind": hand.kind, "winner": hand.winner, "points": hand.points, "entered": entered}


def _begun(sheet: pure.Sheet) -> tuple[pure.Game, ...]:
    """A finished game of a match stays in view until the next has a hand."""
    return sheet.games if len(sheet.games) == 1 or sheet.games[-1].rows else sheet.games[:-1]


def _game(number: int, game: pure.Game, rules: Rules, hand_ids: list[str]) -> Json:
    pairs = [
        {
            "hands": [hand_ids[index] for index in pair.indices],
            "points": pair.points,
            "leader": leader(pair.points),
            "margin": pair.margin,
            "complete": pair.complete,
        }
        for pair in game.pairs
    ]
    columns = [_column(game, index, rules) for index in range(len(game.columns))]
    return {"number": number, "winner": game.winner, "columns": columns, "pairs": pairs}


def _column(game: pure.Game, index: int, rules: Rules) -> Json:
    column = game.columns[index]
    race: list[Scores] = [(0, 0)]
    for row in game.rows:
        race.append(row.totals[index] or race[-1])
    final = column.final
    return {
        "totals": column.totals,
        "winner": column.winner,
        "final": final,
        "margin": abs(final[0] - final[1]) if final else None,
        "lines": [[asdict(line) for line in lines] for lines in column.lines] or None,
        "boxes": column.boxes,
        "target": rules.target,
        "to_go": [max(rules.target - total, 0) for total in column.totals],
        "race": race,
    }


def _hands(stored: Stored, sheet: pure.Sheet) -> Iterator[Json]:
    """Every hand in the order played; a deleted one has no number."""
    game = stored.game
    numbers = {hand_id: number for number, hand_id in enumerate(game.hands(), 1)}
    rows = {row.index + 1: row for played in sheet.games for row in played.rows}
    saved_at = {change.hand_id: change.at for change in game.changes if change.action == "add"}
    edited = {change.hand_id for change in game.changes if change.action == "edit"}
    for hand_id, change in game.latest().items():
        hand, entered, row = change.hand, change.hand.entered, rows.get(numbers.get(hand_id, 0))
        yield {
            "id": hand_id,
            **result_json(hand),
            "number": numbers.get(hand_id),
            "game": hand.game,
            "rule": hand.rule,
            "lines": [line.model_dump() for line in hand.lines],
            "knocked_by": entered.knocked_by,
            "dealer": row.dealer if row else None,
            "upcard": entered.upcard,
            "note": entered.note,
            "counted": row is not None,
            "totals": row.totals if row else [None] * len(sheet.games[0].columns),
            "source": _source(entered),
            "draft_id": entered.draft_id if entered.draft_id in stored.drafts else None,
            "edited": hand_id in edited,
            "saved_at": saved_at[hand_id],
        }


def _source(entered: Entered) -> str:
    if entered.override:
        return "override"
    if entered.has_cards:
        return "photo" if entered.draft_id else "cards"
    return "dead" if entered.dead else "counts"


def _warnings(game: Game) -> Iterator[Json]:
    # Under two hands the same deal may well end with the same cards, but then with the other player.
    swap_is_fine = parse_rules(game.rules).two_hands
    for number, ((_, before), (hand_id, hand)) in enumerate(pairwise(game.hands().items()), 2):
        swapped = hand.entered.knocked_by != before.entered.knocked_by
        if _cards(hand) and _cards(hand) == _cards(before) and not (swap_is_fine and swapped):
            message = (
                f"Hand {number} has the same cards as hand {number - 1}. If it was saved twice, delete one."
            )
            yield {"code": "same_cards", "message": message, "hand": hand_id}


def _cards(hand: Hand) -> list[str]:
    sides = hand.entered.model_dump(include={"knocker", "defender"}, exclude_none=True)
    return sorted(card for cards in sides.values() for card in cards)
