"""`ginsight read`: the cards in photos, with no scoring."""

from pathlib import Path
from typing import Annotated

import typer

from ginsight.api.cli.console import NOT_SCORED, STYLES, refuse, say, say_json
from ginsight.api.cli.files import load_photo, load_reader
from ginsight.api.errors import Refusal
from ginsight.api.text import reading_text


def read(
    photos: Annotated[list[Path], typer.Argument(metavar="PHOTO", help="Photos of any cards.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one reading a line, in order.")] = False,
) -> None:
    """List the cards in each photo, pile by pile."""
    from ginsight.api.forms.reading import ReadingJson

    reader = load_reader()
    refused = False
    for path in photos:
        try:
            reading = reader.read(load_photo(path))
        except Refusal as refusal:
            # One bad file must not cost the rest, nor shift their lines.
            refuse(refusal, as_json)
            refused = True
            continue
        if as_json:
            say_json(ReadingJson.model_validate(reading))
        else:
            say(reading_text(str(path), reading, STYLES))
    if refused:
        raise typer.Exit(NOT_SCORED)
