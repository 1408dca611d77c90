"""Scoring typed cards and counts."""

from fastapi import APIRouter

from ginsight.api.forms.entry import CardListJson, CountsJson, EntryJson, TypedCardsJson
from ginsight.api.forms.fields import card_names
from ginsight.api.routes.services import Served
from ginsight.api.typed.actions import try_cards, try_counts
from ginsight.api.typed.explained import (
    ExplainedJson,
    OutcomeJson,
    RuleBookJson,
    UnscoredJson,
    explained_json,
)
from ginsight.api.typed.guide import GuideJson, RulesJson
from ginsight.scoring import parse_cards, score_hand
from ginsight.scoring.guide import guide
from ginsight.scoring.rules import PRESETS, SETTINGS

router = APIRouter(tags=["Scoring"])


@router.post("/api/v1/score", summary="Score typed cards")
async def score(served: Served, entry: EntryJson) -> ExplainedJson:
    """Work out melds, layoffs, deadwood and points from two revealed hands. Nothing is saved.

    Cards that cannot be the end of a hand get a 422 whose message names the cause and the card. Its code is
    one of `unknown_card`, `repeated_card`, `wrong_count`, `not_a_meld`, `meld_not_in_hand`, `illegal_knock`,
    `discard_needed`, `melds_needed`, `layoff_on_gin`, `impossible_layoffs`, `jokers_off`, `too_many_jokers`,
    `upcard_needed`, `missed_not_in_hand`, `bad_rules`, `bad_entry` and `too_long`.
    """
    return await served.run(lambda: explained_json(score_hand(entry.under_own_rules())))


@router.post("/ui/score")
async def explain(served: Served, entry: EntryJson) -> ExplainedJson | UnscoredJson:
    return await served.run(try_cards, entry.under_own_rules())


@router.post("/ui/score/counts")
async def score_counts(counts: CountsJson) -> OutcomeJson:
    return try_counts(counts)


@router.post("/ui/cards")
async def read_typed_cards(typed: TypedCardsJson) -> CardListJson:
    return CardListJson(cards=card_names(parse_cards(typed.text)))


@router.post("/ui/help")
async def help_topics(terms: RulesJson) -> GuideJson:
    return GuideJson.model_validate({"topics": guide(terms.rules)})


@router.get("/ui/rules")
async def rules() -> RuleBookJson:
    return RuleBookJson(presets=PRESETS, settings=SETTINGS)
