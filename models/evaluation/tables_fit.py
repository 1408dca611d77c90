"""Fit what each oddity of a seating costs, on generated tables, and write `api/referee/fitted_costs.py`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from ginsight.api.referee import Case, fitted_costs
from ginsight.api.referee.case import SEATS
from ginsight.api.referee.costs import LIKELY, LIKELY_IF_MISSED, NO_LEGAL_KNOCK
from ginsight.api.referee.oddities import NOBODY
from ginsight.api.referee.ranking import rules_out_a_knock
from ginsight.api.referee.seating import Search
from ginsight.api.referee.sightings import geometry_of, sightings
from ginsight.datasets.arrays import Floats, pick
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.layout import Manner
from ginsight.datasets.tables.photos import TableView, table_view
from ginsight.models.evaluation.tables_simulated import outline_of, simulated_reading, without
from ginsight.scoring import Card
from ginsight.scoring.arrange import best_hand
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.rules import STANDARD
from ginsight.vision.reading import Reading

MANNERS = Manner.TIDY, Manner.KITCHEN
RIVALS = 24
"""The cheapest seatings of each table, among which the true one must stand out."""
PRIOR, PRIOR_SPREAD = 1.0, 4.0
"""A cost stays near this where the tables say little about it."""
WRONG_UNASKED = 100
"""How many needless questions are worth one table on which a discard stands in for a hidden card unasked."""
UNTIDY_DEADWOOD = 3.0
"""The most that a `full_with_...` oddity may cost. Players part their deadwood more freely than the generator."""
ALWAYS_HIDDEN = 4
"""A card is hidden on every table that has a lone card of nobody's, and on one in so many of the others."""
STAGES = 0, 0.05, 0.15, 0.3, 0.5, 0.75, 1
"""The shares of the tables after which the costs are fitted."""
STEPS, STEP_SIZE, MOMENTA = 200, 0.2, (0.9, 0.99)
"""Of Adam's gradient descent."""


@dataclass(frozen=True)
class Example:
    """Seatings of one table, the true one first."""

    sees_backs: bool
    names: tuple[str, ...]
    amounts: Floats
    """A row of oddities for each."""
    stated: Floats
    """What each costs for the sizes of its hands and for ruling out a knock."""
    short: Floats
    """Whether each lacks a card."""


def examples(views: Iterable[tuple[int, TableView]]) -> Iterator[Example]:
    """Each table whole, and without a card of either hand's deadwood, whose loss breaks no meld."""
    for seed, view in views:
        rng, entry = np.random.default_rng([seed, 2]), view.table.entry
        readings = [whole := simulated_reading(view, rng)]
        held, piles = {*entry.knocker, *entry.defender}, [seen.pile for seen in whole.cards]
        tempting = any(seen.card not in held and piles.count(seen.pile) == 1 for seen in whole.cards)
        if len(held) == 2 * HAND_SIZE and (tempting or seed % ALWAYS_HIDDEN == 0):
            hands = entry.knocker[:HAND_SIZE], entry.defender
            readings += [without(whole, pick(rng, best_hand(hand).deadwood or hand)) for hand in hands]
        yield from filter(None, (_example(view, each) for each in readings))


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
    stated = search.size_costs(rows) + NO_LEGAL_KNOCK * np.array(illegal)
    return Example(bool(reading.backs), tuple(amounts), np.column_stack([*amounts.values()]), stated, short)


def _hands(piles: Sequence[Sequence[Card]], owners: Sequence[int]) -> list[list[Card]]:
    return [
        [card for pile, owner in zip(piles, owners, strict=True) if owner == seat for card in pile]
        for seat in SEATS
    ]


def _margins(example: Example) -> Floats:
    """By how much each seating should cost more than the true one.

    On a whole table, that is by enough not to be asked about. With a card hidden, a seating that lacks none may
    even be the cheaper, so long as the true one is still asked about.
    """
    if example.short[0]:
        margins = np.where(example.short, -np.inf, -LIKELY_IF_MISSED)
    else:
        margins = np.where(example.short, LIKELY_IF_MISSED, LIKELY)
    return np.append(0, margins[1:])


def fit(found: Sequence[Example]) -> Floats:
    """The costs, none below zero, under which the true seatings are likeliest and the margins are best kept."""
    amounts = np.vstack([each.amounts - each.amounts[0] for each in found])
    stated = np.concatenate([each.stated - each.stated[0] for each in found])
    margins = np.concatenate([_margins(each) for each in found])
    hidden, lengths = np.array([each.short[0] for each in found]), [len(each.short) for each in found]
    starts = np.cumsum(lengths) - lengths
    most = np.array([UNTIDY_DEADWOOD if name.startswith("full_with") else np.inf for name in found[0].names])

    def shares(log_odds: Floats) -> tuple[Floats, Floats]:
        """Each seating's probability, and for each table the log of how many times less than 1 the true one's is."""
        totals = np.logaddexp.reduceat(log_odds, starts)
        return np.exp(log_odds - np.repeat(totals, lengths)), totals

    costs, (mean, square) = np.full(amounts.shape[1], PRIOR), np.zeros((2, amounts.shape[1]))
    for step in range(1, STEPS + 1):
        behind = amounts @ costs + stated
        too_close, missed_by = shares(margins - behind)
        # A table costs one question, however far it is from needing none.
        weights = np.repeat(np.where(hidden, WRONG_UNASKED, 1 / (1 + missed_by)), lengths)
        pull = (shares(-behind)[0] + weights * too_close) @ amounts - (costs - PRIOR) / PRIOR_SPREAD**2
        mean, square = pull + MOMENTA[0] * (mean - pull), pull**2 + MOMENTA[1] * (square - pull**2)
        spread = np.sqrt(square / (1 - MOMENTA[1] ** step)) + 1e-9
        costs = np.clip(costs + STEP_SIZE * min(1, 2 * (1 - step / STEPS)) * mean / spread, 0, most)
    return costs


def main(
    count: Annotated[int, typer.Option(min=200, help="How many tables to generate, from seed 0.")] = 12_000,
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path(fitted_costs.__file__),
) -> None:
    """Fit what each oddity of a seating costs, with a back in view and with none."""
    art = plain_art()
    fitted_costs.COSTS.clear()
    # The rivals that matter are those that the costs find likely, so each share of the tables meets newer costs.
    found: list[Example] = []
    for first, last in pairwise(round(count * share) for share in STAGES):
        found += examples((seed, table_view(art, seed, MANNERS[seed % 2])) for seed in range(first, last))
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
