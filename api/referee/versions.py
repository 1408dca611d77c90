"""Scoring one version of the table: who knocked, with which melds, for how many points."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from math import comb

from ginsight.api.referee.case import SEATS, Answers, Melds, Seat, other
from ginsight.api.referee.declared_melds import declared_melds
from ginsight.api.referee.false_melds import knocks_with_a_false_meld
from ginsight.api.referee.laid_melds import laid_melds
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import Choice, QuestionCode, TableCard
from ginsight.scoring import JOKER, Breakdown, Entry, IllegalPlay, Side
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.checks import check_cards
from ginsight.scoring.deadwood import MOST_CARDS, min_deadwood
from ginsight.scoring.moved import UnclearPile
from ginsight.scoring.showdown import score_hand

MOST_WORK = 100
"""For one verdict, in steps of about a third of a millisecond. An ordinary version of a table takes two."""
JOKER_FACTOR = 5
"""How many times more work an entry is with a joker in it."""
MOST_TRACING = 40
"""Steps to work out which cards of an undeclared pile were moved onto it. Beyond that the players are asked."""
HANDS_A_STEP = 25
"""Ten-card hands that can be counted in one step. Arranging one takes a whole step."""

Result = tuple[Seat | None, int] | None
"""The seat that scores and how much, or None if the hand cannot be scored."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """One entry put to the solver, with either its breakdown or the solver's objection."""

    knocker: Seat
    entry: Entry
    breakdown: Breakdown | None
    problem: IllegalPlay | None = None

    @property
    def result(self) -> Result:
        if self.breakdown is None:
            return None
        winners = {Side.KNOCKER: self.knocker, Side.DEFENDER: other(self.knocker), None: None}
        return winners[self.breakdown.winner], self.breakdown.points

    @property
    def melds(self) -> Melds:
        if self.breakdown is None:
            return self.entry.knocker_melds or ()
        return tuple(meld.cards for meld in self.breakdown.knocker.melds)

    def choice(self, label: str, answers: Answers) -> Choice:
        if self.breakdown is None:
            return Choice(label, self.entry, None, None, answers)
        return Choice(label, self.entry, self.breakdown.winner, self.breakdown.points, answers)


@dataclass(frozen=True, slots=True)
class Version:
    """The table as one set of answers leaves it, scored."""

    cards: tuple[TableCard, ...]
    scored: Attempt
    other_melds: tuple[Attempt, ...] = ()
    """Other ways the knocker's melds may lie, one for each different result."""
    other_knocker: Attempt | None = None
    """Present if nobody has said who knocked, and the other player could have, or may have thought so."""

    @property
    def results(self) -> set[Result]:
        return {each.result for each in (self.scored, *self.other_melds, self.other_knocker) if each}

    def hand(self, seat: Seat | None) -> list[TableCard]:
        return [each for each in self.cards if each.seat == seat]


class Scorer:
    """Scores versions of one table, solving each entry once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._solved: dict[tuple[Seat, Entry], list[Attempt]] = {}
        self._versions: dict[str, Version] = {}
        self._work = 0.0

    @property
    def spent(self) -> bool:
        """Whether it is time to ask the players, rather than try more versions of the table."""
        return self._work > MOST_WORK

    @cached_property
    def _uncorrected(self) -> Attempt:
        return self.score(Answers()).scored

    def score(self, answers: Answers) -> Version:
        if (key := repr(answers)) not in self._versions:
            self._work += 1
            self._versions[key] = self._version(answers)
        return self._versions[key]

    def _version(self, answers: Answers) -> Version:
        cards = self.table.cards(answers)
        knocker = self.table.said_to_knock(answers)
        if knocker is not None:
            return self._knocked_by(knocker, cards, answers)
        likelier, rival = sorted(
            (self._knocked_by(seat, cards, answers) for seat in SEATS), key=_unlikeliness
        )
        # The players have seen one hand scored as the knocker's. No correction hands that to the other unasked.
        shown = self._uncorrected if answers != Answers() else None
        if shown and shown.breakdown and shown.knocker != likelier.scored.knocker:
            likelier, rival = rival, likelier
        could_have = rival.scored.breakdown or (likelier.scored.breakdown and self._believed_so(rival))
        return replace(likelier, other_knocker=rival.scored) if could_have else likelier

    def _believed_so(self, version: Version) -> bool:
        """Whether a hand that is over the limit may have been laid down as a knock all the same."""
        problem, hand = version.scored.problem, version.hand(version.scored.knocker)
        over = problem is not None and problem.code == QuestionCode.ILLEGAL_KNOCK
        return over and len(hand) == HAND_SIZE and knocks_with_a_false_meld(self.table, hand)

    def _knocked_by(self, seat: Seat, cards: tuple[TableCard, ...], answers: Answers) -> Version:
        hand = [each for each in cards if each.seat == seat]
        defender = tuple(each.card for each in cards if each.seat == other(seat))
        case = self.table.case
        missed = tuple((Counter(answers.missed) & Counter(defender)).elements())
        declared = declared_melds(answers.melds, cards, seat)
        entry = Entry(tuple(each.card for each in hand), defender, declared, case.rules, case.upcard, missed)
        try:
            check_cards(entry)
        except IllegalPlay as problem:
            return Version(cards, _refused(seat, entry, problem))

        ways = laid_melds(self.table, hand) if declared is None else [declared]
        first, *rest = [each for melds in ways for each in self._attempts(seat, entry, melds)]
        if not first.breakdown and declared is None:
            rest += self._attempts(seat, entry, None)
        legal = [each for each in (first, *rest) if each.breakdown]
        if not legal:
            return Version(cards, first)
        # Piles with no room for the moved layoffs were parted wrongly, so that is nothing to ask about.
        misread = first.problem and first.problem.code == QuestionCode.IMPOSSIBLE_LAYOFFS
        by_result: dict[Result, Attempt] = {}
        for each in legal if misread else (*legal, first):
            by_result.setdefault(each.result, each)
        scored, *others = by_result.values()
        return Version(cards, scored, tuple(others))

    def _attempts(self, seat: Seat, entry: Entry, melds: Melds | None) -> list[Attempt]:
        entry = replace(entry, knocker_melds=melds)
        if (seat, entry) not in self._solved:
            tracing = _tracing_work(entry)
            self._work += min(tracing, MOST_TRACING) + (
                JOKER_FACTOR if JOKER in (*entry.knocker, *entry.defender) else 1
            )
            self._solved[seat, entry] = (
                _solve(seat, entry) if tracing <= MOST_TRACING else [_untraced(seat, entry)]
            )
        return self._solved[seat, entry]


def _tracing_work(entry: Entry) -> float:
    """The steps that the solver would take to find the knocker's own ten cards among the moved layoffs."""
    if entry.knocker_melds is not None or len(entry.defender) >= HAND_SIZE:
        return 0
    factor = JOKER_FACTOR if JOKER in entry.knocker else 1
    counting = comb(len(entry.knocker), HAND_SIZE) * factor**2 / HANDS_A_STEP
    if counting > MOST_TRACING:
        return counting
    counts = (min_deadwood(hand, entry.rules) for hand in combinations(entry.knocker, HAND_SIZE))
    return 2 * counting + factor * sum(count <= entry.rules.knock_limit for count in counts)


def _refused(seat: Seat, entry: Entry, problem: IllegalPlay) -> Attempt:
    """Without the traceback, which would keep the frames of all callers in memory, and the photo with them."""
    problem.__context__ = None
    return Attempt(seat, entry, None, problem.with_traceback(None))


def _untraced(seat: Seat, entry: Entry) -> Attempt:
    cause = "Layoffs have moved, and the photo does not show which melds they went onto."
    advice = "Give the knocker's melds as they lie."
    return Attempt(seat, entry, None, IllegalPlay(QuestionCode.MELDS_NEEDED, cause, advice=advice))


def _solve(seat: Seat, entry: Entry) -> list[Attempt]:
    """The entry as the rules score it, then the other arrangements that they leave open."""
    try:
        breakdown = score_hand(entry, hindsight=False)
    except UnclearPile as unclear:
        return [Attempt(seat, option.entry, option) for option in unclear.options]
    except IllegalPlay as problem:
        return [_refused(seat, entry, problem)]
    return [Attempt(seat, each.entry, each) for each in (breakdown, *breakdown.alternatives)]


def _unlikeliness(version: Version) -> tuple[bool, int, int]:
    """The likelier knocker is one who could have knocked, then the one who holds layoffs, then the lower."""
    entry, breakdown = version.scored.entry, version.scored.breakdown
    if breakdown:
        return False, -len(entry.knocker), breakdown.knocker.count
    naturals = {card for card in entry.knocker if not card.is_joker}
    count = min_deadwood(naturals) if len(naturals) <= MOST_CARDS else 0
    return True, -max(len(entry.knocker), HAND_SIZE) if entry.knocker else 0, count
