"""What holds for a photographed or called hand until it is saved: whose its cards are, and when it is on the sheet."""

from collections.abc import Collection
from dataclasses import replace

from ginsight.api.drafts.progress import Gist, Progress
from ginsight.api.games.game import Game
from ginsight.api.games.hand import ScoredHand
from ginsight.api.live.repeat_filter import SAME_DEAL
from ginsight.api.referee import Case, Seat, Status, Verdict, judge
from ginsight.api.referee.case import other
from ginsight.api.referee.verdict import QuestionCode
from ginsight.scoring import Card, Side

Owners = tuple[int, int]
"""The player of each seat."""


def same_deal(one: Collection[Card], another: Collection[Card]) -> bool:
    return len({*one} & {*another}) >= SAME_DEAL


def gist_of(verdict: Verdict) -> Gist:
    seat, breakdown = verdict.knocker_seat, verdict.breakdown
    cards = (*verdict.entry.knocker, *verdict.entry.defender)
    if breakdown is None:
        return Gist(cards=cards, knocker_seat=seat)
    return Gist(
        cards=cards,
        knocker_seat=seat,
        counts=(breakdown.knocker.count, breakdown.defender.count),
        winner_seat={Side.KNOCKER: seat, Side.DEFENDER: other(seat), None: None}[breakdown.winner],
        points=breakdown.points,
        settled=verdict.status is Status.SCORED,
    )


def owners_when(player: int, seat: Seat) -> Owners:
    """Both owners, given that `player` holds the cards at `seat`."""
    return (player, 1 - player) if seat == 0 else (1 - player, player)


def following_the_cards(owners: Owners | None, before: Verdict, after: Verdict) -> Owners | None:
    """Players own cards, not seats. If a further photo has the referee number the hands anew, they follow."""
    seats = {each.id: each.seat for each in before.cards if each.seat is not None}
    stayed = [
        each.seat == seats[each.id] for each in after.cards if each.seat is not None and each.id in seats
    ]
    return owners[::-1] if owners and stayed.count(False) > stayed.count(True) else owners


def judge_keeping_knocker(case: Case, before: Verdict) -> Verdict:
    """Judge a corrected case. The hand that was shown as the knocker's stays so, unless the players are asked."""
    after = judge(case)
    if case.answers.knocker is not None or before.breakdown is None or _asks_who(before) or _asks_who(after):
        return after
    if after.breakdown and after.knocker_seat == before.knocker_seat:
        return after
    return judge(replace(case, answers=replace(case.answers, knocker=before.knocker_seat)))


def entered_otherwise(progress: Progress, game: Game) -> bool:
    """Whether the sheet has gained this very hand, as two counts, as typed cards or from another photo.

    It is worked out afresh each time, so deleting that hand brings this one back.
    """
    standing = game.hands()
    added = [
        each
        for each in game.changes[progress.revision :]
        if each.action == "add" and each.hand_id in standing
    ]
    return any(_is_same_hand(progress, each.hand, next_saved=each is added[0]) for each in added)


def known_hands(progress: Progress, game: Game) -> list[str]:
    """The ids of the hands that were saved before this one was begun, and so cannot be it."""
    return [each.hand_id for each in game.changes[: progress.revision] if each.action == "add"]


def has_counts_of(hand: ScoredHand, gist: Gist) -> bool:
    return gist.counts == (hand.entered.knocker_count, hand.entered.defender_count)


def _is_same_hand(progress: Progress, hand: ScoredHand, next_saved: bool) -> bool:
    """When in doubt it is not: the players are then asked as they save."""
    if progress.knocked_by not in (None, hand.entered.knocked_by):
        return False
    if not hand.entered.has_cards:
        return next_saved and has_counts_of(hand, progress.gist)
    untouched = progress.called and not progress.undo
    return same_deal(hand.entered.cards, progress.gist.cards) and (
        untouched or hand.points == progress.gist.points
    )


def _asks_who(verdict: Verdict) -> bool:
    return any(question.code == QuestionCode.WHO_KNOCKED for question in verdict.questions)
