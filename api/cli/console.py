"""Printing safely on any console, and ending a command with a refusal."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from ginsight.api.errors import Refusal
from ginsight.scoring import ScoringError

NOT_SCORED = 1
"""The exit status for a refusal, `check` and `incomplete`. Wrong usage is 2."""

_PLAIN = str.maketrans(
    {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "…": "...", "“": '"', "”": '"', "’": "'", "–": "-", "—": "-"}
)


def say(text: str = "", err: bool = False) -> None:
    """Print a line, with suits as letters where the console has no signs for them."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_PLAIN).encode(encoding, errors="replace").decode(encoding)
    typer.echo(text, err=err)


def say_json(body: object) -> None:
    """Print one line of JSON, which is pure ASCII and so survives any pipe."""
    typer.echo(json.dumps(body))


def refuse(error: Refusal | ScoringError, as_json: bool = False) -> None:
    """Tell a person on stderr or, as the matching route would, a program on stdout."""
    if as_json:
        say_json(Refusal(error.code, error.message).body())
    else:
        say(error.message, err=True)


@contextmanager
def refusals(as_json: bool = False) -> Iterator[None]:
    """End the command with the message of any refusal raised inside."""
    try:
        yield
    except (Refusal, ScoringError) as error:
        refuse(error, as_json)
        raise typer.Exit(NOT_SCORED) from None
