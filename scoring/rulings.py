"""The rule behind each line of points, with this game's numbers, and what follows a knock over the limit."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginsight.scoring.arrange import best_hand, hand_of
from ginsight.scoring.breakdown import HAND_SIZE, Basis, Entry, Hand, Line, Outcome, Side
from ginsight.scoring.cards import Card
from ginsight.scoring.checks import declared_melds
from ginsight.scoring.columns import Column
from ginsight.scoring.errors import IllegalPlay
from ginsight.scoring.hand_check import waiting_hand
from ginsight.scoring.moved import trace
from ginsight.scoring.rules import Rules
from ginsight.scoring.showdown import score_hand

AFTER_ILLEGAL_KNOCK = (
    "The usual ruling is that the knocker's cards stay face up and play goes on. Nothing is scored yet.",
    "Tables differ, and some add a penalty. If yours does, agree on a score and note why.",
)


@dataclass(frozen=True, slots=True)
class OverLimit:
    """The knocker's hand in a knock that is not allowed."""

    hand: Hand
    """As it was laid, or else at its lowest count."""
    limit: int
    legal: Hand | None = None
    """If it was the way of laying them that broke the limit: the same cards within it."""


def over_limit(entry: Entry) -> OverLimit | None:
    """The evidence, if these cards have no score because the knocker's count is too high."""
    try:
        score_hand(entry, hindsight=False)
    except IllegalPlay as error:
        if error.code == "illegal_knock":
            return _evidence(entry)
    return None


def _evidence(entry: Entry) -> OverLimit:
    cards, rules = entry.knocker, entry.rules
    limit = rules.limit_for(entry.upcard)
    lowest = best_hand(cards, rules) if len(cards) == HAND_SIZE else None
    if entry.knocker_melds is None:
        return OverLimit(lowest or trace(entry)[0], limit)
    laid = hand_of(cards, [ways[0] for ways in declared_melds(entry.knocker_melds, cards)], rules)
    return OverLimit(laid, limit, lowest if lowest and lowest.count <= limit else None)


def unscored_hands(entry: Entry, over: OverLimit | None) -> dict[Side, Hand]:
    """While two hands have no score, the melds of each that is whole, as it stands without the other."""
    # A pile that holds moved layoffs is never solved afresh.
    moved = len(entry.knocker) > HAND_SIZE and len(entry.knocker) + len(entry.defender) == 2 * HAND_SIZE
    knocker = over.hand if over else None if moved else waiting_hand(entry.knocker, entry.rules)
    hands = {Side.KNOCKER: knocker, Side.DEFENDER: waiting_hand(entry.defender, entry.rules)}
    return {side: hand for side, hand in hands.items() if hand}


def count_sum(hand: Hand, rules: Rules) -> str:
    """How a count adds up: "10 + 10 + 3 + 2 = 25"."""
    values = " + ".join(str(rules.value_of(card)) for card in hand.deadwood)
    return f"{values} = {hand.count}" if len(hand.deadwood) > 1 else str(hand.count)


def why_limit(rules: Rules, upcard: Card | None) -> str:
    """The knock limit of this hand, and where it comes from."""
    limit = rules.limit_for(upcard)
    allowed = f"a knock needs a count of {limit} or less" if limit else "only gin ends the hand"
    if rules.oklahoma and rules.knock_limit and upcard:
        return f"The first upcard was {upcard.label}, so {allowed}."
    return f"Under these rules {allowed}."


def why_lines(outcome: Outcome, counts: tuple[int, int], rules: Rules) -> list[str]:
    """The rule behind each line of a hand's result. `counts` are the knocker's and the defender's."""
    return [_why_line(line, *counts, rules) for line in outcome.lines]


def _why_line(line: Line, knocker: int, defender: int, rules: Rules) -> str:
    points = line.points
    match line.basis:
        case Basis.KNOCK_MARGIN:
            return (
                "A knocker with the lower count scores the difference, after the defender's layoffs: "
                f"{defender} − {knocker} = {points}."
            )
        case Basis.KNOCK_BONUS:
            return f"These house rules add {points} to every knock that wins."
        case Basis.GIN_BONUS:
            return f"Gin is a count of 0. It earns a bonus of {points}, and cannot be undercut."
        case Basis.BIG_GIN_BONUS:
            return (
                f"Big gin melds all eleven cards. It earns {points}, in place of {rules.gin_bonus} for gin."
            )
        case Basis.DEFENDER_COUNT:
            return f"Gin also scores the defender's whole count, {points}. Nothing may be laid off on gin."
        case Basis.UNDERCUT_BONUS:
            how = "lower than" if defender < knocker else "equal to"
            return (
                f"The defender's {defender} is {how} the knocker's {knocker}. "
                f"Under these rules that is an undercut, which earns the defender a bonus of {points}."
            )
        case Basis.UNDERCUT_MARGIN:
            return f"An undercut also scores the difference of the counts: {knocker} − {defender} = {points}."
        case Basis.EQUAL_COUNTS:
            ours, theirs = "a tie, with no points and no box", "an undercut"
            if rules.equal_counts == "undercut":
                ours, theirs = theirs, ours
            return f"Both count {knocker}. These rules call that {ours}. Other tables call it {theirs}."
        case Basis.SPADE_UPCARD:
            return f"Under these rules a spade as the first upcard doubles the hand: {points} × 2 = {2 * points}."
    raise ValueError(f"{line.basis} is not a line of a hand")


def why_final_lines(column: Column, player: int, rules: Rules, players: Sequence[str]) -> list[str]:
    """The rule behind each line of one player's final sum, in a column that is closed."""
    return [_why_final_line(line, column, player, rules, players) for line in column.lines[player]]


def _why_final_line(line: Line, column: Column, player: int, rules: Rules, players: Sequence[str]) -> str:
    name, points = players[player], line.points
    boxes, extra = column.boxes[player], column.extra_boxes[player]
    won = f"{boxes - extra} {'hand' if boxes - extra == 1 else 'hands'}"
    match line.basis:
        case Basis.HAND_POINTS:
            where = " in this column" if rules.hollywood else ""
            if not boxes:
                return f"{name} won no hand{where}."
            said = f"{name} won {won}{where}, worth {points}"
            if rules.boxes_count:
                return f"{said} with {boxes} × {rules.box_bonus} for boxes, which these rules score at once."
            target = "" if rules.endless else f" Only these points count toward the target of {rules.target}."
            return f"{said}.{target}"
        case Basis.GAME_BONUS:
            how = f"reached the target of {rules.target}"
            if rules.two_hands:
                how += " with the higher total after a whole pair"
            return f"{name} {how}, and so wins the game and its bonus of {points}."
        case Basis.BOXES:
            more = f", and earned {extra} more for gin or undercuts" if extra else ""
            return (
                f"Every hand won is a box, for the loser of the game too. {name} won {won}{more}: "
                f"{boxes} × {rules.box_bonus} = {points}."
            )
        case Basis.SHUTOUT:
            effect = {
                "bonus": f"add a bonus of {points}",
                "double": f"double the winner's hand points, so {points} is added again",
                "double_all": f"double the winner's whole total: {points} × 2 = {2 * points}",
            }[rules.shutout]
            return f"{players[1 - player]} scored nothing, which is a shutout. These rules {effect}."
        case Basis.THIRD_GAME:
            return f"These rules double both totals of the third column: {points} × 2 = {2 * points}."
    raise ValueError(f"{line.basis} is not a line of a final sum")
