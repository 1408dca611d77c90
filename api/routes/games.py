"""Starting a game, and putting hands on its sheet."""

from typing import Literal

from fastapi import APIRouter
from pydantic import ConfigDict, Field

from ginsight.api.entry import read_rules, read_upcard
from ginsight.api.games.hands import check_same_score
from ginsight.api.games.history import history_json
from ginsight.api.games.scorebook import last_change
from ginsight.api.games.shapes import Sheet
from ginsight.api.games.sheet import sheet_json
from ginsight.api.services import Served, Services
from ginsight.api.shapes import GivenRules
from ginsight.api.store.games import Stored
from ginsight.api.store.records import Entered, Names, Player, Record, RequestId
from ginsight.api.wire import Json
from ginsight.scoring import settle

router = APIRouter(tags=["Games"])


_SHEET: dict[int | str, Json] = {200: {"model": Sheet, "description": "The sheet."}}


class NewGame(Record):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"players": ["Ann", "Bo"], "rules": "standard"}]}
    )

    players: Names
    rules: GivenRules = None
    first_dealer: Player = 0


class Attempt(Record):
    """What makes a change safe to send twice, or from two phones."""

    request_id: RequestId
    revision: int | None = None


class SavedHand(Attempt, Entered):
    """A hand as cards, as two counts, as a dead hand or as an agreed result."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"request_id": "hand-1", "knocked_by": 0, "knocker_count": 3, "defender_count": 21}]
        }
    )

    rules: GivenRules = Field(None, description="Not needed. Refused if they score the hand differently.")

    def entered(self, served: Services, game_id: str) -> Entered:
        entered = Entered(**{name: getattr(self, name) for name in Entered.model_fields})
        if self.rules is not None:
            own = read_rules(served.store.games.get(game_id).game.rules)
            if (given := read_rules(self.rules)) != own:
                check_same_score(entered, given, own)
        return entered


class Upcard(Record):
    upcard: str | None


class Counts(Record):
    knocker_count: int
    defender_count: int
    big_gin: bool = False
    upcard: str | None = None
    rules: GivenRules = None


def announce(served: Services, stored: Stored) -> Json:
    """Tell every device that a sheet has changed, and return it."""
    served.events.sheet_changed(stored.game.id, stored.game.revision)
    return sheet_json(stored)


@router.post("/api/v1/games", responses=_SHEET, summary="Start a game")
def start_game(served: Served, body: NewGame) -> Json:
    """Start a game for two players. Returns its sheet."""
    return announce(served, served.scorebook.start(body.players, read_rules(body.rules), body.first_dealer))


@router.get("/api/v1/games/{id}", responses=_SHEET, summary="Get a game's sheet")
def get_sheet(served: Served, id: str) -> Json:
    """The game's sheet: its hands, totals and bonuses."""
    return sheet_json(served.store.games.get(id))


@router.post("/api/v1/games/{id}/hands", responses=_SHEET, summary="Save a hand")
def save_hand(served: Served, id: str, body: SavedHand) -> Json:
    """Score a hand and put it on the sheet, which is returned.

    The same `request_id` twice records one hand. With `revision`, it is 409 if the sheet has moved on.
    """
    return announce(
        served, served.scorebook.add_hand(id, body.entered(served, id), body.request_id, body.revision)
    )


@router.get("/ui/games/{id}/hands/{hand_id}")
def get_hand(served: Served, id: str, hand_id: str) -> Json:
    stored = served.store.games.get(id)
    hand, sheet = last_change(stored.game, hand_id).hand, sheet_json(stored)
    return {
        **next(shown for shown in sheet["hands"] + sheet["deleted_hands"] if shown["id"] == hand_id),
        "breakdown": hand.breakdown,
        "corrections": hand.corrections,
        "history": [change for change in history_json(stored.game) if change["hand"] == hand_id],
    }


@router.put("/ui/games/{id}/hands/{hand_id}")
def edit_hand(served: Served, id: str, hand_id: str, body: SavedHand) -> Json:
    stored = served.scorebook.edit_hand(id, hand_id, body.entered(served, id), body.request_id, body.revision)
    return announce(served, stored)


@router.post("/ui/games/{id}/hands/{hand_id}/{action}")
def strike_or_restore(
    served: Served, id: str, hand_id: str, action: Literal["delete", "restore"], body: Attempt
) -> Json:
    stored = served.scorebook.strike_or_restore(id, hand_id, action, body.request_id, body.revision)
    return announce(served, stored)


@router.put("/ui/games/{id}/upcard")
def turn_up(served: Served, id: str, body: Upcard) -> Json:
    return announce(served, served.scorebook.turn_up(id, body.upcard))


@router.post("/ui/games/{id}/rematch")
def rematch(served: Served, id: str) -> Json:
    new = served.scorebook.rematch(id)
    announce(served, served.store.games.get(id))
    return announce(served, new)


@router.post("/ui/score/counts")
def score_counts(body: Counts) -> Json:
    """What two counts would score, with nothing saved."""
    rules, upcard = read_rules(body.rules), read_upcard(body.upcard)
    outcome = settle(body.knocker_count, body.defender_count, rules, upcard=upcard, big_gin=body.big_gin)
    return {
        "kind": outcome.kind,
        "winner": outcome.winner,
        "points": outcome.points,
        "lines": outcome.lines,
        "rule": outcome.rule,
    }
