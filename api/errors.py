"""How the server and the commands say no."""

from collections.abc import Mapping, Sequence
from typing import Any

_MOST_PROBLEMS = 3
"""Named in one message; more would bury the first."""


class Refusal(Exception):
    """A request that is not carried out, with a code for programs and a message for players."""

    def __init__(self, code: str, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status

    def body(self) -> dict[str, object]:
        return {"error": {"code": self.code, "message": self.message}}


def describe_problems(problems: Sequence[Mapping[str, Any]], whole: str) -> str:
    """Put pydantic's findings about a document into a sentence or three, each naming its field."""
    return " ".join(dict.fromkeys(_describe(problem, whole) for problem in problems[:_MOST_PROBLEMS]))


def _describe(problem: Mapping[str, Any], whole: str) -> str:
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
            reason = problem["msg"].removeprefix("Value error, ")
            return f"{field}: {reason}" if steps else str(reason)
    return f"{field}: {problem['msg']}."
