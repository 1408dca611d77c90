"""Every way that a request can fail, answered in the one error shape."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import Field
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ginsight.api.errors import Refusal
from ginsight.api.forms.fields import is_none
from ginsight.api.forms.refusal import ErrorJson, RefusedJson, refusal_of
from ginsight.api.games.actions import Conflict
from ginsight.api.games.sheet_forms import SheetJson
from ginsight.api.log.files import is_full
from ginsight.scoring import ScoringError
from ginsight.vision import PhotoError

RETRY_AFTER_SECONDS = 3
"""Time enough for several photos to leave a full queue."""

_CODES = {
    400: ("bad_json", "bad_request", "cut_off"),
    401: ("key_needed",),
    403: ("foreign_origin", "laptop_only", "unknown_host"),
    404: (
        "no_address",
        "not_found",
        "unknown_draft",
        "unknown_game",
        "unknown_hand",
        "unknown_payment",
        "unknown_photo",
    ),
    405: ("method_not_allowed",),
    408: ("too_slow",),
    409: (
        "debt_changed",
        "draft_discarded",
        "draft_saved",
        "game_over",
        "open_question",
        "other_camera",
        "request_reused",
        "stale_choice",
        "stale_draft",
    ),
    413: ("too_large",),
    415: ("not_json",),
    500: ("data_damaged", "data_too_new", "data_unusable", "internal_error", "no_runtime"),
    503: ("busy", "data_busy"),
    507: ("data_full", "data_read_only"),
}
_STATUSES = {code: status for status, codes in _CODES.items() for code in codes}


class RefusalJson(RefusedJson):
    """The body of every refusal."""

    sheet: SheetJson | None = Field(
        default=None, exclude_if=is_none, description="With a 409, the sheet as it stands."
    )


def status_of(refusal: Refusal) -> int:
    """Whatever is not listed is input that cannot be used."""
    return 409 if isinstance(refusal, Conflict) else _STATUSES.get(refusal.code, 422)


def respond(refusal: Refusal, headers: Mapping[str, str] | None = None) -> JSONResponse:
    body = RefusalJson(
        error=ErrorJson(code=refusal.code, message=refusal.message),
        sheet=refusal.sheet if isinstance(refusal, Conflict) else None,
    )
    response = JSONResponse(body.model_dump(mode="json"), status_of(refusal), headers)
    if response.status_code == 503:
        response.headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    return response


def answer_refusals(app: FastAPI) -> None:
    app.exception_handler(ScoringError)(_bad_input)
    app.exception_handler(PhotoError)(_bad_input)
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(ClientDisconnect)(_cut_off)
    app.exception_handler(Exception)(_fault)


async def _refused(_: Request, refusal: Refusal) -> JSONResponse:
    return respond(refusal)


async def _bad_input(_: Request, error: ScoringError | PhotoError) -> JSONResponse:
    return respond(Refusal(error.code, error.message))


async def _invalid(_: Request, error: RequestValidationError) -> JSONResponse:
    # Each place starts with "body", "query" or "path", which tells a player nothing.
    problems: list[ErrorDetails] = [problem | {"loc": problem["loc"][1:]} for problem in error.errors()]
    return respond(refusal_of(problems, "The request"))


async def _http_error(request: Request, error: HTTPException) -> JSONResponse:
    if isinstance(error.__cause__, Refusal):  # raised while FastAPI was reading the body
        return respond(error.__cause__)
    if isinstance(error.__cause__, OSError) and is_full(error.__cause__):  # an upload waits on the disk
        return respond(
            Refusal("data_full", "The disk is full, so the upload could not be taken in. Free some space.")
        )
    path = request.url.path[:100]
    code, message = {
        404: ("not_found", f"There is nothing at {path}."),
        405: ("method_not_allowed", f"{path} does not take {request.method} requests."),
    }.get(error.status_code, ("bad_request", f"The request could not be read: {error.detail}"))
    return respond(Refusal(code, message), error.headers)


async def _cut_off(_: Request, __: ClientDisconnect) -> JSONResponse:
    return respond(Refusal("cut_off", "The request broke off before its end."))


async def _fault(_: Request, __: Exception) -> JSONResponse:
    message = "Ginsight hit a fault of its own. Its log has the details."
    return respond(Refusal("internal_error", message))
