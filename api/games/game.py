"""A game with its history. It is stored and exported in this form, so a change here is a new format."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import ConfigDict, Field

from ginsight.api.forms.fields import (
    GivenRules,
    GivenUpcard,
    Id,
    Names,
    PageOnly,
    Player,
    RequestId,
    Stake,
    StrictJson,
    Time,
)
from ginsight.api.games.hand import ScoredHand
from ginsight.scoring import Card, Kind, Rules
from ginsight.scoring.sheet import Result
from ginsight.scoring.stakes import NOTHING

Action = Literal["add", "edit", "delete", "restore"]

REMEMBERED_CHANGES = 2048
"""Kept in memory once parsed, and again as a sheet shows them: a year of play with no target, at about 15 kB each."""


class Change(StrictJson):
    """One step in a game's history, with the whole hand as it stood afterwards.

    Every sheet goes through all of a game's changes, so each keeps what is worked out from it. Never make one
    with `model_copy`, which would copy that too.
    """

    request_id: RequestId
    at: Time
    action: Action
    hand_id: Id
    hand: ScoredHand

    def __hash__(self) -> int:
        return hash(self.request_id)

    @cached_property
    def result(self) -> Result:
        hand, entered = self.hand, self.hand.entered
        return Result(
            hand.winner,
            hand.points,
            dead=hand.kind == "dead",
            game=hand.game,
            kind=None if hand.kind in ("dead", "override") else Kind(hand.kind),
            upcard=entered.upcard,
            knocker=entered.knocked_by,
            knocker_count=hand.breakdown.knocker.count if hand.breakdown else entered.knocker_count,
        )

    @cached_property
    def shows_play(self) -> bool:
        """Whether the hand has cards or counts, which a dead hand and some agreed scores have not."""
        return self.hand.entered.has_cards or self.hand.entered.has_counts

    @cached_property
    def card_text(self) -> str:
        """Both players' cards in order of rank, which is quick to compare."""
        return " ".join(map(str, self.hand.entered.cards))


class Terms(StrictJson):
    """All that the players have agreed about a game besides its hands."""

    players: Names
    rules: GivenRules
    first_dealer: Player
    stake: Stake = NOTHING
    """For each point."""
    ended: bool = False
    """By the players, so that a game still open under its rules is closed as it stands."""
    in_record: bool = True


class Mending(StrictJson):
    """A change of terms. Those that came of it are the next mending's `before`, or else the game's own."""

    at: Time
    revision: int = Field(ge=0)
    """How many changes to hands came before it."""
    before: Terms


class Game(Terms):
    id: Id
    created_at: Time
    changes: list[Change] = Field(default=[], fail_fast=True)
    mendings: list[Mending] = Field(default=[], fail_fast=True)

    @property
    def revision(self) -> int:
        return len(self.changes)

    @property
    def updated_at(self) -> str:
        times = [change.at for change in self.changes[-1:]] + [each.at for each in self.mendings[-1:]]
        return max(times, default=self.created_at)

    @property
    def terms(self) -> Terms:
        return Terms.model_construct(**{name: getattr(self, name) for name in Terms.model_fields})

    def rules_at(self, revision: int) -> Rules:
        """Those that the change of this number was scored under."""
        return next((each.before.rules for each in self.mendings if each.revision >= revision), self.rules)

    def grew_from(self, earlier: "Game") -> bool:
        """Whether this game's history begins with all of that one's."""
        later = self.mendings[len(earlier.mendings) :]
        return (
            self.created_at == earlier.created_at
            and self.changes[: earlier.revision] == earlier.changes
            and self.mendings[: len(earlier.mendings)] == earlier.mendings
            and (later[0].before if later else self.terms) == earlier.terms
            and all(mending.revision >= earlier.revision for mending in later)
        )

    def only_adds_hands_to(self, earlier: "Game") -> bool:
        touched = {change.hand_id for change in self.changes[earlier.revision :]}
        return (
            self.grew_from(earlier)
            and self.mendings == earlier.mendings
            and touched.isdisjoint(earlier.latest())
        )

    def latest(self) -> dict[str, Change]:
        """Each hand's last change, by the hand's id, in the order played."""
        return {change.hand_id: change for change in self.changes}

    def standing(self) -> list[Change]:
        """The last change of each hand that is not struck out."""
        return [change for change in self.latest().values() if change.action != "delete"]

    def hands(self) -> dict[str, ScoredHand]:
        """The hands that are not struck out."""
        return {change.hand_id: change.hand for change in self.standing()}


@dataclass(frozen=True)
class StoredGame:
    """A game, with what belongs to this data folder and is not exported."""

    game: Game
    upcard: Card | None
    """Of the hand in play."""
    rematch: str | None
    drafts: frozenset[str]
    """Those whose photos are kept for it."""


class DamagedGame(StrictJson):
    """What can still be told of a game that cannot be read."""

    id: str
    players: Names
    updated_at: Time


class NewGameJson(StrictJson):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"players": ["Ann", "Bo"], "rules": "standard"}]}
    )

    players: Names
    rules: GivenRules | None = None
    first_dealer: Player = 0
    stake: PageOnly[Stake] = NOTHING


class UpcardJson(StrictJson):
    upcard: GivenUpcard
