"""Games and their sheets in the terminal."""

from collections.abc import Sequence
from datetime import datetime

from rich.table import Table

from ginsight.api.cli.tables import plain_console, plain_table
from ginsight.api.games.sheet_forms import GameListJson, SheetJson

ANSWER_ON_THE_PAGE = "Answer this on the page."


def print_games(listed: GameListJson) -> None:
    if not listed.games:
        plain_console().print("No games yet. Start one on the page: ginsight serve --lan")
        return
    table = plain_table()
    table.add_column("ID", no_wrap=True)
    for head in ("Last played", "Players", "Hands", "Score", "Winner"):
        table.add_column(head, justify="right" if head == "Hands" else "left", overflow="fold")
    for game in listed.games:
        players, winner = game.players, game.winner
        if game.damaged:
            table.add_row(game.id, _local(game.updated_at), " v ".join(players), "", "", "damaged")
            continue
        table.add_row(
            game.id,
            _local(game.updated_at),
            " v ".join(players),
            str(game.hands),
            _score(game.score),
            players[winner] if winner is not None else "drawn" if game.over else "in play",
        )
    plain_console().print(table)
    if listed.next:
        plain_console().print("There are older games: raise --limit to see them.")


def print_sheet(sheet: SheetJson) -> None:
    console, players = plain_console(), sheet.players
    console.print(f"{' v '.join(players)}, {_local(sheet.created_at)}, game {sheet.id}\n", style="bold")
    if sheet.hands:
        console.print(_hands(sheet))
        console.print()
    for game in sheet.games:
        for number, column in enumerate(game.columns, 1):
            name = f"Column {number}" if len(game.columns) > 1 else f"Game {game.number}"
            if column.final and column.lines:
                result = "drawn" if column.winner is None else f"to {players[column.winner]}"
                console.print(f"{name} {result}:" if sheet.match or len(game.columns) > 1 else "Final:")
                for player, final, lines in zip(players, column.final, column.lines, strict=True):
                    reasons = ", ".join(f"{line.reason}: {line.points}" for line in lines)
                    console.print(f"  {player} {final} ({reasons})")
    for warning in sheet.warnings:
        console.print(warning.message, style="yellow")
    for question in sheet.questions:
        console.print(f"{question.message} {ANSWER_ON_THE_PAGE}", style="yellow")
    if sheet.match:
        console.print(f"Games won: {_score(sheet.match.wins)}, first to {sheet.match.games_to_win}.")
    if sheet.winner is not None:
        console.print(f"{players[sheet.winner]} wins.")
    elif sheet.dealer is not None:
        console.print(f"{players[sheet.dealer]} deals next.")
    else:
        console.print("It is a draw.")


def _hands(sheet: SheetJson) -> Table:
    players, table = sheet.players, plain_table()
    for head in ("Hand", "Result", "Scores"):
        table.add_column(head, overflow="fold")
    for number in range(1, len(sheet.columns) + 1):
        for player in players:
            head = f"{player} {number}" if len(sheet.columns) > 1 else player
            table.add_column(head, justify="right", overflow="fold")
    table.add_column(overflow="fold")
    game = 1
    for hand in sheet.hands:
        if hand.game != game:
            game = hand.game
            table.add_section()
        remarks = [
            "" if hand.counted else "not counted",
            "corrected" if hand.edited else "",
            hand.note,
        ]
        table.add_row(
            str(hand.number),
            hand.kind.replace("_", " "),
            "" if hand.winner is None else f"{players[hand.winner]} {hand.points}",
            *(str(total) for totals in hand.totals for total in totals or ("", "")),
            "; ".join(filter(None, remarks)),
        )
    return table


def _score(scores: Sequence[int]) -> str:
    return f"{scores[0]}-{scores[1]}"


def _local(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
