"""Whatever is done to the games, the record equals the sum of their sheets."""

import random
from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import permutations

import pytest
from records import counts

from ginsight.api.clock import Clock
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.events import tell_nobody
from ginsight.api.games.forms import MendJson, NewGameJson
from ginsight.api.games.hand import SavedHandJson
from ginsight.api.log.facts import new_id
from ginsight.api.record.forms import MergeJson
from ginsight.api.sharing.export import from_json
from ginsight.api.use_cases import UseCases
from ginsight.scoring import ScoringError
from ginsight.scoring.standings import Period

NAMES = ["Ann", "ANN", "Bo", "bo", "Zed"]
VARIANTS = [{}, {"hollywood": True}, {"match_games": 2}, {"two_hands": True}, {"endless": True}]
CLUB_RULES = [{}, {"gin_boxes": 2, "boxes_count": True}, {"knock_bonus": 10}, {"preset": "modern"}]
NOW = datetime(2026, 1, 3, 22, tzinfo=UTC)
STARTS = {Period.TONIGHT: "2026-01-03T05", Period.YEAR: "2026-01-01T05", Period.ALL: ""}


class SetClock(Clock):
    time = NOW

    def now(self):
        return self.time


class Club:
    """Does anything at all to its games, at times that jump back and forth."""

    def __init__(self, store, rng):
        self.do, self.rng, self.clock = UseCases(store, tell_nobody), rng, store.clock
        self.exports = []
        self.zed_is_bo = False

    def sheets(self):
        return [self.do.games.sheet(game_id) for game_id in self.ids()]

    def ids(self):
        """In the order of their arrival: ids are random, and would make each run another."""
        with self.do.store.database.transaction() as sql:
            return [
                row["id"]
                for row in sql.execute("SELECT id FROM games WHERE binned_at IS NULL ORDER BY rowid")
            ]

    def step(self):
        rng, ids = self.rng, self.ids()
        self.clock.time = NOW - timedelta(hours=rng.randrange(0, 100, 10))
        if len(ids) < 4:
            return self.do.games.start(NewGameJson(**self.terms()))
        sheet = self.do.games.sheet(rng.choice(ids))
        hand_id = rng.choice([hand.id for hand in sheet.hands + sheet.deleted_hands] or [""])
        hands = self.do.hands
        actions = {
            lambda: [hands.save(sheet.id, self.hand()) for _ in range(3)]: 8,
            lambda: hands.correct(sheet.id, hand_id, self.hand()): 4,
            lambda: hands.strike_out(sheet.id, hand_id): 2,
            lambda: hands.restore(sheet.id, hand_id): 2,
            lambda: self.do.games.mend(sheet.id, MendJson(**dict([rng.choice([*self.terms().items()])]))): 3,
            lambda: self.do.games.mend(
                sheet.id, MendJson(ended=rng.random() < 0.7, in_record=rng.random() < 0.8)
            ): 2,
            lambda: self.put_away(sheet.id): 1,
            lambda: self.exports and self.bring_back(): 1,
            self.merge_or_separate: 1,
        }
        with suppress(Refusal, ScoringError):
            rng.choices([*actions], [*actions.values()])[0]()

    def terms(self):
        rules = {
            "target": self.rng.choice([30, 70]),
            **self.rng.choice(VARIANTS),
            **self.rng.choice(CLUB_RULES),
        }
        return {
            "players": self.rng.sample(NAMES, 2),
            "rules": rules,
            "stake": self.rng.choice(["0", "0.1", "0.003"]),
        }

    def hand(self):
        player = self.rng.randrange(2)
        played = counts(player, self.rng.choice([0, 2, 5, 9]), self.rng.choice([2, 5, 30, 60]))
        other = [{"dead": True}, {"override": {"winner": player, "points": 20}, "note": "Agreed"}]
        return SavedHandJson(request_id=new_id(), **self.rng.choice([played] * 8 + other))

    def put_away(self, game_id):
        self.exports.append(self.do.sharing.export(game_id, "json").content)
        self.do.bin.delete(game_id, forever=True)

    def bring_back(self):
        self.do.sharing.import_game(from_json(self.exports.pop()))

    def merge_or_separate(self):
        self.do.records.merge(MergeJson(spelling="Zed", name=None if self.zed_is_bo else "Bo"))
        self.zed_is_bo = not self.zed_is_bo

    def who(self, name):
        """The merge is set aside while Zed and Bo have a game."""
        merged = name == "Zed" and self.do.records.players().merges
        return "bo" if merged else name.lower()


def add_up(club, sheets, player, opponent, since):
    """One player's figures against another, from nothing but what the sheets show."""
    figures = Counter()
    for sheet in sheets:
        names = [club.who(name) for name in sheet.players]
        if not sheet.in_record or sorted(names) != sorted([player, opponent]):
            continue
        seat, counted = names.index(player), set()
        for game in sheet.games:
            for index, column in enumerate(game.columns):
                hands = [hand for hand in sheet.hands if hand.game == game.number and hand.totals[index]]
                if not column.final or all(hand.winner is None for hand in hands):
                    continue
                figures["owed"] += (column.final[seat] - column.final[1 - seat]) * Decimal(sheet.stake or 0)
                if hands[-1].saved_at >= since:
                    figures.update(games=column.winner == seat, points=column.final[seat])
                    for hand in (hand for hand in hands if hand.id not in counted):
                        figures[hand.kind] += hand.winner == seat
                        figures["knocks"] += hand.knocked_by == seat
                counted.update(hand.id for hand in hands)
    return [figures[name] for name in ("games", "points", "gin", "undercut", "knocks", "owed")]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.check) for seed in range(2, 10))]
)
def test_the_record_equals_the_sum_of_its_sheets(tmp_path, seed):
    seen = set()
    with closing(Store(tmp_path, SetClock())) as store:
        club = Club(store, random.Random(seed))
        for step in range(80):
            club.step()
            club.clock.time = NOW
            sheets, period = club.sheets(), [*Period][step % 3]
            for names in permutations({club.who(name) for name in NAMES}, 2):
                record = club.do.records.head_to_head(names, club.do.records.span(period, 0))
                shown = [record.games[0], record.points[0], record.gins[0], record.undercuts[0]]
                *figures, owed = add_up(club, sheets, *names, STARTS[period])
                assert [*shown, record.all_knocks[0].knocks] == figures
                assert Decimal(record.owed) == owed if record.owed else record.questions
                assert record.lead[-1].lead == record.points[0] - record.points[1]
                seen.add(tuple(record.points))
    assert len(seen) >= 7, "The walk hardly changed the record."
