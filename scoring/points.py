"""From two final counts to points."""

from dataclasses import replace

from ginsight.scoring.breakdown import Basis, Kind, Line, Outcome, Side
from ginsight.scoring.cards import Card
from ginsight.scoring.errors import IllegalPlay, quoted
from ginsight.scoring.rules import STANDARD, Rules

HIGHEST_COUNT = 98
"""Of ten natural cards: eight tens and pictures that make no meld, and two nines."""


def settle(
    knocker_count: int,
    defender_count: int,
    rules: Rules = STANDARD,
    *,
    upcard: Card | None = None,
    big_gin: bool = False,
) -> Outcome:
    """Turn the two final counts, after layoffs, into points, each with its reason."""
    highest = HIGHEST_COUNT + rules.jokers * rules.joker_value
    for side, count in ((Side.KNOCKER, knocker_count), (Side.DEFENDER, defender_count)):
        if not 0 <= count <= highest:
            raise IllegalPlay(
                "impossible_count", f"The {side}'s count must be from 0 to {highest}, not {quoted(count)}."
            )
    if big_gin and knocker_count:
        raise IllegalPlay("impossible_count", f"Big gin has no deadwood, but the count is {knocker_count}.")
    check_knock(knocker_count, rules, upcard)
    return outcome_of(knocker_count, defender_count, rules, upcard, big_gin)


def outcome_of(
    knocker_count: int, defender_count: int, rules: Rules, upcard: Card | None, big_gin: bool
) -> Outcome:
    """The points for counts that come from legal cards. With missed melds they can pass `HIGHEST_COUNT`."""
    if knocker_count == 0:
        outcome = _gin(defender_count, rules, big_gin)
    else:
        outcome = _knock(knocker_count, defender_count, rules)
    if upcard and rules.doubles(upcard) and outcome.points:
        doubling = Line(f"Doubled by the spade upcard, {upcard.label}", outcome.points, Basis.SPADE_UPCARD)
        return replace(outcome, lines=(*outcome.lines, doubling))
    return outcome


def check_knock(count: int, rules: Rules, upcard: Card | None, advice: str = "") -> None:
    """Refuse a count over the limit in force."""
    limit = rules.limit_for(upcard)
    if count > limit:
        why = f" (Oklahoma, upcard {upcard.label})" if rules.oklahoma and upcard else ""
        only_gin = ", so only gin ends the hand" if limit == 0 else ""
        message = f"The knocker's count is {count}; the limit is {limit}{why}{only_gin}."
        raise IllegalPlay("illegal_knock", message, advice=advice)


def _gin(defender_count: int, rules: Rules, big: bool) -> Outcome:
    if big and rules.big_gin_bonus:
        kind, bonus = Kind.BIG_GIN, Line("Big gin bonus", rules.big_gin_bonus, Basis.BIG_GIN_BONUS)
        name = "Big gin: all eleven cards meld"
    else:
        kind, bonus = Kind.GIN, Line("Gin bonus", rules.gin_bonus, Basis.GIN_BONUS)
        name = (
            "Gin: all eleven cards meld, which these rules count as gin" if big else "Gin: every card melds"
        )
    rule = f"{name}. The knocker scores {bonus.points} plus the defender's count, and nothing is laid off."
    deadwood = Line("Defender's deadwood", defender_count, Basis.DEFENDER_COUNT)
    return Outcome(kind, Side.KNOCKER, (bonus, deadwood), rule)


def _knock(knocker_count: int, defender_count: int, rules: Rules) -> Outcome:
    difference = defender_count - knocker_count
    if difference > 0:
        line = Line(
            f"Defender's {defender_count} less knocker's {knocker_count}", difference, Basis.KNOCK_MARGIN
        )
        if rules.knock_bonus:
            bonus = Line("Knock bonus", rules.knock_bonus, Basis.KNOCK_BONUS)
            rule = f"Knock: the knocker has the lower count and scores {bonus.points} plus the difference."
            return Outcome(Kind.KNOCK, Side.KNOCKER, (bonus, line), rule)
        rule = "Knock: the knocker has the lower count and scores the difference."
        return Outcome(Kind.KNOCK, Side.KNOCKER, (line,), rule)
    bonus = Line("Undercut bonus", rules.undercut_bonus, Basis.UNDERCUT_BONUS)
    if difference < 0:
        line = Line(
            f"Knocker's {knocker_count} less defender's {defender_count}", -difference, Basis.UNDERCUT_MARGIN
        )
        rule = f"Undercut: the defender has the lower count and scores {bonus.points} plus the difference."
        return Outcome(Kind.UNDERCUT, Side.DEFENDER, (bonus, line), rule)
    # Tables disagree about equal counts, so both outcomes name the setting.
    reason = f"Both count {knocker_count}, and the equal counts setting is {rules.equal_counts}"
    line = Line(reason, 0, Basis.EQUAL_COUNTS)
    if rules.equal_counts == "undercut":
        rule = f"Undercut: under these rules equal counts go to the defender, who scores {bonus.points}."
        return Outcome(Kind.UNDERCUT, Side.DEFENDER, (bonus, line), rule)
    return Outcome(Kind.TIE, None, (line,), "Tie: under these rules equal counts score no points and no box.")
