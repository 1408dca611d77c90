"""Which merges of names hold. One that is in doubt is not applied until the players have answered."""

from collections.abc import Collection, Sequence
from typing import Any

from ginsight.api.log.ancestry import not_followed
from ginsight.api.log.facts import by_clock
from ginsight.api.log.questions import Choice, Question
from ginsight.api.record.facts import NamesMerged, RecordFact, of_kind
from ginsight.scoring.names import Spellings, name_key


class Merges:
    def __init__(self, facts: Sequence[RecordFact], opponents: Collection[tuple[str, str]]) -> None:
        """`opponents` are the keys of every two names that have a game or a tally in the record."""
        self._opponents = [pair for pair in opponents if pair[0] != pair[1]]
        self._latest: dict[str, list[Any]] = {}
        for fact in not_followed(of_kind(facts, NamesMerged)):
            self._latest.setdefault(name_key(fact.says.spelling), []).append(fact)
        self.holding: list[tuple[str, str]] = []
        """Each a spelling, and the name that it counts as."""
        self.questions: list[tuple[Question, list[str]]] = []
        """Each with the names that it is about."""
        for latest in sorted(self._latest.values(), key=lambda facts: by_clock(facts[-1])):
            self._consider([fact for fact in latest if not fact.says.undated] or latest[-1:], latest)
        self.spellings = Spellings(self.holding)

    def about(self, spelling: str) -> list[Any]:
        """The facts that a new decision on this spelling replaces."""
        return self._latest.get(name_key(spelling), [])

    def joins_opponents(self, spelling: str, name: str) -> bool:
        before, after = Spellings(self.holding), Spellings([*self.holding, (spelling, name)])
        return any(
            after.player(one) == after.player(other) and before.player(one) != before.player(other)
            for one, other in self._opponents
        )

    def _consider(self, latest: list[Any], about: list[Any]) -> None:
        spelling = latest[-1].says.spelling
        names = list(
            {fact.says.name and name_key(fact.says.name): fact.says.name for fact in latest}.values()
        )
        if len(names) > 1:
            message = f"{spelling} was merged in different ways on two devices. Who is {spelling}?"
        elif names[0] is None:
            return
        elif self.joins_opponents(spelling, names[0]) and not any(fact.says.even_so for fact in latest):
            message = f"{spelling} and {names[0]} were merged, but have played each other. Who is {spelling}?"
        else:
            self.holding.append((spelling, names[0]))
            return
        others = list(filter(None, names))
        choices = [Choice("A player of their own", [NamesMerged(spelling=spelling, name=None)])]
        for name in others:
            played = self.joins_opponents(spelling, name)
            label = f"The same as {name}{', and their games with each other do not count' if played else ''}"
            choices.append(Choice(label, [NamesMerged(spelling=spelling, name=name, even_so=played)]))
        self.questions.append((Question("names_differ", message, choices, about), [spelling, *others]))
