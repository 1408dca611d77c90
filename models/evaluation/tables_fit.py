"""Fit what each oddity of a seating costs, on generated tables, and write `api/referee/fitted_costs.py`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from ginsight.api.referee import Case, fitted_costs
from ginsight.api.referee.case import SEATS
from ginsight.api.referee.oddities import NOBODY
from ginsight.api.referee.ranking import rules_out_a_knock
from ginsight.api.referee.seating import Search
from ginsight.api.referee.sightings import geometry_of, sightings
from ginsight.datasets.arrays import Floats, pick
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.photos import TableView, table_view
from ginsight.models.evaluation.tables_simulated import outline_of, simulated_reading, without
from ginsight.scoring import Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.rules import STANDARD
from ginsight.vision.reading import Reading

RIVALS = 40
"""The cheapest seatings of each table, among which the true one must stand out."""
PRIOR, PRIOR_SPREAD = 1.0, 3.0
"""A cost stays near this where the tables say little about it."""
ASIDE = 2
"""Columns that are fitted only so that they do not bias the rest: whether a seating is short of cards, and whether it
rules out a knock. Here half of the tables lack a card and no knock is illegal, so `costs.py` states those costs."""
STOCKLESS_COPIES = 3
"""Tables with no stock are few, but have costs of their own, so each is read this many times."""


@dataclass(frozen=True)
class Example:
    """Seatings of one table, the true one first."""

    sees_backs: bool
    names: tuple[str, ...]
    amounts: Floats
    """A row of oddities for each, and then the `ASIDE` columns."""
    size_costs: Floats


def examples(views: Iterable[tuple[int, TableView]]) -> Iterator[Example]:
    """Each table whole, and with a card hidden."""
    for seed, view in views:
        rng = np.random.default_rng([seed, 2])
        for _ in range(STOCKLESS_COPIES if view.table.middle == "no stock" else 1):
            reading, entry = simulated_reading(view, rng), view.table.entry
            gone = pick(rng, (*entry.knocker, *entry.defender))
            for each in (reading, without(reading, gone, trace=rng.random() < 0.5)):
                if example := _example(view, each):
                    yield example


def _example(view: TableView, reading: Reading) -> Example | None:
    """None if a pile joins cards of two owners, for then no seating is true."""
    case, hands = Case((reading,), STANDARD), (view.table.knocker, view.table.defender)
    seen = sightings(case)
    search = Search(case, seen, geometry_of(seen))
    seats = {outline_of(view, card): seat for seat, hand in enumerate(hands) for card in hand.cards}
    owners = [{seats.get(seen[number].best.outline, NOBODY) for number in pile} for pile in search.piles]
    if any(len(each) > 1 for each in owners):
        return None
    truth = search.canonical(np.array([[min(each) for each in owners]], np.int8))
    tried = search.tried()[0][:RIVALS]
    rows = np.vstack([truth, tried[(tried != truth).any(axis=1)]])
    amounts = search.oddities.measure(rows)
    short = (rows != NOBODY) @ search.oddities.sizes < 2 * HAND_SIZE
    piles = [[seen[number].best.card for number in pile] for pile in search.piles]
    illegal = [rules_out_a_knock(_hands(piles, row), STANDARD.knock_limit) for row in rows.tolist()]
    return Example(
        bool(reading.backs),
        tuple(amounts),
        np.column_stack([*amounts.values(), short, illegal]),
        search.size_costs(rows),
    )


def _hands(piles: Sequence[Sequence[Card]], owners: Sequence[int]) -> list[list[Card]]:
    return [
        [card for pile, owner in zip(piles, owners, strict=True) if owner == seat for card in pile]
        for seat in SEATS
    ]


def fit(found: Sequence[Example]) -> Floats:
    """The costs, none below zero, under which the true seatings are likeliest: by Newton's method."""
    amounts = np.vstack([each.amounts - each.amounts[0] for each in found])
    offsets = np.concatenate([each.size_costs - each.size_costs[0] for each in found])
    lengths = [len(each.amounts) for each in found]
    starts, bounded = np.cumsum(lengths) - lengths, np.arange(amounts.shape[1]) < amounts.shape[1] - ASIDE
    costs = np.full(amounts.shape[1], PRIOR)
    for _ in range(60):
        odds = np.exp(np.minimum(-(amounts @ costs + offsets), 50))
        weighted = amounts * (odds / np.repeat(np.add.reduceat(odds, starts), lengths))[:, None]
        expected = np.add.reduceat(weighted, starts)
        pull = expected.sum(axis=0) - (costs - PRIOR) / PRIOR_SPREAD**2
        curvature = weighted.T @ amounts - expected.T @ expected + np.eye(len(costs)) / PRIOR_SPREAD**2
        free = ~bounded | (costs > 0) | (pull > 0)
        step = np.linalg.solve(curvature[free][:, free], pull[free])
        costs[free] += step / max(1, abs(step).max())
        costs[bounded] = np.maximum(costs[bounded], 0)
        if abs(step).max() < 0.01:
            break
    return costs[:-ASIDE]


def main(
    count: Annotated[int, typer.Option(min=20, help="How many tables to generate, from seed 0.")] = 3000,
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path(fitted_costs.__file__),
) -> None:
    """Fit what each oddity of a seating costs, with a back in view and with none."""
    art = plain_art()
    fitted_costs.COSTS.clear()
    # The rivals that matter are those that good costs find likely, so rough costs are fitted first.
    for tables in (max(count // 15, 20), count):
        found = list(examples((seed, table_view(art, seed)) for seed in range(tables)))
        columns = [fit([each for each in found if each.sees_backs == sees]) for sees in (True, False)]
        for name, with_backs, with_none in zip(found[0].names, *np.round(columns, 2).tolist(), strict=True):
            fitted_costs.COSTS[name] = with_backs, with_none
    rows = "".join(f'    "{name}": {pair},\n' for name, pair in fitted_costs.COSTS.items())
    out.write_text(
        '"""What a unit of each oddity costs: with a face-down card in view, and with none.\n\n'
        f'Written by `python -m ginsight.models.evaluation.tables_fit --count {count}`.\n"""\n\n'
        f"COSTS: dict[str, tuple[float, float]] = {{\n{rows}}}\n"
    )


if __name__ == "__main__":
    typer.run(main)
