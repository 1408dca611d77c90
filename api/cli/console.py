"""Printing safely on any console, and ending a command with a refusal."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from ginsight.api.errors import Refusal
from ginsight.api.text import Styles, printable
from ginsight.scoring import ScoringError

if TYPE_CHECKING:
    from pydantic import BaseModel

NOT_SCORED = 1
"""The exit status for a refusal, `check` and `incomplete`. Wrong usage is 2."""

# `say` spells out every escape sequence, so our own styles reach it between NULs, which no path or name holds.
STYLES = Styles("\0H{}\0".format, "\0W{}\0".format)
_STYLED = re.compile("\0([HW])([^\0]*)\0")

_PLAIN = str.maketrans(
    {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "…": "...", "“": '"', "”": '"', "’": "'", "–": "-", "—": "-"}
)


def say(text: str = "", err: bool = False) -> None:
    """Print text as text, with suits as letters where the console has no signs for them."""
    parts = [printable(part) for part in _STYLED.split(text)]
    text = parts[0] + "".join(
        typer.style(styled, bold=True, fg="yellow" if kind == "W" else None) + plain
        for kind, styled, plain in zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    )
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_PLAIN).encode(encoding, errors="replace").decode(encoding)
    typer.echo(text, err=err)


def say_json(body: "BaseModel") -> None:
    """Print one line of JSON, which is pure ASCII and so survives any pipe."""
    typer.echo(json.dumps(body.model_dump(mode="json")))


def refuse(error: Refusal | ScoringError, as_json: bool = False) -> None:
    """Tell a person on stderr or, as the matching route would, a program on stdout."""
    if as_json:
        from ginsight.api.forms.refusal import ErrorJson, RefusedJson

        say_json(RefusedJson(error=ErrorJson(code=error.code, message=error.message)))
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
