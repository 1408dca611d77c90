"""Everybody's record, as a pure function of the games' totals and the record's own facts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from ginsight.api.games.totals import GameTotals
from ginsight.api.log.ancestry import not_followed
from ginsight.api.log.questions import Choice, Question
from ginsight.api.log.store import Held
from ginsight.api.record.facts import Answers, Counted, RecordFact, TallyCarried, of_kind
from ginsight.api.record.money import Payments
from ginsight.api.record.names import Merges
from ginsight.scoring.names import name_key

Pair = frozenset[str]
"""The keys of two players."""


class Record:
    def __init__(
        self,
        games: Sequence[GameTotals],
        held: Held[RecordFact],
        questions_of: Callable[[str], list[Question]] = lambda _: [],
    ) -> None:
        """`games` are the oldest first. `questions_of` gives those of one of them."""
        self.games, self._held, self.questions_of = games, held, questions_of
        self.answers = Answers(held.facts)
        self._tallies: list[Any] = not_followed(of_kind(held.facts, TallyCarried))
        self._seated = {(game.players[0], game.players[1]) for game in games}
        opponents = {(game.players[0], game.players[1]) for game in games if game.in_record}
        opponents |= {tuple(fact.says.players) for fact in self._tallies if not is_empty(fact.says)}
        self.merges = Merges(held.facts, {(name_key(one), name_key(other)) for one, other in opponents})
        self.spellings = self.merges.spellings

    def pair_of(self, names: Iterable[str]) -> Pair:
        return frozenset(map(self.spellings.player, names))

    def is_for_money(self, names: Iterable[str]) -> bool:
        """Whether any of these players has a game for a stake, or a tally with a debt."""
        staked = [game.players for game in self.games if game.staked]
        staked += [fact.says.players for fact in self._tallies if fact.says.owed]
        return not self.pair_of(names).isdisjoint(self.pair_of({name for pair in staked for name in pair}))

    @cached_property
    def payments(self) -> Payments:
        return Payments(self._held.facts)

    @cached_property
    def games_of(self) -> dict[Pair, list[GameTotals]]:
        """Those that count in the record."""
        games = defaultdict(list)
        for game in self.games:
            if game.in_record and len(pair := self.pair_of(game.players)) == 2:
                games[pair].append(game)
        return games

    def tallies_of(self, pair: Pair) -> list[Any]:
        """More than one if they were carried in on two devices, or under two spellings."""
        return [fact for fact in self._tallies if len(pair) == 2 and self.pair_of(fact.says.players) == pair]

    @cached_property
    def pairs(self) -> list[Pair]:
        """Every two who have a game, a tally or a payment."""
        pairs = {self.pair_of(names) for names in (*self._seated, *self._noted())}
        return sorted((pair for pair in pairs if len(pair) == 2), key=sorted)

    @cached_property
    def names(self) -> dict[str, str]:
        """Each player's name by their key, as their last game spelt it. Those in the latest games come first."""
        played = [name for game in reversed(self.games) for name in sorted(game.players)]
        noted = [
            *(name for names in self._noted() for name in names),
            *(each[1] for each in self.merges.holding),
        ]
        spelt = {name_key(name): name for name in reversed(dict.fromkeys([*played, *noted]))}
        return {key: spelt[key] for key in map(self.spellings.player, dict.fromkeys([*played, *noted]))}

    @cached_property
    def damage(self) -> list[Question]:
        message = (
            "A payment, tally or merged name is damaged, so what is owed cannot be told. "
            "Restoring a backup mends that. Is there none?"
        )
        return [
            Question(
                "record_damaged", message, [Choice("Go on without it", [Counted(among=[each], count=[])])], []
            )
            for each in self._held.damaged
            if self.answers.counting(each) is None
        ]

    def _noted(self) -> list[Sequence[str]]:
        paid = (
            fact.says for payment, fact in self.payments.made.items() if payment not in self.payments.undone
        )
        return [
            *(fact.says.players for fact in reversed(self._tallies)),
            *((each.payer, each.payee) for each in paid),
        ]


def is_empty(carried: TallyCarried) -> bool:
    return not any([*carried.games, *carried.points, carried.owed])
