"""`ginsight record`: two players' record, or everybody's standings."""

from contextlib import closing
from datetime import datetime, timedelta
from typing import Annotated

import typer

from ginsight.api.cli.console import refusals, say_json
from ginsight.api.cli.serve import DataOption
from ginsight.api.errors import Refusal
from ginsight.scoring.standings import Period


def record(
    player: Annotated[str | None, typer.Argument(metavar="[PLAYER", help="A name, in any case.")] = None,
    opponent: Annotated[str | None, typer.Argument(metavar="OPPONENT]", help="The other name.")] = None,
    period: Annotated[Period, typer.Option(case_sensitive=False, help="Which games count.")] = Period.ALL,
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print two players' record or, with no names, the standings."""
    from pydantic import TypeAdapter, ValidationError

    from ginsight.api.cli.record_text import print_head_to_head, print_standings
    from ginsight.api.folder import Store, data_folder
    from ginsight.api.forms.fields import MAX_NAME_LENGTH, GivenName
    from ginsight.api.record.actions import Records

    if player is not None and opponent is None:
        raise typer.BadParameter("Give two names, or none for the standings.")
    utc_offset = (datetime.now().astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)
    with refusals(as_json), closing(Store(data_folder(data))) as store:
        if player is None:
            standings = Records(store).standings(period, utc_offset)
            (say_json if as_json else print_standings)(standings)
            return
        try:
            names = TypeAdapter(list[GivenName]).validate_python([player, opponent])
        except ValidationError:
            raise Refusal("invalid_request", f"A name has from 1 to {MAX_NAME_LENGTH} letters.") from None
        (say_json if as_json else print_head_to_head)(Records(store).head_to_head(names, period, utc_offset))
