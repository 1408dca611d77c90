"""Whether two complete hands have lain still for long enough to be called."""

from collections.abc import Iterable, Sequence

from ginsight.api.referee import Verdict
from ginsight.api.referee.verdict import QuestionCode, TableCard
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision.tracking.track import Track

STILL_SECONDS = 0.95
"""About a second, and just under, so that a frame which comes a moment early is not waited out again."""
DOUBTFUL_SECONDS = 1.95
"""With a card in doubt. A better frame may settle it, or the card that is really missing may yet be laid."""

_UNHELPED = frozenset(
    {QuestionCode.WHO_KNOCKED, QuestionCode.UPCARD_NEEDED, QuestionCode.WHICH_MELDS, QuestionCode.AS_LAID}
)
"""Questions that no later frame can answer."""


def held_cards(verdict: Verdict) -> list[TableCard]:
    return [*verdict.hand(0), *verdict.hand(1)]


def is_complete(verdict: Verdict) -> bool:
    """Whether it has a score, or lacks only the upcard. Hands that cannot knock are still being played."""
    return verdict.breakdown is not None or (
        len(held_cards(verdict)) >= 2 * HAND_SIZE
        and any(question.code is QuestionCode.UPCARD_NEEDED for question in verdict.questions)
    )


def tracks_of(cards: Iterable[TableCard], tracks: Sequence[Track]) -> list[Track]:
    names = {each.seen.card for each in cards if each.seen}
    return [track for track in tracks if track.card in names]


def has_settled(verdict: Verdict, tracks: Sequence[Track], last_laid_at: float) -> bool:
    """Every card of both hands must be known to have lain there both before and after the same stretch of time.

    So a card that is only remembered can fill the gaps between its sightings, but can never complete a table.
    """
    still = min(track.until for track in tracks_of(held_cards(verdict), tracks)) - last_laid_at
    doubtful = any(question.code not in _UNHELPED for question in verdict.questions)
    return still >= (DOUBTFUL_SECONDS if doubtful else STILL_SECONDS)
