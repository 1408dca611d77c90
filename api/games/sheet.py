"""A game's sheet, with everything worked out, so that no client has to add anything up.

A save changes one hand of what may be thousands. The costly steps are pure functions that remember their results
by all their arguments, so nothing that they remember can go out of date.
"""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from ginsight.api.forms.breakdown import lines_json
from ginsight.api.games.deals import deal_numbers
from ginsight.api.games.game import REMEMBERED_CHANGES, Change, DamagedGame, Game, StoredGame
from ginsight.api.games.hand import EnteredHand, ScoredHand
from ginsight.api.games.sheet_forms import (
    ColumnJson,
    GameSummaryJson,
    HandSource,
    MatchGameJson,
    MatchJson,
    OwedJson,
    PairJson,
    ResultJson,
    SheetHandJson,
    SheetJson,
    SheetWarningJson,
)
from ginsight.scoring import Rules
from ginsight.scoring.columns import Scores, leader
from ginsight.scoring.record import Tally, finished_games
from ginsight.scoring.rulings import why_final_lines
from ginsight.scoring.sheet import GameScore, Result, Sheet, keep_score
from ginsight.scoring.stakes import NOTHING, amount_text

_REMEMBERED_SHEETS = 16
"""More than the home screen lists. A save needs the sheet before it once, and the one after it twice."""
_keep_score = lru_cache(_REMEMBERED_SHEETS)(keep_score)


def add_up(game: Game) -> Sheet:
    return _keep_score(game.rules, _results(game), game.first_dealer, game.ended)


def dated_tallies(game: Game, sheet: Sheet) -> Iterator[tuple[str, Tally]]:
    """Each finished game of the sheet, with the time at which its last hand was first saved."""
    if all(column.open for column in sheet.games[0].columns):
        return  # as in any long game, whose hands then need no further pass
    standing, saved_at = game.standing(), _saved_at(game)
    for finished in finished_games(sheet, _results(game), game.stake):
        yield saved_at[standing[finished.last_hand].hand_id], finished.tally


def owed_json(owed: Decimal) -> OwedJson | None:
    """From what player 1 owes player 0, which may be negative."""
    return OwedJson(debtor=int(owed > 0), amount=amount_text(abs(owed))) if owed else None


def sheet_json(stored: StoredGame) -> SheetJson:
    game = stored.game
    rules, sheet, standing = game.rules, add_up(game), game.standing()
    hand_ids = [change.hand_id for change in standing]
    games = [
        _game(number, played, rules, hand_ids, game.players) for number, played in enumerate(_begun(sheet), 1)
    ]
    hands = list(_hands(stored, sheet, hand_ids))
    winnings = (
        sum((tally.winnings for _, tally in dated_tallies(game, sheet)), NOTHING) if game.stake else NOTHING
    )
    return SheetJson(
        id=game.id,
        players=game.players,
        revision=game.revision,
        hands=[hand for hand in hands if hand.number],
        deleted_hands=[hand for hand in hands if not hand.number],
        columns=games[-1].columns,
        over=sheet.over,
        winner=sheet.winner,
        dealer=None if sheet.over else sheet.games[-1].next_dealer,
        warnings=list(_warnings(standing, rules)),
        upcard=stored.upcard,
        knock_limit=None if rules.oklahoma and stored.upcard is None else rules.limit_for(stored.upcard),
        match=MatchJson(games_to_win=rules.match_games, wins=sheet.wins) if rules.match_games > 1 else None,
        games=games,
        rules=rules,
        first_dealer=game.first_dealer,
        stopped=sheet.stopped,
        in_record=game.in_record,
        stake=amount_text(game.stake) if game.stake else None,
        winnings=owed_json(winnings),
        rematch=stored.rematch,
        created_at=game.created_at,
        updated_at=game.updated_at,
    )


def summary_json(game: Game | DamagedGame) -> GameSummaryJson:
    if isinstance(game, DamagedGame):
        return GameSummaryJson(
            **dict(game),
            over=False,
            winner=None,
            damaged=True,
            hands=0,
            score=(0, 0),
            created_at=game.updated_at,
        )
    sheet = add_up(game)
    return GameSummaryJson(
        id=game.id,
        players=game.players,
        over=sheet.over,
        winner=sheet.winner,
        hands=len(game.standing()),
        score=sheet.wins if game.rules.match_games > 1 else sheet.points,
        created_at=game.created_at,
        updated_at=game.updated_at,
    )


def result_json(hand: ScoredHand) -> ResultJson:
    return ResultJson(kind=hand.kind, winner=hand.winner, points=hand.points, entered=hand.entered)


def _results(game: Game) -> tuple[Result, ...]:
    if not game.rules.two_hands:
        return tuple([change.result for change in game.standing()])
    deals = deal_numbers(game)
    return tuple(change.result._replace(deal=deals[change.hand_id]) for change in game.standing())


def _saved_at(game: Game) -> dict[str, str]:
    return {change.hand_id: change.at for change in game.changes if change.action == "add"}


def _begun(sheet: Sheet) -> tuple[GameScore, ...]:
    """A finished game of a match stays in view until the next has a hand."""
    return sheet.games if len(sheet.games) == 1 or sheet.games[-1].rows else sheet.games[:-1]


def _game(
    number: int, game: GameScore, rules: Rules, hand_ids: list[str], players: list[str]
) -> MatchGameJson:
    pairs = [
        PairJson(
            hands=[hand_ids[index] for index in pair.indices],
            points=pair.points,
            leader=leader(pair.points),
            margin=pair.margin,
            complete=pair.complete,
        )
        for pair in game.pairs
    ]
    columns = [_column(game, index, rules, players) for index in range(len(game.columns))]
    return MatchGameJson(number=number, winner=game.winner, final=game.final, columns=columns, pairs=pairs)


def _column(game: GameScore, index: int, rules: Rules, players: list[str]) -> ColumnJson:
    column = game.columns[index]
    race = [(0, 0)]
    for row in game.rows:
        race.append(row.totals[index] or race[-1])
    final = column.final
    return ColumnJson(
        totals=column.totals,
        winner=column.winner,
        final=final,
        lines=[lines_json(lines) for lines in column.lines] or None,
        why_lines=[why_final_lines(column, player, rules, players) for player in range(len(column.lines))],
        margin=abs(final[0] - final[1]) if final else None,
        boxes=column.boxes,
        target=None if rules.endless else rules.target,
        to_go=None if rules.endless else [max(rules.target - total, 0) for total in column.totals],
        stopped=column.stopped,
        race=race,
    )


def _hands(stored: StoredGame, sheet: Sheet, hand_ids: list[str]) -> Iterator[SheetHandJson]:
    """Every hand in the order played, those struck out too. `hand_ids` are those of the others."""
    game, rules = stored.game, stored.game.rules
    numbers = {hand_id: number for number, hand_id in enumerate(hand_ids, 1)}
    rows = {hand_ids[row.index]: row for each in sheet.games for row in each.rows}
    in_no_column = (None,) * len(sheet.games[0].columns)
    saved_at = _saved_at(game)
    edited = {change.hand_id for change in game.changes if change.action == "edit"}
    played = {change.hand_id: change for change in game.changes if change.shows_play}
    for hand_id, change in game.latest().items():
        row, result = rows.get(hand_id), change.result
        yield _hand(
            change,
            numbers.get(hand_id),
            row.dealer if row else None,
            row.totals if row else in_no_column,
            result.extra_boxes(rules),
            result.box_points(rules),
            change.hand.entered.draft_id in stored.drafts,
            hand_id in edited,
            None if change.shows_play else played.get(hand_id),
            saved_at[hand_id],
        )


@lru_cache(REMEMBERED_CHANGES)
def _hand(
    change: Change,
    number: int | None,
    dealer: int | None,
    totals: tuple[Scores | None, ...],
    extra_boxes: int,
    box_points: int,
    has_photos: bool,
    edited: bool,
    played: Change | None,
    saved_at: str,
) -> SheetHandJson:
    hand, entered = change.hand, change.hand.entered
    return SheetHandJson(
        **dict(result_json(hand)),
        id=change.hand_id,
        lines=hand.lines,
        counted=dealer is not None,
        number=number,
        game=hand.game,
        rule=hand.rule,
        knocked_by=entered.knocked_by,
        dealer=dealer,
        upcard=entered.upcard,
        note=entered.note,
        totals=totals,
        extra_boxes=extra_boxes,
        box_points=box_points,
        source=_source(entered),
        draft_id=entered.draft_id if has_photos else None,
        edited=edited,
        played=played.hand.entered if played else None,
        saved_at=saved_at,
    )


def _source(entered: EnteredHand) -> HandSource:
    if entered.override:
        return "override"
    if entered.has_cards:
        return "photo" if entered.draft_id else "cards"
    return "dead" if entered.dead else "counts"


def _warnings(standing: list[Change], rules: Rules) -> Iterator[SheetWarningJson]:
    for number, (before, change) in enumerate(pairwise(standing), 2):
        # Under two hands the same deal may well end with the same cards, but then with the other player.
        replayed = rules.two_hands and change.result.knocker != before.result.knocker
        if change.card_text and change.card_text == before.card_text and not replayed:
            message = (
                f"Hand {number} has the same cards as hand {number - 1}. If it was saved twice, delete one."
            )
            yield SheetWarningJson(code="same_cards", message=message, hand=change.hand_id)
