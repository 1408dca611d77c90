"""The few payments that clear what several players owe each other."""

from collections.abc import Mapping
from decimal import ROUND_FLOOR, Decimal
from typing import NamedTuple

CENT = Decimal("0.01")


class Transfer(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


def whole_cents(nets: Mapping[str, Decimal]) -> dict[str, Decimal]:
    """Each net to within less than a cent. They add up to nothing, and still do afterwards."""
    rounded = {name: net.quantize(CENT, ROUND_FLOOR) for name, net in nets.items()}
    spare = int(-sum(rounded.values()) / CENT)
    for name in sorted(nets, key=lambda each: (rounded[each] - nets[each], each))[:spare]:
        rounded[name] += CENT
    return rounded


def transfers(nets: Mapping[str, Decimal]) -> list[Transfer]:
    """`nets` are what each is owed, less what they owe. Each payment clears somebody, and the last clears two."""
    left, found = whole_cents(nets), []
    while owing := [name for name in sorted(left) if left[name] < 0]:
        # Two whose amounts match are cleared by one payment.
        matched = ((one, other) for one in owing for other in sorted(left) if left[one] == -left[other])
        payer, payee = next(
            matched, (min(owing, key=left.__getitem__), max(sorted(left), key=left.__getitem__))
        )
        found.append(Transfer(payer, payee, min(-left[payer], left[payee])))
        left[payer] += found[-1].amount
        left[payee] -= found[-1].amount
    return found
