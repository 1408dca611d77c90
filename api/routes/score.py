"""Scoring typed cards."""

from dataclasses import asdict

from fastapi import APIRouter

from ginsight.api import shapes
from ginsight.api.entry import read_entry
from ginsight.api.wire import Json, breakdown_json, cards_json, explained_json
from ginsight.scoring import IllegalPlay, legal_discards, score_hand
from ginsight.scoring.moved import UnclearPile
from ginsight.scoring.rules import PRESETS, SETTINGS

router = APIRouter()


@router.post("/api/v1/score", response_model=shapes.Breakdown, summary="Score typed cards", tags=["Scoring"])
def score(entry: shapes.Entry) -> Json:
    """Work out melds, layoffs, deadwood and points from two revealed hands. Nothing is saved.

    Cards that cannot be the end of a hand get a 422 whose message names the cause and the card. Its code is
    one of `unknown_card`, `repeated_card`, `wrong_count`, `not_a_meld`, `meld_not_in_hand`, `illegal_knock`,
    `discard_needed`, `melds_needed`, `layoff_on_gin`, `impossible_layoffs`, `jokers_off`, `too_many_jokers`,
    `upcard_needed`, `bad_rules`, `bad_entry` and `too_long`.
    """
    return breakdown_json(score_hand(read_entry(dict(entry))))


@router.post("/ui/score", include_in_schema=False)
def explain(entry: shapes.Entry) -> Json:
    """The page asks at every tap, so a hand that is not legal yet is an answer here and not an error."""
    given = read_entry(dict(entry))
    try:
        return explained_json(score_hand(given))
    except IllegalPlay as error:
        drawn = error.code == "discard_needed"
        options = error.options if isinstance(error, UnclearPile) else ()
        return {
            "problem": {"code": error.code, "message": error.message},
            "discards": cards_json(legal_discards(given.knocker, given.rules, given.upcard)) if drawn else [],
            "choices": [explained_json(option) for option in options],
        }


@router.get("/ui/rules", include_in_schema=False)
async def rules() -> Json:
    return {
        "presets": {name: preset.to_dict() for name, preset in PRESETS.items()},
        "settings": [asdict(setting) for setting in SETTINGS],
    }
