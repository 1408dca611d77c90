"""The one place where readings meet rules: whose cards are whose, what they score, and what to ask."""

from ginsight.api.referee.case import Answers, Case, PhotoSide, Seat
from ginsight.api.referee.judging import judge
from ginsight.api.referee.verdict import Choice, Question, Status, TableCard, Verdict

__all__ = [
    "Answers",
    "Case",
    "Choice",
    "PhotoSide",
    "Question",
    "Seat",
    "Status",
    "TableCard",
    "Verdict",
    "judge",
]
