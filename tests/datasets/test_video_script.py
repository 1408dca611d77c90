"""The videos must be able to hold the case that misleads a watcher."""

from collections import Counter
from itertools import groupby

from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.piles import clearance
from ginsight.datasets.videos.evening import Evening, WholeGame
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


def test_whole_games_hold_every_case_that_has_misled_a_watcher():
    kitchen_quick_and_held, propped = (WholeGame(plain_art(), seed, hands=6) for seed in (0, 1))
    hands = [*kitchen_quick_and_held.hands, *propped.hands]
    moments = [*kitchen_quick_and_held.moments, *propped.moments]
    assert {played.either_could_knock for played in hands} == {True, False}
    assert {played.manner.at_once for played in hands} == {True, False}
    assert {played.table.manner for played in hands} == {"kitchen", "tidy"}
    assert {moment.cover[1] - moment.cover[0] for moment in moments} == {0, 0.5, 1}
    assert max(abs(moment.pose.shift) for moment in moments) > 0.6
    assert 1 < len({moment.aim for moment in propped.moments}) < 7
    assert len({moment.aim for moment in kitchen_quick_and_held.moments}) > 100
    assert min(Counter(moment.hand for moment in kitchen_quick_and_held.moments).values()) <= 15 * RATE
