"""Whether a card that was laid after a hand was called overturns the call."""

from collections.abc import Collection
from dataclasses import dataclass

from ginsight.api.live.repeat_filter import cards_of
from ginsight.api.referee import Status, Verdict
from ginsight.scoring import Card
from ginsight.scoring.cards import labels


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """The last finding no longer holds. If the table can still be scored, a finding that corrects it follows."""

    message: str
    """Why, for the players, to follow a colon."""


def overturned(called: Verdict, now: Verdict, further: Collection[Card], unread: bool) -> Withdrawal | None:
    """`further` are the cards that have come since the call, and `unread` says that an unreadable one has too.

    Only such a card withdraws a call. Cards that are taken away do not, since every table is cleared in the end.
    """
    asked = {name for question in now.questions for name in question.cards}
    counting = [
        each.card
        for each in now.cards
        if each.card in further and (each.seat is not None or each.id in asked)
    ]
    unnamed = unread and bool(asked - {each.id for each in now.cards})
    being_cleared = now.breakdown is None and not cards_of(called) <= {each.card for each in now.cards}
    if not (counting or unnamed) or being_cleared or _result(now) == _result(called):
        return None
    which = labels(counting) if counting else "a card that cannot be read"
    return Withdrawal(f"{which} appeared and changed the result.")


def _result(verdict: Verdict) -> object:
    breakdown = verdict.breakdown
    return breakdown and (
        verdict.status is Status.SCORED,
        verdict.knocker_seat,
        breakdown.winner,
        breakdown.points,
    )
