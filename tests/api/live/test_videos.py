"""`ginsight watch` with the shipped weights, on whole generated videos."""

import json
from collections import Counter

import pytest
from evenings import EVENINGS, evening
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.videos.evening import WholeGame
from ginsight.models.evaluation import whole_games
from ginsight.models.evaluation.videos import RIGHT, TWICE, WRONG, hesitant_hand, outcomes, watched
from ginsight.vision import Reader

pytestmark = pytest.mark.check


@pytest.mark.parametrize("name", EVENINGS)
def test_every_hand_is_printed_once_with_the_right_points_and_nothing_else(name, tmp_path, monkeypatch):
    frames, read = [], Reader.read

    def noting(self, photo, **options):
        reading = read(self, photo, **options)
        frames.append({seen.card for seen in reading.cards})
        return reading

    monkeypatch.setattr(Reader, "read", noting)
    filmed = evening(name)
    printed = CliRunner().invoke(app, ["watch", str(filmed.write(tmp_path / "evening.mp4")), "--json"]).stdout
    verdicts = [json.loads(line) for line in printed.splitlines()]

    assert len(verdicts) == len(filmed.hands)
    for verdict, played in zip(verdicts, filmed.hands, strict=True):
        entry, breakdown = played.table.entry, verdict["breakdown"]
        assert set(verdict["entry"]["knocker"]) == set(map(str, entry.knocker))
        assert set(verdict["entry"]["defender"]) == set(map(str, entry.defender))
        assert verdict["knocker_side"] == played.knocker_side
        assert breakdown["points"] * (1 if breakdown["winner"] == "knocker" else -1) == played.table.points
        if name == "never all in view":
            assert not any(cards >= {*entry.knocker, *entry.defender} for cards in frames)


def test_a_late_last_card_never_brings_a_wrong_score():
    """With simulated readings, since drawing and reading this many frames would take ten minutes."""
    evenings = map(hesitant_hand, range(20))
    results = [outcomes(each, watched(each, reader=None)) for each in evenings]
    assert not any(result & {WRONG, TWICE} for result in results)
    assert sum(RIGHT in result for result in results) >= 15


def test_whole_games_need_few_taps_and_no_hand_is_wrong_doubled_or_dropped():
    games = (WholeGame(plain_art(), seed, hands=5) for seed in range(6))
    totals = Counter(name for game in games for hand in whole_games.outcomes(game, None) for name in hand)
    assert not totals.keys() & {whole_games.WRONG, whole_games.TWICE, whole_games.DROPPED}
    assert totals[whole_games.NO_TAP] >= 18
