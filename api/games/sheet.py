"""A game's sheet, with everything worked out, so that no client has to add anything up."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from ginsight.api.games.deals import deal_numbers
from ginsight.api.schemas.breakdown import lines_json
from ginsight.api.schemas.game import DamagedGame, Game, StoredGame
from ginsight.api.schemas.hand import EnteredHand, ScoredHand
from ginsight.api.schemas.sheet import (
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
from ginsight.scoring import Kind, Rules
from ginsight.scoring import sheet as pure
from ginsight.scoring.columns import leader
from ginsight.scoring.record import Tally, finished_games
from ginsight.scoring.rulings import why_final_lines
from ginsight.scoring.stakes import NOTHING, amount_text


def add_up(game: Game) -> pure.Sheet:
    return pure.keep_score(game.rules, _results(game), game.first_dealer, game.ended)


def dated_tallies(game: Game, sheet: pure.Sheet) -> Iterator[tuple[str, Tally]]:
    """Each finished game of the sheet, with the time at which its last hand was first saved."""
    hand_ids, saved_at = list(game.hands()), _saved_at(game)
    for finished in finished_games(sheet, _results(game), game.stake):
        yield saved_at[hand_ids[finished.last_hand]], finished.tally


def owed_json(owed: Decimal) -> OwedJson | None:
    """From what player 1 owes player 0, which may be negative."""
    return OwedJson(debtor=int(owed > 0), amount=amount_text(abs(owed))) if owed else None


def sheet_json(stored: StoredGame) -> SheetJson:
    game = stored.game
    rules, sheet, hand_ids = game.rules, add_up(game), list(game.hands())
    games = [
        _game(number, played, rules, hand_ids, game.players) for number, played in enumerate(_begun(sheet), 1)
    ]
    hands = list(_hands(stored, sheet))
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
        warnings=list(_warnings(game)),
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
    first, second = zip(*(column.final or column.totals for column in sheet.games[0].columns), strict=True)
    return GameSummaryJson(
        id=game.id,
        players=game.players,
        over=sheet.over,
        winner=sheet.winner,
        hands=len(game.hands()),
        score=sheet.wins if game.rules.match_games > 1 else (sum(first), sum(second)),
        created_at=game.created_at,
        updated_at=game.updated_at,
    )


def result_json(hand: ScoredHand) -> ResultJson:
    return ResultJson(kind=hand.kind, winner=hand.winner, points=hand.points, entered=hand.entered)


def _results(game: Game) -> list[pure.Result]:
    deals = deal_numbers(game) if game.rules.two_hands else {}
    return [_result(hand, deals.get(key, 0)) for key, hand in game.hands().items()]


def _result(hand: ScoredHand, deal: int = 0) -> pure.Result:
    entered = hand.entered
    return pure.Result(
        hand.winner,
        hand.points,
        dead=hand.kind == "dead",
        game=hand.game,
        deal=deal,
        kind=None if hand.kind in ("dead", "override") else Kind(hand.kind),
        upcard=entered.upcard,
        knocker=entered.knocked_by,
        knocker_count=hand.breakdown.knocker.count if hand.breakdown else entered.knocker_count,
    )


def _saved_at(game: Game) -> dict[str, str]:
    return {change.hand_id: change.at for change in game.changes if change.action == "add"}


def _begun(sheet: pure.Sheet) -> tuple[pure.Game, ...]:
    """A finished game of a match stays in view until the next has a hand."""
    return sheet.games if len(sheet.games) == 1 or sheet.games[-1].rows else sheet.games[:-1]


def _game(
    number: int, game: pure.Game, rules: Rules, hand_ids: list[str], players: list[str]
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


def _column(game: pure.Game, index: int, rules: Rules, players: list[str]) -> ColumnJson:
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


def _hands(stored: StoredGame, sheet: pure.Sheet) -> Iterator[SheetHandJson]:
    """Every hand in the order played, those struck out too."""
    game = stored.game
    numbers = {hand_id: number for number, hand_id in enumerate(game.hands(), 1)}
    rows = {row.index + 1: row for each in sheet.games for row in each.rows}
    saved_at = _saved_at(game)
    edited = {change.hand_id for change in game.changes if change.action == "edit"}
    played = {each.hand_id: each.hand.entered for each in game.changes if _shows_play(each.hand.entered)}
    for hand_id, change in game.latest().items():
        hand, entered, row = change.hand, change.hand.entered, rows.get(numbers.get(hand_id, 0))
        result = _result(hand)
        yield SheetHandJson(
            **dict(result_json(hand)),
            id=hand_id,
            lines=hand.lines,
            counted=row is not None,
            number=numbers.get(hand_id),
            game=hand.game,
            rule=hand.rule,
            knocked_by=entered.knocked_by,
            dealer=row.dealer if row else None,
            upcard=entered.upcard,
            note=entered.note,
            totals=row.totals if row else [None] * len(sheet.games[0].columns),
            extra_boxes=result.extra_boxes(game.rules),
            box_points=result.box_points(game.rules),
            source=_source(entered),
            draft_id=entered.draft_id if entered.draft_id in stored.drafts else None,
            edited=hand_id in edited,
            played=None if _shows_play(entered) else played.get(hand_id),
            saved_at=saved_at[hand_id],
        )


def _shows_play(entered: EnteredHand) -> bool:
    return entered.has_cards or entered.has_counts


def _source(entered: EnteredHand) -> HandSource:
    if entered.override:
        return "override"
    if entered.has_cards:
        return "photo" if entered.draft_id else "cards"
    return "dead" if entered.dead else "counts"


def _warnings(game: Game) -> Iterator[SheetWarningJson]:
    for number, ((_, before), (hand_id, hand)) in enumerate(pairwise(game.hands().items()), 2):
        # Under two hands the same deal may well end with the same cards, but then with the other player.
        replayed = game.rules.two_hands and hand.entered.knocked_by != before.entered.knocked_by
        if hand.entered.has_cards and hand.entered.cards == before.entered.cards and not replayed:
            message = (
                f"Hand {number} has the same cards as hand {number - 1}. If it was saved twice, delete one."
            )
            yield SheetWarningJson(code="same_cards", message=message, hand=hand_id)
