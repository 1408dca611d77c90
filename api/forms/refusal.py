"""A refusal, and the wording of one whose cause is a JSON form that does not fit its model."""

from collections.abc import Sequence

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from ginsight.api.errors import Refusal
from ginsight.scoring import ScoringError

_MOST_PROBLEMS = 3
"""Named in one message; more would bury the first."""


class ErrorJson(BaseModel):
    code: str
    message: str


class RefusedJson(BaseModel):
    error: ErrorJson


def refusal_of(problems: Sequence[ErrorDetails], whole: str) -> Refusal:
    """Pydantic's findings about a document as a sentence or three, each naming its field.

    Where only cards or rules are wrong, the parser's own code and words stand.
    """
    causes = [problem.get("ctx", {}).get("error") for problem in problems]
    if isinstance(causes[0], ScoringError) and all(isinstance(cause, ScoringError) for cause in causes):
        return Refusal(causes[0].code, causes[0].message)
    sentences = dict.fromkeys(_describe(problem, whole) for problem in problems[:_MOST_PROBLEMS])
    return Refusal("invalid_request", " ".join(sentences))


def _describe(problem: ErrorDetails, whole: str) -> str:
    steps = [str(step) for step in problem["loc"]]
    field = f"“{'.'.join(steps)[:80]}”" if steps else whole
    match problem["type"]:
        case "missing":
            return f"{field} is missing." if steps else f"{whole} is empty."
        case "extra_forbidden":
            return f"{field} is not a known field."
        case "model_type" | "model_attributes_type" | "dict_type":
            return f"{field} should be a JSON object."
        case "value_error":
            reason = problem["ctx"]["error"]
            return f"{field}: {reason}" if steps else str(reason)
    return f"{field}: {problem['msg']}."
