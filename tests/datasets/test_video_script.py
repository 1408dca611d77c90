"""The videos must be able to hold the case that misleads a watcher."""

from itertools import groupby

from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.piles import clearance
from ginsight.datasets.videos.evening import Evening
from ginsight.datasets.videos.script import RATE


def test_hesitant_players_pause_for_long_with_the_discards_close_and_the_camera_may_start_late():
    pauses, gaps, at_the_start = [], [], []
    for seed in range(12):
        evening = Evening(plain_art(), seed, hands=1, hesitant=True, late=True)
        table = evening.hands[0].table
        counts = [len(moment.lying) for moment in evening.moments]
        pauses += [len(list(run)) / RATE for count, run in groupby(counts) if count == len(table.placed) - 1]
        hands = (table.knocker, table.defender)
        gaps.append(min(clearance(table.others[1], hand.cards, evening.deck) for hand in hands))
        at_the_start.append(counts[0] - sum(map(len, table.others)))
    assert max(pauses) > 15
    assert min(gaps) < 0.5 and max(gaps) < 1.5
    assert min(at_the_start) <= 0 and any(0 < laid < 19 for laid in at_the_start)
