"""Money, kept exact: a stake is a decimal, and nothing is ever rounded."""

import re
from decimal import Decimal

from ginsight.scoring.errors import MalformedInput, quoted

NOTHING = Decimal(0)

PLACES = 4
"""After the point. A tenth of a cent a point is a usual stake, and a quarter of a cent needs four."""
_DIGITS = 9
"""Before the point. With these, a lifetime of games stays within the 28 digits that `Decimal` keeps exact."""
_HIGHEST_STAKE = 1000
"""A point. A game would cost some hundreds of thousands, which is play money in a few currencies."""
_AMOUNT = re.compile(rf"(?=.*[0-9])[0-9]{{0,{_DIGITS}}}([.,][0-9]{{0,{PLACES}}})?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def parse_amount(text: str) -> Decimal:
    """A stake or a debt as a player types it, with a decimal point or comma."""
    text = text.strip()
    if _THOUSANDS.fullmatch(text):
        whole, fraction = text[:-4], text[-3:]
        either = f"{whole}{fraction} or {plain_amount_text(Decimal(f'{whole}.{fraction}'))}"
        raise MalformedInput("bad_amount", f"{quoted(text)} could mean two amounts. Write {either}.")
    if not _AMOUNT.fullmatch(text):
        raise MalformedInput(
            "bad_amount",
            f"{quoted(text)} is not an amount. Write a number such as 0.05, "
            f"with no currency and at most {PLACES} decimals.",
        )
    return Decimal(text.replace(",", "."))


def parse_stake(text: str) -> Decimal:
    # No stake is in the thousands, so only a last 0, which a decimal would not need, can raise that doubt.
    text = text.strip()
    stake = parse_amount(
        f"{text}0" if _THOUSANDS.fullmatch(text) and text[-4] == "." and text[-1] != "0" else text
    )
    if stake > _HIGHEST_STAKE:
        raise MalformedInput(
            "bad_amount", f"The stake is for one point, and can be at most {_HIGHEST_STAKE}."
        )
    return stake


def amount_text(amount: Decimal) -> str:
    """Every digit that matters, and otherwise as money is written: 12, 12.50, 0.125."""
    whole, _, fraction = f"{amount + 0:f}".partition(".")  # adding 0 drops the sign of a negative zero
    fraction = fraction.rstrip("0")
    return f"{whole}.{fraction:0<2}" if fraction else whole


def plain_amount_text(amount: Decimal) -> str:
    """As it can be typed in again: 1.125 gets a fourth decimal, so that nobody reads thousands."""
    text = amount_text(amount)
    return f"{text}0" if _THOUSANDS.fullmatch(text) else text
