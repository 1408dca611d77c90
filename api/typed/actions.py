"""What typed cards or counts would score, with nothing saved."""

from ginsight.api.forms.breakdown import lines_json
from ginsight.api.forms.entry import CountsJson
from ginsight.api.forms.fields import card_names
from ginsight.api.forms.refusal import ErrorJson
from ginsight.api.typed.arranged import arranged_json, over_limit_json
from ginsight.api.typed.explained import ExplainedJson, OutcomeJson, UnscoredJson, explained_json
from ginsight.scoring import Entry, IllegalPlay, legal_discards, score_hand, settle
from ginsight.scoring.moved import UnclearPile
from ginsight.scoring.rules import STANDARD
from ginsight.scoring.rulings import over_limit, unscored_hands, why_lines


def try_cards(entry: Entry) -> ExplainedJson | UnscoredJson:
    """The page asks at every tap, so a hand that is not legal yet is an answer here and not an error."""
    try:
        return explained_json(score_hand(entry))
    except IllegalPlay as error:
        drawn = error.code == "discard_needed"
        options = error.options if isinstance(error, UnclearPile) else ()
        over = over_limit(entry) if error.code == "illegal_knock" else None
        hands = {side: arranged_json(hand, entry.rules) for side, hand in unscored_hands(entry, over).items()}
        return UnscoredJson(
            problem=ErrorJson(code=error.code, message=error.message),
            discards=card_names(legal_discards(entry.knocker, entry.rules, entry.upcard)) if drawn else [],
            choices=[explained_json(option) for option in options],
            hands=hands,
            over_limit=over_limit_json(over, entry) if over else None,
        )


def try_counts(counts: CountsJson) -> OutcomeJson:
    rules = counts.rules or STANDARD
    outcome = settle(
        counts.knocker_count, counts.defender_count, rules, upcard=counts.upcard, big_gin=counts.big_gin
    )
    return OutcomeJson(
        kind=outcome.kind,
        winner=outcome.winner,
        points=outcome.points,
        lines=lines_json(outcome.lines),
        why_lines=why_lines(outcome, (counts.knocker_count, counts.defender_count), rules),
        rule=outcome.rule,
    )
