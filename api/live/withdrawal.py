"""Whether a card that was laid after a hand was called overturns the call."""

from collections.abc import Collection

from ginsight.api.live.settling import cards_of
from ginsight.api.referee import Status, Verdict
from ginsight.scoring import Card
from ginsight.scoring.cards import labels


def overturned(called: Verdict, now: Verdict, further: Collection[Card], unread: bool) -> str | None:
    """Why, if it is. `further` have come since the call, and `unread` says that an unreadable card has too.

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
    return (
        f"{labels(counting) if counting else 'a card that cannot be read'} appeared and changed the result."
    )


def _result(verdict: Verdict) -> object:
    scored = verdict.breakdown
    return scored and (verdict.status is Status.SCORED, verdict.knocker_seat, scored.winner, scored.points)
