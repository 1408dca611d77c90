"""Whole tables, end to end. The checks read the reference photos with the shipped weights."""

import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from ginsight.api.referee import Case, PhotoSide, judge
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.photos import table_photo, table_view
from ginsight.models.evaluation.tables import judge_table, main, with_a_card_gone
from ginsight.models.evaluation.tables_cases import labelled_tables
from ginsight.models.evaluation.tables_ideal import ideal_reading
from ginsight.scoring import Card, Rules
from ginsight.vision import Reader, open_photo
from ginsight.vision.reading import Doubt

PHOTOS = Path(os.environ.get("GINSIGHT_PHOTOS", "../shared/photos"))


def ideal_cases(seeds):
    art = plain_art()
    for seed in seeds:
        view = table_view(art, seed)
        reading = ideal_reading(view, np.random.default_rng(seed))
        yield view.table, Case((reading,), Rules(), knocker_side=PhotoSide(view.knocker_side))


@pytest.mark.parametrize("count", [20, pytest.param(500, marks=pytest.mark.check)])
def test_untidy_tables_that_are_read_without_fault(count):
    results = []
    for table, case in ideal_cases(range(count)):
        verdict = judge(case)
        right = verdict.breakdown is not None and verdict.breakdown.outcome.knocker_gain == table.points
        results.append((right, verdict.status == "scored"))
    assert (False, True) not in results
    assert sum(right for right, _ in results) >= 0.95 * count
    assert sum(scored for _, scored in results) >= 0.85 * count


@pytest.mark.check
def test_untidy_tables_are_never_scored_with_a_card_gone():
    for table, case in ideal_cases(range(100)):
        held = frozenset((*table.entry.knocker, *table.entry.defender))
        assert [gone for gone, less in with_a_card_gone(case, held) if judge(less).status == "scored"] == []


@pytest.mark.check
def test_misreads_that_are_marked_unsure_never_give_a_wrong_score_unasked():
    rng, statuses = np.random.default_rng(0), set()
    for table, case in ideal_cases(range(300)):
        (reading,) = case.readings
        cards = list(reading.cards)
        for at in rng.choice(len(cards), 2, replace=False):
            true = cards[at].card
            misread = Card(true.rank, {"C": "S", "S": "C", "D": "H", "H": "D"}[true.suit])
            cards[at] = replace(
                cards[at], card=misread, confidence=0.8, doubt=Doubt.UNCLEAR, alternatives=(true,)
            )
        verdict = judge(replace(case, readings=(replace(reading, cards=tuple(cards)),)))
        statuses.add(verdict.status)
        assert verdict.status != "scored" or verdict.breakdown.outcome.knocker_gain == table.points
    assert statuses == {"scored", "check", "incomplete"}


def evaluate(*arguments):
    app = typer.Typer()
    app.command()(main)
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_the_command_counts_and_draws_a_table_with_other_points_than_its_label(tmp_path):
    view = table_view(plain_art(), 2)
    (tmp_path / "one.jpg").write_bytes(jpeg_bytes(table_photo(view, 2)))
    label = {"photos": ["one.jpg"], "knocker_piles": [], "defender_piles": [], "points": 999}
    (tmp_path / "labels.jsonl").write_text(json.dumps(label))
    result = evaluate(tmp_path, "--failures", tmp_path / "failures")
    assert "| All | 1 | 0 (0.0%) |" in result.output
    assert open_photo((tmp_path / "failures" / "one.jpg").read_bytes()).width


def test_a_bad_label_is_named(tmp_path):
    (tmp_path / "labels.jsonl").write_text('\n{"photos": ["one.jpg"]}')
    with pytest.raises(ValueError, match=r"Line 2 .* has no 'knocker_piles'"):
        list(labelled_tables(tmp_path))


@pytest.fixture(scope="module")
def shipped():
    return Reader()


@pytest.fixture(scope="module")
def reference(shipped):
    return [judge_table(shipped, table) for table in labelled_tables(PHOTOS / "tables")]


@pytest.mark.check
def test_every_reference_table_gets_the_right_points(reference):
    assert len(reference) == 60
    assert [each.name for each in reference if not each.right] == []


@pytest.mark.check
def test_nearly_every_reference_table_is_scored_unasked(reference):
    assert sum(each.scored for each in reference) >= 57


@pytest.mark.check
def test_no_reference_table_is_scored_with_a_card_gone(reference):
    verdicts = [
        (each.name, gone, judge(less).status)
        for each in reference
        for gone, less in with_a_card_gone(each.case, each.held)
    ]
    assert len(verdicts) > 19 * len(reference)
    assert [(name, gone) for name, gone, status in verdicts if status == "scored"] == []


@pytest.mark.check
@pytest.mark.parametrize(
    ("knocker", "defender", "result"),
    [("05", "03", ("knock", 12)), ("05", "06", ("tie", 0)), ("03", "05", None)],
)
def test_the_real_pairs(shipped, knocker, defender, result):
    photos = [PHOTOS / "check" / "white-table" / f"{name}.jpg" for name in (knocker, defender)]
    verdict = judge(Case(tuple(shipped.read(open_photo(path.read_bytes())) for path in photos), Rules()))
    if result:
        assert (verdict.breakdown.kind, verdict.breakdown.points) == result
    else:
        assert (verdict.status, verdict.questions[0].code) == ("incomplete", "illegal_knock")
