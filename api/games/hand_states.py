"""What a game's facts make of each hand: its place, its latest versions, and whether it is on the sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ginsight.api.games.facts import (
    GameFact,
    HandCorrected,
    HandRestored,
    HandSaved,
    HandsChosen,
    HandStruck,
)
from ginsight.api.games.same_hand import KnownHand, Likeness, same_hand
from ginsight.api.log.ancestry import Ancestry
from ginsight.api.log.facts import Fact

AnyFact = Fact[Any]


@dataclass(eq=False)
class HandState:
    saves: list[AnyFact]
    """More than one if the very same hand was saved on several devices."""
    versions: list[AnyFact] = field(default_factory=list)
    """The latest facts that give its cards and score. Several were made apart, and may disagree."""
    keeping: list[AnyFact] = field(default_factory=list)
    striking: list[AnyFact] = field(default_factory=list)
    """The latest facts that leave it on the sheet, and that take it off. With both, it stays until players say."""

    @property
    def id(self) -> str:
        hand_id: str = self.saves[0].says.hand_id
        return hand_id


class HandStates:
    def __init__(self, facts: Sequence[GameFact], ancestry: Ancestry) -> None:
        """`facts` are in the order of `ancestry`. Raises ValueError if one is about a hand that was not saved."""
        saves: list[AnyFact] = [fact for fact in facts if isinstance(fact.says, HandSaved)]
        twins, played = _twins(facts, saves, ancestry)
        by_save = {save.id: HandState([save]) for save in saves if save.id not in twins}
        for twin in (save for save in saves if save.id in twins):
            by_save[twins[twin.id]].saves.append(twin)
        self.in_order = sorted(by_save.values(), key=lambda state: played.places[state.saves[0].id])
        self.by_id = {save.says.hand_id: state for state in self.in_order for save in state.saves}
        if len(self.by_id) < len(saves):
            raise ValueError("A hand is saved twice.")
        for state in [each for each in self.in_order if each.saves[0].says.before]:
            self.in_order.remove(state)
            self.in_order.insert(self.in_order.index(self._of(state.saves[0].says.before)), state)
        for fact in facts:
            self._note(fact)
        for state in self.in_order:
            state.versions = ancestry.latest(state.versions) or state.saves[:1]
            latest = {fact.id for fact in ancestry.latest([*state.keeping, *state.striking])}
            state.keeping = [fact for fact in state.keeping if fact.id in latest]
            state.striking = [fact for fact in state.striking if fact.id in latest]
        self._ancestry = ancestry
        self._choices: list[AnyFact] = [fact for fact in facts if isinstance(fact.says, HandsChosen)]
        for choice in self._choices:
            self._put_in_order(self._kept_by(choice))
        apart = played.made_apart(state.saves[0] for state in self.in_order if state.keeping)
        pairs = [(by_save[one.id], by_save[other.id]) for one, other in apart]
        self.rivals = list(self._rivals([pair for pair in pairs if not self._both_kept(*pair)]))
        """For each time that copies went their own ways, the hands that each copy gained meanwhile."""

    def _note(self, fact: GameFact) -> None:
        match says := fact.says:
            case HandSaved() | HandCorrected() | HandRestored():
                self._of(says.hand_id).keeping.append(fact)
                if says.hand and not isinstance(says, HandSaved):
                    self._of(says.hand_id).versions.append(fact)
            case HandStruck():
                self._of(says.hand_id).striking.append(fact)
            case HandsChosen():
                kept = self._kept_by(fact)
                for state in kept:
                    state.keeping.append(fact)
                for state in {*map(self._of, says.dropped)}.difference(kept):
                    state.striking.append(fact)

    def _of(self, hand_id: str) -> HandState:
        if hand_id not in self.by_id:
            raise ValueError(f"Hand {hand_id} is changed, but was never saved.")
        return self.by_id[hand_id]

    def _kept_by(self, choice: AnyFact) -> list[HandState]:
        return list(dict.fromkeys(map(self._of, choice.says.kept)))

    def _put_in_order(self, states: list[HandState]) -> None:
        following, moved = iter(states), set(states)
        self.in_order = [next(following) if state in moved else state for state in self.in_order]

    def _both_kept(self, one: HandState, other: HandState) -> bool:
        """Whether the players have said that both were played, and no answer given elsewhere says otherwise."""
        answers = [choice for choice in self._choices if {one, other} <= {*self._kept_by(choice)}]
        orders = map(self._kept_by, self._ancestry.latest(answers))
        agreed = len({kept.index(one) < kept.index(other) for kept in orders}) == 1
        return agreed and not any(
            isinstance(fact.says, HandsChosen) for fact in one.striking + other.striking
        )

    def _rivals(self, pairs: list[tuple[HandState, HandState]]) -> Iterator[list[list[HandState]]]:
        against: dict[HandState, set[HandState]] = {}
        for one, other in pairs:
            against.setdefault(one, set()).add(other)
            against.setdefault(other, set()).add(one)
        waiting = [state for state in self.in_order if state in against]
        while waiting:
            involved = {waiting[0]}
            while more := set().union(*(against[state] for state in involved)) - involved:
                involved |= more
            copies: list[list[HandState]] = []
            for state in (each for each in waiting if each in involved):
                copy = next((each for each in copies if against[state].isdisjoint(each)), None)
                if copy is None:
                    copies.append(copy := [])
                copy.append(state)
            waiting = [state for state in waiting if state not in involved]
            yield copies


def _twins(
    facts: Sequence[GameFact], saves: list[AnyFact], ancestry: Ancestry
) -> tuple[dict[str, str], Ancestry]:
    """The saves that repeat one made apart, each with that one's id, and the order of play with the two as one.

    They are found one at a time, so that a hand which follows either of the two is no longer apart from the other.
    """
    twins: dict[str, str] = {}
    while pair := next(
        (
            each
            for each in ancestry.made_apart(save for save in saves if save.id not in twins)
            if _alike(*each)
        ),
        None,
    ):
        first, twin = (save.id for save in pair)
        twins = {each: first if of == twin else of for each, of in twins.items()} | {twin: first}
        ancestry = Ancestry(facts, twins)
    return twins, ancestry


def _alike(*saves: AnyFact) -> bool:
    one, other = (KnownHand.of(save.says.hand) for save in saves)
    return same_hand(one, other) is Likeness.IDENTICAL
