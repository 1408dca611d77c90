"""`ginsight record`: two players' record, or everybody's standings."""

from typing import Annotated

import typer

from ginsight.api.cli.console import refusals, say_json
from ginsight.api.cli.files import opened_folder
from ginsight.api.cli.serve import DataOption
from ginsight.api.errors import Refusal
from ginsight.scoring.standings import Period


def record(
    player: Annotated[str | None, typer.Argument(metavar="[PLAYER", help="A name, in any case.")] = None,
    opponent: Annotated[str | None, typer.Argument(metavar="OPPONENT]", help="The other name.")] = None,
    period: Annotated[Period, typer.Option(case_sensitive=False, help="tonight, year or all.")] = Period.ALL,
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print two players' record or, with no names, the standings."""
    from pydantic import TypeAdapter, ValidationError

    from ginsight.api.cli.record_text import print_head_to_head, print_standings
    from ginsight.api.forms.fields import MAX_NAME_LENGTH, GivenName

    if player is not None and opponent is None:
        raise typer.BadParameter("Give two names, or none for the standings.")
    with refusals(as_json), opened_folder(data, only_read=True) as do:
        span = do.records.span(period)
        if player is None:
            standings = do.records.standings(span)
            (say_json if as_json else print_standings)(standings)
            return
        try:
            names = TypeAdapter(list[GivenName]).validate_python([player, opponent])
        except ValidationError:
            raise Refusal("invalid_request", f"A name has from 1 to {MAX_NAME_LENGTH} letters.") from None
        (say_json if as_json else print_head_to_head)(do.records.head_to_head(names, span))
