import pytest
from paths import ROOT

from ginsight.api.referee.verdict import QuestionCode
from ginsight.vision.hints import MESSAGES

MANUAL = ROOT / "docs/contributors/referee.md"


@pytest.mark.parametrize("hint", MESSAGES)
def test_each_of_the_readers_hints_is_a_question_code_that_the_manual_lists(hint):
    assert hint.upper() in QuestionCode.__members__
    assert f"`{hint}`" in MANUAL.read_text("utf-8")
