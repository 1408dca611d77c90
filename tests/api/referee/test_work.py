"""No table holds the referee for long. Work is counted here; `models/bench/referee.py` times it."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from readings import table
from verdicts import case_of, codes, gain, judged

from ginsight.api.referee import judge
from ginsight.models.bench.referee import dense_table, known_slow_tables
from ginsight.scoring.packing import Packing


@pytest.mark.parametrize("case", [*known_slow_tables(), *map(dense_table, range(20))])
def test_the_solver_searches_a_bounded_number_of_times(case, monkeypatch):
    searches, start = [], Packing.__init__
    monkeypatch.setattr(Packing, "__init__", lambda *arguments: searches.append(start(*arguments)))
    verdict = judge(case)
    assert len(searches) < 600
    assert verdict.questions or verdict.breakdown


def test_a_few_layoffs_moved_onto_one_row_are_traced():
    verdict = judged(table("3H 4H 5H 6H 7H 9C 9D 9S QC QD QS 2C", "KC KD KH | JC JD JH | AS 8D"))
    assert (verdict.status, gain(verdict)) == ("scored", 7)


def test_where_tracing_would_take_long_the_melds_are_asked_for_and_offered():
    case = case_of(table("2H 3H 4H 5H 6H 2D 3D 4D 5D 6D 3C 4C 5C 6C AS", "KD QC 8S 9S KH"))
    verdict = judge(case)
    assert codes(verdict) == ["melds_needed"]
    (choice,) = verdict.questions[0].choices
    assert gain(judge(replace(case, answers=choice.answers))) == 47 - 1


def test_a_refused_knock_keeps_nothing_of_its_caller_in_memory():
    def caller():
        photo = np.zeros(1)
        return weakref.ref(photo), judge(case_of(table(), side="far"))

    gc.disable()
    try:
        photo, verdict = caller()
        assert "illegal_knock" in codes(verdict) and photo() is None
    finally:
        gc.enable()
