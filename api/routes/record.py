"""The record between two players, the standings, and the players' names."""

from typing import Annotated

from fastapi import APIRouter, Query

from ginsight.api.forms.fields import GivenName
from ginsight.api.record.forms import (
    HeadToHeadJson,
    Merge,
    OpeningJson,
    PlayersJson,
    RecordJson,
    SettlementJson,
    StandingsJson,
)
from ginsight.api.routes.services import Served
from ginsight.scoring.standings import Period

router = APIRouter(tags=["Games"])

_DAY_MINUTES = 24 * 60
_UtcOffset = Annotated[int, Query(gt=-_DAY_MINUTES, lt=_DAY_MINUTES)]


@router.get("/api/v1/record", summary="Get two players' record")
async def get_record(
    served: Served,
    player: Annotated[
        GivenName, Query(description="A name, in any case.", openapi_examples={"name": {"value": "Ann"}})
    ],
    opponent: Annotated[GivenName, Query(openapi_examples={"name": {"value": "Bo"}})],
) -> RecordJson:
    """Their finished games of all time, with any tally carried in. It is all zeros if they have not played."""
    return await served.run(served.records.record, (player, opponent))


@router.get("/ui/record")
async def head_to_head(
    served: Served,
    player: GivenName,
    opponent: GivenName,
    period: Period = Period.ALL,
    utc_offset: _UtcOffset = 0,
) -> HeadToHeadJson:
    return await served.run(served.records.head_to_head, (player, opponent), period, utc_offset)


@router.get("/ui/standings")
async def standings(served: Served, period: Period = Period.ALL, utc_offset: _UtcOffset = 0) -> StandingsJson:
    return await served.run(served.records.standings, period, utc_offset)


@router.put("/ui/record/opening", status_code=204)
async def carry_in(served: Served, body: OpeningJson) -> None:
    await served.run(served.records.carry_in, body)


@router.post("/ui/record/payments", status_code=204)
async def settle(served: Served, body: SettlementJson) -> None:
    await served.run(served.records.settle, body)


@router.delete("/ui/record/payments/{id}", status_code=204)
async def undo_payment(served: Served, id: str) -> None:
    await served.run(served.records.undo_payment, id)


@router.get("/ui/players")
async def players(served: Served) -> PlayersJson:
    return await served.run(served.records.players)


@router.post("/ui/players/merges", status_code=204)
async def merge(served: Served, body: Merge) -> None:
    await served.run(served.records.merge, body)
