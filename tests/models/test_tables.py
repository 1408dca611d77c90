"""Whole tables, end to end. The checks read the reference photos with the shipped weights."""

import json
from dataclasses import replace

import numpy as np
import pytest
import typer
from paths import PHOTOS
from typer.testing import CliRunner

from ginsight.api.referee import Case, judge
from ginsight.api.referee.costs import LIKELY, LIKELY_IF_MISSED
from ginsight.api.referee.fitted_costs import COSTS
from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.photos import table_photo, table_view
from ginsight.models.evaluation.tables import judge_table, main, with_a_card_hidden
from ginsight.models.evaluation.tables_cases import generated_tables, labelled_tables
from ginsight.models.evaluation.tables_fit import Example, examples, fit
from ginsight.scoring import Card, Rules
from ginsight.vision import open_photo
from ginsight.vision.reading import Doubt

UNSEEN = 3_000_000
"""Seeds from here on guided no development."""


def simulated(count):
    tables = generated_tables(plain_art(), range(UNSEEN, UNSEEN + count), drawn=False)
    return [judge_table(None, table) for table in tables]


def wrong_unasked(results):
    return [str(each) for told in results for each in (told, told.untold()) if each.wrong_unasked]


@pytest.fixture(scope="module")
def generated():
    return simulated(200)


def test_a_few_generated_tables_whole_and_with_a_card_hidden():
    results = simulated(12)
    assert sum(each.right and each.scored for each in results) >= 9
    assert (
        wrong_unasked([*results, *(less for each in results for less in with_a_card_hidden(each, 2))]) == []
    )


@pytest.mark.check
def test_generated_tables_with_simulated_readings(generated):
    assert wrong_unasked(generated) == []
    assert sum(each.right for each in generated) >= 0.98 * len(generated)
    # A floor under what is measured. The aim, which is not yet met, is 93%.
    assert sum(each.scored for each in generated) >= 0.78 * len(generated)


@pytest.mark.check
def test_generated_tables_are_never_wrong_unasked_with_a_card_hidden(generated):
    hidden = [less for each in generated for less in with_a_card_hidden(each, 4)]
    assert len(hidden) > 700
    assert wrong_unasked(hidden) == []


@pytest.mark.check
def test_drawn_tables_with_decks_and_backs_that_were_not_trained_on(shipped_reader):
    tables = generated_tables(plain_art(), range(UNSEEN, UNSEEN + 20), PHOTOS / "train")
    results = [judge_table(shipped_reader, table) for table in tables]
    assert (
        wrong_unasked([*results, *(less for each in results for less in with_a_card_hidden(each, 4))]) == []
    )
    assert sum(each.right for each in results) >= 18


def test_fitting_prices_what_tells_the_rivals_apart_until_they_are_not_asked_about():
    telling, misleading = np.array([[0, 0], [1, 0]]), np.array([[0, 1], [0, 0]])
    found = [
        Example(True, ("telling", "misleading"), amounts, np.zeros(2), np.zeros(2, bool))
        for amounts in (telling, misleading) * 50
    ]
    costs = fit(found)
    assert (costs[0] > LIKELY, costs[1]) == (True, 0)


def test_fitting_would_rather_ask_often_than_let_a_discard_stand_in_for_a_hidden_card():
    left_out = np.array([[0], [1]])
    whole = Example(True, ("left out",), left_out, np.zeros(2), np.array([False, True]))
    hidden = Example(True, ("left out",), left_out[::-1], np.zeros(2), np.array([True, False]))
    assert fit([whole] * 60)[0] > LIKELY_IF_MISSED > fit([whole] * 60 + [hidden] * 10)[0]


def test_the_fitted_costs_are_those_of_the_oddities_that_are_measured():
    example = next(examples([(0, table_view(plain_art(), 0))]))
    assert example.names == tuple(COSTS)


@pytest.mark.check
def test_misreads_that_are_marked_unsure_never_give_a_wrong_score_unasked(generated):
    rng, statuses = np.random.default_rng(0), set()
    for table in generated[:150]:
        case = table.case
        (reading,) = case.readings
        cards = list(reading.cards)
        for at in rng.choice([at for at, seen in enumerate(cards) if seen.sure], 2, replace=False):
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


@pytest.mark.check
@pytest.mark.parametrize(("folder", "count", "scored"), [("tables", 60, 60), ("seated", 13, 11)])
def test_the_reference_tables_whole_and_with_a_card_hidden(shipped_reader, folder, count, scored):
    results = [judge_table(shipped_reader, table) for table in labelled_tables(PHOTOS / folder)]
    assert [each.right for each in results] == [True] * count
    assert sum(each.scored for each in results) >= scored
    hidden = [less for each in results for less in with_a_card_hidden(each)]
    assert len(hidden) > 19 * count
    assert wrong_unasked([*results, *hidden]) == []


@pytest.mark.check
@pytest.mark.parametrize(
    ("knocker", "defender", "result"),
    [("05", "03", ("knock", 12)), ("05", "06", ("tie", 0)), ("03", "05", None)],
)
def test_the_real_pairs(shipped_reader, knocker, defender, result):
    photos = [PHOTOS / "check" / "white-table" / f"{name}.jpg" for name in (knocker, defender)]
    verdict = judge(
        Case(tuple(shipped_reader.read(open_photo(path.read_bytes())) for path in photos), Rules())
    )
    if result:
        assert (verdict.breakdown.kind, verdict.breakdown.points) == result
    else:
        assert (verdict.status, verdict.questions[0].code) == ("incomplete", "illegal_knock")
