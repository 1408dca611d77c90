"""A breakdown in words: its headline, and what players should know about it."""

from ginsight.scoring.breakdown import Breakdown, Outcome
from ginsight.scoring.cards import labels


def headline(outcome: Outcome) -> str:
    """Such as "Undercut: the defender scores 27"."""
    return f"{outcome.kind.replace('_', ' ').capitalize()}: {_result(outcome)}"


def notes(breakdown: Breakdown) -> list[str]:
    """What a player should know beyond the sum."""
    said = []
    entry = breakdown.entry
    if entry.upcard and entry.rules.oklahoma:
        limit = entry.rules.limit_for(entry.upcard)
        effect = f"sets the knock limit at {limit}" if limit else "allows only gin"
        said.append(f"Oklahoma: the upcard, {entry.upcard.label}, {effect}.")
    elif entry.upcard:
        said.append(f"The upcard, {entry.upcard.label}, changes nothing: these rules are not Oklahoma.")
    said += layoff_notes(breakdown)
    if best := breakdown.best_defence:
        said.append(f"Marked as missed: {labels(entry.missed)}. With the best play, {_result(best.outcome)}.")
    said += [
        f"If the knocker laid {_laid(other)}, {_result(other.outcome)}." for other in breakdown.alternatives
    ]
    better = breakdown.best_possible
    if better and all(better.outcome != other.outcome for other in breakdown.alternatives):
        said.append(f"Hindsight, not the score: with {_laid(better)}, {_result(better.outcome)}.")
    return said


def layoff_notes(breakdown: Breakdown) -> list[str]:
    """When layoffs had been moved: how many, and any more that the defender missed."""
    moved = breakdown.moved_layoffs
    if not moved:
        return []
    said = [f"{'One layoff was' if moved == 1 else f'{moved} layoffs were'} already on the knocker's melds."]
    if overlooked := [layoff.card for layoff in breakdown.defender.layoffs]:
        said.append(f"The defender overlooked laying off {labels(overlooked)}; the score includes it.")
    return said


def _result(outcome: Outcome) -> str:
    return f"the {outcome.winner} scores {outcome.points}" if outcome.winner else "nobody scores"


def _laid(breakdown: Breakdown) -> str:
    melds = " / ".join(labels(meld.cards) for meld in breakdown.knocker.melds)
    return f"{melds or 'no melds'} (count {breakdown.knocker.count})"
