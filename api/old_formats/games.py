"""A game of format 1 or 2: a numbered list of changes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from pydantic import Field

from ginsight.api.forms.fields import GivenUpcard, Id, RequestId, StrictJson, Time
from ginsight.api.games.facts import (
    DealsPaired,
    GameBegun,
    GameDecision,
    GameFact,
    GameMended,
    HandCorrected,
    HandRestored,
    HandSaved,
    HandStruck,
    RematchBegun,
    Terms,
    UpcardTurned,
)
from ginsight.api.games.game import Action, Game
from ginsight.api.games.hand import ScoredHand
from ginsight.api.games.hand_changes import repeats
from ginsight.api.games.replay import replay
from ginsight.api.log.facts import id_of

Release = Literal[1, 2]

_GAINED = {"add": 1, "restore": 1, "delete": -1, "edit": 0}


class OldChange(StrictJson):
    request_id: RequestId
    at: Time
    action: Action
    hand_id: Id
    hand: ScoredHand


class OldMending(StrictJson):
    """The terms that came of it are the next mending's `before`, or else the game's own."""

    at: Time
    revision: int = Field(ge=0)
    """How many changes to hands came before it."""
    before: Terms


class OldBeside(StrictJson):
    """What a data folder or a backup held of a game that its export did not."""

    upcard: GivenUpcard
    rematch: Id | None
    drafts: list[Id] = Field(fail_fast=True)


class OldGame(Terms):
    id: Id
    created_at: Time
    changes: list[OldChange] = Field(default=[], fail_fast=True)
    mendings: list[OldMending] = Field(default=[], fail_fast=True)

    def facts(self, releases: tuple[Release, ...], beside: OldBeside | None) -> list[GameFact]:
        """`releases` are those that may have shown this game. Raises ValueError if its history is unsound."""
        revisions = [*(mending.revision for mending in self.mendings), len(self.changes)]
        if revisions != sorted(revisions):
            raise ValueError("The mendings are not in the order of the changes.")
        facts: list[GameFact] = []
        for identity, at, request_id, says in self._steps():
            follows = [fact.id for fact in facts[-1:]]
            fact_id = id_of(self.id, *follows, *identity)
            facts.append(GameFact(id=fact_id, at=at, follows=follows, request_id=request_id, says=says))
        game = replay(self.id, facts)
        assert game
        more: list[tuple[GameFact, GameDecision]] = []
        if self.rules.two_hands:
            more += [(facts[-1], DealsPaired(deals=deals)) for deals in _pairings(game, releases)]
        if beside and beside.upcard:
            more.append((facts[-1], UpcardTurned(upcard=beside.upcard)))
        if beside and beside.rematch:
            more.append((facts[0], RematchBegun(rematch=beside.rematch)))
        return facts + [
            GameFact(id=id_of(after.id, says.model_dump_json()), at=after.at, follows=[after.id], says=says)
            for after, says in more
        ]

    def _steps(self) -> Iterator[tuple[tuple[str, ...], str, str | None, GameDecision]]:
        own = Terms.model_construct(**{name: getattr(self, name) for name in Terms.model_fields})
        terms = [*(mending.before for mending in self.mendings), own]
        # Nobody knows where it was begun, so it has a device of its own.
        yield (), self.created_at, None, GameBegun(terms=terms[0], device=self.id)
        mendings = list(zip(self.mendings, pairwise(terms), strict=True))
        last: dict[str, OldChange] = {}
        for revision in range(len(self.changes) + 1):
            while mendings and mendings[0][0].revision == revision:
                mending, (before, after) = mendings.pop(0)
                changed = {name: value for name, value in after if value != getattr(before, name)}
                yield (mending.at,), mending.at, None, GameMended(**changed)
            for change in self.changes[revision : revision + 1]:
                says = _decision(change, last.get(change.hand_id), revision + 1)
                yield (change.at, change.request_id, change.hand_id), change.at, change.request_id, says
                last[change.hand_id] = change


def _decision(change: OldChange, before: OldChange | None, number: int) -> GameDecision:
    hand_id, hand = change.hand_id, change.hand
    match change.action, before and before.action == "delete":
        case "add", None:
            return HandSaved(hand_id=hand_id, hand=hand)
        case "edit", False:
            return HandCorrected(hand_id=hand_id, hand=hand)
        case "delete", False:
            return HandStruck(hand_id=hand_id)
        case "restore", True:
            return HandRestored(hand_id=hand_id, hand=None if before and before.hand == hand else hand)
    raise ValueError(f"Change {number} ({change.action}) does not follow from those before it.")


def _pairings(game: Game, releases: tuple[Release, ...]) -> list[dict[str, int]]:
    """The first release paired the hands as they stood. The second left a gap where one had been deleted."""
    by_release = {1: dict.fromkeys(game.deals, 0), 2: _deals_with_gaps(game)}
    if game.sheet_if(game.counted, by_release[1]) == game.sheet_if(game.counted, by_release[2]):
        return [by_release[2]]
    return [by_release[release] for release in releases]


def _deals_with_gaps(game: Game) -> dict[str, int]:
    twice = {
        each.hand_id
        for pair in pairwise(game.current.values())
        if repeats(*pair)
        for each in pair
        if each.action == "delete"
    }
    deals: dict[str, int] = {}
    sizes: dict[int, int] = {}  # how many hands of each deal are on the sheet, the last deal last
    for change in game.changes:
        last = next((deal for deal in reversed(sizes) if sizes[deal]), 0)
        if change.hand_id in twice:
            deals.setdefault(change.hand_id, last)
            continue
        if change.action == "add":
            deals[change.hand_id] = last if sizes.get(last, 0) % 2 else len(sizes) + 1
        deal = deals[change.hand_id]
        sizes[deal] = sizes.get(deal, 0) + _GAINED[change.action]
    return deals
