"""The knocker's melds while a saved hand is corrected. Declared ones stay, and inferred ones follow the cards."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel

from ginsight.api.drafts.actions import Drafts
from ginsight.api.drafts.verdict_forms import QuestionJson, question_json
from ginsight.api.errors import Refusal
from ginsight.api.forms.entry import CardsJson
from ginsight.api.forms.fields import GivenMelds
from ginsight.api.games.game import Game
from ginsight.api.games.hand import EnteredHand
from ginsight.api.referee import Verdict
from ginsight.api.referee.case import Melds
from ginsight.api.referee.declared_melds import with_cards_of
from ginsight.api.referee.verdict import QuestionCode
from ginsight.scoring import Card


class CorrectedCardsJson(CardsJson):
    undeclared: bool = False
    """The players have taken back whatever melds were declared."""


class MeldsJson(BaseModel):
    melds: GivenMelds
    """None for the lowest count."""
    inferred: bool
    questions: list[QuestionJson] = []


def melds_for(given: CorrectedCardsJson, game: Game, hand_id: str, drafts: Drafts) -> MeldsJson:
    entry, current, saved = given.entry(game.rules), game.last_change(hand_id), None
    if draft_id := current.hand.entered.draft_id:
        with suppress(Refusal):  # an imported game has no photos, and a reading may be spoilt
            saved = drafts.get(draft_id).verdict
    # As it was last saved with this hand as the knocker's, even if it has been two counts since.
    earlier = [each.hand.entered for each in game.changes if each.hand_id == current.hand_id]
    last = next((each for each in reversed(earlier) if _same_knocker(each, entry.knocker)), None)
    if last and not given.undeclared and not _were_inferred(last, saved):
        return MeldsJson(melds=last.knocker_melds, inferred=False)
    if saved is None:
        unchanged = last and not given.undeclared and sorted(last.knocker or ()) == sorted(entry.knocker)
        return MeldsJson(melds=last.knocker_melds if last and unchanged else None, inferred=True)
    case = with_cards_of(entry, saved.case)
    if last or given.undeclared:
        case = replace(case, answers=replace(case.answers, melds=None))
    verdict = drafts.judge(case)
    asked = [
        each for each in verdict.questions if each.code in (QuestionCode.WHICH_MELDS, QuestionCode.AS_LAID)
    ]
    return MeldsJson(
        melds=verdict.entry.knocker_melds,
        inferred=verdict.melds_inferred,
        questions=[*map(question_json, asked)],
    )


def _same_knocker(entered: EnteredHand, hand: Collection[Card]) -> bool:
    return len({*hand} & {*(entered.knocker or ())}) > len({*hand} & {*(entered.defender or ())})


def _were_inferred(entered: EnteredHand, saved: Verdict | None) -> bool:
    """Programs and earlier releases do not say. Then they were, if the photo's were and nobody has rearranged them."""
    if entered.melds_inferred is not None:
        return entered.melds_inferred
    if entered.draft_id is None or saved is None:
        return entered.draft_id is not None
    unchanged = {*(entered.knocker or ())} & {*saved.entry.knocker}

    def shape(melds: Melds | None) -> set[frozenset[Card]]:
        return {frozenset(unchanged.intersection(meld)) for meld in melds or ()}

    return saved.melds_inferred and shape(entered.knocker_melds) == shape(saved.entry.knocker_melds)
