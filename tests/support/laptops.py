"""The use cases over a real store, with a clock that a test moves and a camera that is told what lies before it."""

from contextlib import nullcontext
from datetime import timedelta
from functools import cache
from math import pi
from unittest.mock import patch
from uuid import uuid4

from filming import ToldReader, shot
from readings import DEFENDER, KNOCKER, hand

from ginsight.api.clock import Clock
from ginsight.api.drafts.actions import Origin
from ginsight.api.drafts.stored_case import AnswersJson
from ginsight.api.drafts.verdict_forms import CorrectionJson, VersionJson
from ginsight.api.folder import Store
from ginsight.api.forms.events import tell_nobody
from ginsight.api.games.forms import NewGameJson
from ginsight.api.games.hand import SavedHandJson
from ginsight.api.games.offers import OfferJson
from ginsight.api.live.calls import COUNTDOWN_SECONDS, GRACE_SECONDS
from ginsight.api.live.cameras import Setup
from ginsight.api.live.seats import Seats
from ginsight.api.referee import Case, PhotoSide
from ginsight.api.use_cases import UseCases
from ginsight.scoring import Rules

ANN, BO = 0, 1
ANN_NEAR = (PhotoSide.NEAR, PhotoSide.FAR)
USUAL = (KNOCKER, DEFENDER)
"""A table is its near hand and its far one. On this one the near hand knocks with 2 against 9, for 7 points."""
EMPTY = ("", "")


class MovedClock(Clock):
    passed = 0.0

    def now(self):
        return super().now() + timedelta(seconds=self.passed)

    def seconds(self):
        return self.passed


@cache
def picture_of(table):
    """A photo and its reading."""
    near, far = table
    return shot([*(hand(near, y=3) if near else ()), *(hand(far, y=-3, turn=pi) if far else ())])


def card_id(draft, name):
    return next(each.id for each in draft.verdict.cards if str(each.card) == name)


def shown(draft):
    """What its Save button says: the player who scores, and the points. None while it is off."""
    breakdown, knocked_by = draft.verdict.breakdown, draft.state.knocked_by
    if (
        breakdown is None
        or knocked_by is None
        or "who_knocked" in [each.code for each in draft.verdict.questions]
    ):
        return None
    return {"knocker": knocked_by, "defender": 1 - knocked_by, None: None}[breakdown.winner], breakdown.points


class Laptop:
    """Ann and Bo's game. `do` is the use cases."""

    def __init__(self, data, **rules):
        self.data, self.clock, self.reader = data, MovedClock(), ToldReader()
        self.do = UseCases(Store(data, self.clock), tell_nobody)
        self.game = self.do.games.start(NewGameJson(players=["Ann", "Bo"], rules=rules)).id

    def restart(self):
        self.close()
        self.clock.passed += 10
        self.do = UseCases(Store(self.data, self.clock), tell_nobody)

    def close(self):
        self.do.store.close()

    @property
    def sheet(self):
        return self.do.games.sheet(self.game)

    def results(self):
        return [(each.winner, each.points) for each in self.sheet.hands]

    def unsaved(self):
        return [each.draft_id for each in self.do.drafts.unsaved(self.game)]

    def photograph(self, table=USUAL, **origin):
        photo, reading = picture_of(table)
        sheet = self.sheet
        return self.do.drafts.open(
            [photo], Case((reading,), sheet.rules, sheet.upcard), Origin(self.game, **origin)
        )

    def correct(self, draft, **fields):
        return self.do.reviews.correct(draft.id, CorrectionJson(**fields, version=draft.state.version))

    def amend(self, draft, **answers):
        """As the page does it: all answers so far, with these."""
        given = AnswersJson.model_validate(draft.verdict.case.answers).model_dump()
        for name, value in answers.items():
            given[name] = given[name] | value if isinstance(value, dict) else value
        return self.correct(draft, answers=given)

    def change_card(self, draft, old, new):
        return self.amend(draft, cards={card_id(draft, old): new})

    def undo(self, draft):
        return self.do.reviews.undo(draft.id, VersionJson(version=draft.state.version))

    def offer(self, hand, shown, **more):
        """As a Save button does it, which says that `shown`, a player and the points, is the result."""
        fields = {"request_id": uuid4().hex, "since": self.sheet.revision, **more}
        offer = OfferJson(hand=hand, shown={"winner": shown[0], "points": shown[1]}, **fields)
        return self.do.offers.make(self.game, self.do.drafts.filled_in(offer))

    def save(self, **hand):
        return self.do.hands.save(self.game, SavedHandJson(**{"request_id": uuid4().hex, **hand}))

    def save_counts(self, knocked_by, knocker, defender, **more):
        return self.save(knocked_by=knocked_by, knocker_count=knocker, defender_count=defender, **more)

    def save_draft(self, draft):
        return self.save(**self.body_of(draft))

    @staticmethod
    def body_of(draft):
        body = SavedHandJson.of(draft.verdict.entry, request_id="-", knocked_by=draft.state.knocked_by)
        return body.model_dump(exclude_defaults=True, exclude={"request_id"}) | {"draft_id": draft.id}

    def watch(self, table=USUAL, camera="a", sides=ANN_NEAR, auto_save=True, frames=4, start=""):
        """Two frames a second. Returns the last call that they brought. Without `sides`, the camera must learn them."""
        photo, self.reader.next = picture_of(table) if isinstance(table[0], str) else table
        calls, setup = [], Setup(camera, self.game, Rules(), start, auto_save)
        with patch.object(Seats, "sides_for", return_value=sides) if sides else nullcontext():
            for _ in range(frames):
                self.clock.passed += 0.5
                self.sight, call = self.do.cameras.see(self.reader, setup, photo, self.clock.passed)
                calls.append(call)
        return next(filter(None, reversed(calls)), None)

    def let_countdown_end(self):
        self.clock.passed += COUNTDOWN_SECONDS + GRACE_SECONDS
        self.do.calls.save_due()
