"""The tally that two players carried in from paper. One that was entered twice counts once."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from ginsight.api.log.questions import Choice, Question
from ginsight.api.record.facts import Counted, TallyCarried
from ginsight.api.record.money import Debt
from ginsight.api.record.record import Record, is_empty
from ginsight.scoring.record import Tally
from ginsight.scoring.stakes import amount_text


class Tallies:
    """From the side of the first name."""

    def __init__(self, record: Record, names: Sequence[str]) -> None:
        self._record, self._names = record, names
        self.facts = record.tallies_of(record.pair_of(names))
        """A tally that is entered again replaces all of these."""
        self._by_figures: dict[Tally, list[Any]] = {}
        for fact in self.facts:
            tally = fact.says.tally.swapped() if self._seat(fact) else fact.says.tally
            self._by_figures.setdefault(tally, []).append(fact)
        ids = {fact.id for fact in self.facts}
        # An answer about more tallies still holds once a name has been separated.
        added_up = any(ids <= (record.answers.counting(*among) or set()) for among in record.answers.latest)
        self.questions = [] if added_up or len(self._by_figures) < 2 else [self._question()]
        counting = list(self._by_figures.items())[-1 if self.questions else 0 :]
        self.tally = Tally.total([tally for tally, _ in counting])
        self.debts = [
            Debt(_debt_names(facts), tally.winnings, self._seat(facts[0]))
            for tally, facts in counting
            if tally.winnings
        ]

    def entered_again(
        self, games: list[int], points: list[int], owed: Decimal, left: Decimal
    ) -> TallyCarried:
        """`owed` is what the players say is still owed. If that is what is `left`, it is the same debt as before."""
        same = len(self.debts) == 1 and owed == left
        owed, debts = (self.debts[0].amount, [*self.debts[0].names]) if same else (owed, [])
        return TallyCarried(players=[*self._names], games=games, points=points, owed=owed, debts=debts)

    def _seat(self, fact: Any) -> int:
        player = self._record.spellings.player
        return int(player(fact.says.players[0]) != player(self._names[0]))

    def _question(self) -> Question:
        debts, ids = _debt_names(self.facts), sorted(fact.id for fact in self.facts)
        choices = [
            Choice(_described(facts[-1].says), [facts[-1].says.model_copy(update={"debts": debts})])
            for facts in self._by_figures.values()
        ]
        if not any(is_empty(fact.says) for fact in self.facts):
            choices.append(Choice("They are different tallies: add them up", [Counted(among=ids, count=ids)]))
        players = " and ".join(self.facts[-1].says.players)
        message = f"The paper tally of {players} was carried in more than once, with different figures. Which is right?"
        return Question("tallies_differ", message, choices, self.facts)


def _debt_names(facts: list[Any]) -> list[str]:
    return sorted({name for fact in facts for name in fact.says.debts or [fact.id]})


def _described(carried: TallyCarried) -> str:
    if is_empty(carried):
        return "No tally"
    (one, other), games, points = carried.players, carried.games, carried.points
    owed = (
        f", {other if carried.owed > 0 else one} owing {amount_text(abs(carried.owed))}"
        if carried.owed
        else ""
    )
    return f"{one} {games[0]} games and {points[0]} points, {other} {games[1]} and {points[1]}{owed}"
