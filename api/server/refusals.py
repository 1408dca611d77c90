"""Every way that a request can fail, answered in the one error shape."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ginsight.api.errors import Refusal, describe_problems
from ginsight.scoring import ScoringError
from ginsight.vision import PhotoError

RETRY_AFTER_SECONDS = 3
"""Time enough for several photos to leave a full queue."""


class Error(BaseModel):
    code: str
    message: str


class Refused(BaseModel):
    """The body of every refusal."""

    error: Error


def respond(refusal: Refusal, headers: Mapping[str, str] | None = None) -> JSONResponse:
    response = JSONResponse(refusal.body(), refusal.status, headers)
    if refusal.status == 503:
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
    problems = [{**problem, "loc": problem["loc"][1:]} for problem in error.errors()]
    return respond(Refusal("invalid_request", describe_problems(problems, "The request")))


async def _http_error(request: Request, error: HTTPException) -> JSONResponse:
    if isinstance(error.__cause__, Refusal):  # raised while FastAPI was reading the body
        return respond(error.__cause__)
    path = request.url.path[:100]
    code, message = {
        404: ("not_found", f"There is nothing at {path}."),
        405: ("method_not_allowed", f"{path} does not take {request.method} requests."),
    }.get(error.status_code, ("bad_request", f"The request could not be read: {error.detail}"))
    return respond(Refusal(code, message, error.status_code), error.headers)


async def _cut_off(_: Request, __: ClientDisconnect) -> JSONResponse:
    return respond(Refusal("cut_off", "The request broke off before its end.", 400))


async def _fault(_: Request, __: Exception) -> JSONResponse:
    message = "Ginsight hit a fault of its own. The terminal on the laptop has the details."
    return respond(Refusal("internal_error", message, 500))
