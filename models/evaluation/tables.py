"""Score whole tables, with and without the knocker's side, and draw the ones that are not simply right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from ginsight.api.picture.files import one_picture
from ginsight.api.referee import Case, Status, Verdict, judge
from ginsight.datasets.decks.art import fetched_art, plain_art
from ginsight.datasets.tables.layout import Manner
from ginsight.models.evaluation.options import Weights
from ginsight.models.evaluation.tables_cases import KnownTable, generated_tables, labelled_tables
from ginsight.models.evaluation.tables_simulated import without
from ginsight.models.report import print_table
from ginsight.scoring import Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Reader

HEADINGS = ("Tables", "Right points", "`scored`", "Wrong while `scored`")
UNTOLD = ", the knocker's side not given"


@dataclass(frozen=True)
class Judged:
    name: str
    held: frozenset[Card]
    points: int | None
    case: Case
    verdict: Verdict

    @property
    def given(self) -> int | None:
        return self.verdict.breakdown.outcome.knocker_gain if self.verdict.breakdown else None

    @property
    def right(self) -> bool:
        return self.given == self.points

    @property
    def scored(self) -> bool:
        return self.verdict.status is Status.SCORED

    @property
    def wrong_unasked(self) -> bool:
        return self.scored and not self.right

    def again(self, case: Case) -> "Judged":
        return replace(self, case=case, verdict=judge(case))

    def untold(self) -> "Judged":
        """Without the knocker's side. That moves no card, so a table that is short of one is not judged again."""
        entry = self.verdict.entry
        short = len(entry.knocker) + len(entry.defender) < 2 * HAND_SIZE
        return self if short else self.again(replace(self.case, knocker_side=None))

    def __str__(self) -> str:
        found = {*self.verdict.entry.knocker, *self.verdict.entry.defender}
        cards = [f"-{card}" for card in sorted(self.held - found)] + [
            f"+{card}" for card in sorted(found - self.held)
        ]
        questions = [question.code for question in self.verdict.questions]
        return " ".join(
            (f"{self.name}: {self.verdict.status}, {self.given} for {self.points}", *cards, *questions)
        )


def judge_table(reader: Reader | None, table: KnownTable) -> Judged:
    """A table with a simulated reading needs no reader."""
    readings = tuple(map(reader.read, table.photos())) if reader else tuple(filter(None, [table.simulated]))
    case = Case(readings, STANDARD, knocker_side=table.knocker_side)
    return Judged(table.name, table.held, table.points, case, judge(case))


def with_a_card_hidden(whole: Judged, most: int = 2 * HAND_SIZE) -> Iterator[Judged]:
    """The table without one card of either hand, for `most` of them in turn. Big gin has one to spare."""
    if len(whole.held) <= 2 * HAND_SIZE:
        for gone in Random(whole.name).sample(sorted(whole.held), min(most, len(whole.held))):
            readings = tuple(without(reading, gone) for reading in whole.case.readings)
            if readings != whole.case.readings:
                yield whole.again(replace(whole.case, readings=readings))


def _count(counts: Counter[tuple[str, str]], rows: Sequence[str], result: Judged) -> None:
    holds = True, result.right, result.scored, result.wrong_unasked
    counts.update(
        (row, heading) for row in rows for heading, true in zip(HEADINGS, holds, strict=True) if true
    )


def _judge_all(
    reader: Reader | None, tables: Iterable[KnownTable], hidden: int, failures: Path
) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for table in tables:
        whole = judge_table(reader, table)
        _count(counts, (table.group, "All"), whole)
        _count(counts, ["All" + UNTOLD], whole.untold())
        if not (whole.right and whole.scored):
            print(whole, flush=True)
            if table.files:
                failures.mkdir(parents=True, exist_ok=True)
                (failures / f"{table.name}.jpg").write_bytes(one_picture(table.photos(), whole.verdict))
        for less in with_a_card_hidden(whole, hidden):
            _count(counts, ["With a card hidden"], less)
            _count(counts, ["With a card hidden" + UNTOLD], less.untold())
            if less.wrong_unasked:
                print(f"With a card hidden, {less}", flush=True)
    return counts


def _cells(counts: Counter[tuple[str, str]], row: str) -> list[str]:
    tables, right, scored, wrong = (counts[row, heading] for heading in HEADINGS)
    return [row, str(tables), *(f"{count} ({count / tables:.1%})" for count in (right, scored)), str(wrong)]


def main(
    folder: Annotated[
        Path | None, typer.Argument(help="Holds labels.jsonl. Without it, tables are generated.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="How many tables to generate.")] = 100,
    seed: Annotated[int, typer.Option(min=0, help="The first table's seed; the others follow it.")] = 0,
    art: Annotated[
        Path | None,
        typer.Option(help="Where fetched fonts and decks are kept. Without it, plain ones are drawn."),
    ] = None,
    removals: Annotated[
        bool, typer.Option(help="Also judge each table with each card removed in turn.")
    ] = False,
    weights: Weights = None,
    failures: Annotated[
        Path, typer.Option(help="Where to draw the tables that are wrong or asked about.")
    ] = Path("runs/failures"),
    hidden: Annotated[int, typer.Option(min=0, help="As --removals, but for this many cards a table.")] = 0,
    simulated: Annotated[
        bool, typer.Option(help="Make readings from the tables' geometry, and neither draw nor read.")
    ] = False,
    photos: Annotated[
        Path | None, typer.Option(help="The training photographs, for their held-out deck and backs.")
    ] = None,
    manner: Annotated[
        list[Manner] | None, typer.Option(help="How tables are laid, by turns. Without it, tidy and kitchen.")
    ] = None,
) -> None:
    """Score whole tables, with and without the knocker's side, and draw the ones that are not simply right."""
    if folder and simulated:
        raise typer.BadParameter("Only generated tables can be simulated: leave out the folder.")
    if folder:
        try:
            tables: Iterable[KnownTable] = list(labelled_tables(folder))
        except ValueError as error:
            raise typer.BadParameter(str(error)) from error
    else:
        stock = fetched_art(art) if art else plain_art()
        manners = manner or (Manner.TIDY, Manner.KITCHEN)
        tables = generated_tables(
            stock, range(seed, seed + count), photos, drawn=not simulated, manners=manners
        )
    reader = None if simulated else Reader(weights)
    counts = _judge_all(reader, tables, 2 * HAND_SIZE if removals else hidden, failures)
    if not counts:
        raise typer.BadParameter(f"{folder} lists no tables.")
    rows = sorted({row for row, _ in counts}, key=lambda row: (row[0].isupper(), row))
    print_table(("Layout", *HEADINGS), [_cells(counts, row) for row in rows])


if __name__ == "__main__":
    typer.run(main)
