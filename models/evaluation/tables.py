"""Score whole tables end to end, told the knocker's side, and draw the ones that are not simply right."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from ginsight.api.picture.files import one_picture
from ginsight.api.referee import Case, Status, Verdict, judge
from ginsight.datasets.decks.art import fetched_art, plain_art
from ginsight.models.evaluation.tables_cases import KnownTable, generated_tables, labelled_tables
from ginsight.models.report import print_table
from ginsight.scoring import Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Reader
from ginsight.vision.reading import Doubt

HEADINGS = ("Tables", "Right points", "`scored`", "Wrong while `scored`")


@dataclass(frozen=True)
class Judged:
    name: str
    group: str
    held: frozenset[Card]
    points: int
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


def judge_table(reader: Reader, table: KnownTable) -> Judged:
    case = Case(tuple(map(reader.read, table.photos())), STANDARD, knocker_side=table.knocker_side)
    return Judged(table.name, table.group, table.held, table.points, case, judge(case))


def with_a_card_gone(case: Case, held: frozenset[Card]) -> Iterator[tuple[Card, Case]]:
    """The case once for each card of either hand, as if the reader had missed it. Big gin has one to spare."""
    if len(held) > 2 * HAND_SIZE:
        return
    for gone in sorted(held):
        readings = tuple(
            replace(
                reading,
                cards=tuple(
                    seen for seen in reading.cards if seen.card != gone or seen.doubt is Doubt.PICTURE
                ),
            )
            for reading in case.readings
        )
        if readings != case.readings:
            yield gone, replace(case, readings=readings)


def _fault(result: Judged) -> str:
    entry = result.verdict.entry
    found = {*entry.knocker, *entry.defender}
    cards = [f"-{card}" for card in sorted(result.held - found)] + [
        f"+{card}" for card in sorted(found - result.held)
    ]
    questions = [question.code for question in result.verdict.questions]
    points = f"{result.given} for {result.points}"
    return " ".join((f"{result.name}: {result.verdict.status}, {points}", *cards, *questions))


def _cells(results: Sequence[Judged]) -> list[str]:
    right, scored = sum(each.right for each in results), sum(each.scored for each in results)
    shares = [f"{count} ({count / len(results):.1%})" for count in (right, scored)]
    return [str(len(results)), *shares, str(sum(each.scored and not each.right for each in results))]


def _judge_all(reader: Reader, tables: Iterable[KnownTable], failures: Path) -> Iterator[Judged]:
    for table in tables:
        result = judge_table(reader, table)
        if not (result.right and result.scored):
            print(_fault(result), flush=True)
            failures.mkdir(parents=True, exist_ok=True)
            (failures / f"{table.name}.jpg").write_bytes(one_picture(table.photos(), result.verdict))
        yield result


def _report_removals(results: Sequence[Judged]) -> None:
    tried, scored = 0, 0
    for result in results:
        for gone, case in with_a_card_gone(result.case, result.held):
            tried += 1
            if judge(case).status is Status.SCORED:
                scored += 1
                print(f"{result.name}: scored without {gone}")
    print(f"\nWith one card removed, {scored} of {tried} readings were `scored`.")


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
    weights: Annotated[
        Path | None, typer.Option(help="A folder of weights other than the shipped ones.")
    ] = None,
    failures: Annotated[
        Path, typer.Option(help="Where to draw the tables that are wrong or asked about.")
    ] = Path("runs/failures"),
) -> None:
    """Score whole tables end to end, told the knocker's side, and draw the ones that are not simply right."""
    if folder:
        try:
            tables: Iterable[KnownTable] = list(labelled_tables(folder))
        except ValueError as error:
            raise typer.BadParameter(str(error)) from error
    else:
        tables = generated_tables(fetched_art(art) if art else plain_art(), range(seed, seed + count))
    results = list(_judge_all(Reader(weights), tables, failures))
    if not results:
        raise typer.BadParameter(f"{folder} lists no tables.")
    groups = {
        name: [each for each in results if each.group == name]
        for name in sorted({each.group for each in results})
    }
    print_table(
        ("Layout", *HEADINGS), [(name, *_cells(part)) for name, part in (groups | {"All": results}).items()]
    )
    if removals:
        _report_removals(results)


if __name__ == "__main__":
    typer.run(main)
