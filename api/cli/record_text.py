"""The record in the terminal."""

from collections.abc import Iterable, Sequence

from rich.table import Table

from ginsight.api.cli.games_text import ANSWER_ON_THE_PAGE
from ginsight.api.cli.tables import plain_console, plain_table
from ginsight.api.record.forms import HeadToHeadJson, RecordJson, StandingsJson
from ginsight.scoring.standings import Period

_PERIODS = {Period.TONIGHT: "Tonight", Period.YEAR: "This year", Period.ALL: "All time"}


def print_head_to_head(record: HeadToHeadJson) -> None:
    console = plain_console()
    figures = {
        "Games won": record.games,
        "Points": record.points,
        "Gins": record.gins,
        "Undercuts": record.undercuts,
    }
    console.print(
        _table([_PERIODS[record.period], *record.players], ([name, *pair] for name, pair in figures.items()))
    )
    console.print(f"\n{_balance(record)}")
    if record.knocks:
        heads = [f"{name} {what}" for name in record.players for what in ("knocked", "was undercut")]
        rows = (
            [row.count or "Gin", *(figure for each in row.by for figure in (each.knocks, each.undercut))]
            for row in record.knocks
        )
        console.print()
        console.print(_table(["Count", *heads], rows))


def print_standings(table: StandingsJson) -> None:
    console = plain_console()
    if table.standings:
        rows = (
            [f"{row.place}. {row.name}", row.played, row.won, f"{row.margin:+}"] for row in table.standings
        )
        console.print(_table([_PERIODS[table.period], "Played", "Won", "Margin"], rows))
        console.print()
    else:
        console.print(f"{_PERIODS[table.period]}: no finished games.")
    for pair in table.rivals:
        console.print(f"{' v '.join(pair.players)}, {pair.games[0]}-{pair.games[1]}. {_balance(pair)}")


def _balance(record: RecordJson) -> str:
    players, debt = record.players, record.debt
    lead = (
        "Level on points." if record.leader is None else f"{players[record.leader]} leads by {record.margin}."
    )
    lead += "".join(f"\n{question.message} {ANSWER_ON_THE_PAGE}" for question in record.questions)
    return f"{lead} {players[debt.debtor]} owes {players[1 - debt.debtor]} {debt.amount}." if debt else lead


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    table = plain_table()
    for number, head in enumerate(heads):
        table.add_column(head, justify="right" if number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    return table
