"""From a hand as the players entered it to a hand with its score."""

from ginsight.api.entry import read_entry, read_upcard
from ginsight.api.errors import Refusal
from ginsight.api.store.records import Entered, Hand, Line, Override
from ginsight.api.wire import breakdown_json, cards_json
from ginsight.scoring import Breakdown, Entry, IllegalPlay, Outcome, Rules, Side, score_hand, settle


def score_entered(entered: Entered, rules: Rules, game: int) -> Hand:
    _check_one_way(entered)
    upcard = read_upcard(entered.upcard)
    entered = entered.model_copy(update={"upcard": str(upcard) if upcard else None})
    if entered.dead:
        rule = "Dead hand: the stock ran down, so nobody scores."
        return Hand(game=game, entered=entered, kind="dead", winner=None, lines=[], rule=rule)

    breakdown: Breakdown | None = None
    outcome: Outcome | None = None
    try:
        if entered.has_cards:
            fields = entered.model_dump(include={"knocker", "defender", "knocker_melds", "upcard"})
            entry = read_entry(fields, rules)
            entered = _in_our_notation(entered, entry)
            breakdown = score_hand(entry)
            outcome = breakdown.outcome
        elif entered.knocker_count is not None and entered.defender_count is not None:
            counts = (entered.knocker_count, entered.defender_count)
            outcome = settle(*counts, rules, upcard=upcard, big_gin=entered.big_gin)
    except IllegalPlay:
        # Players may agree on what a bad knock costs; its cards are kept as the evidence.
        if entered.override is None:
            raise
    hand = _agreed(entered, entered.override, game) if entered.override else _played(entered, outcome, game)
    return hand.model_copy(update={"breakdown": breakdown_json(breakdown)}) if breakdown else hand


def check_same_score(entered: Entered, given: Rules, own: Rules) -> None:
    """A verdict's entry may bring rules along. The game's decide, but never to the players' surprise."""
    expected, scored = (score_entered(entered, rules, game=1) for rules in (given, own))
    if (expected.winner, expected.points) != (scored.winner, scored.points):
        message = "The hand's rules score it differently from the game's. Leave out rules to use the game's."
        raise Refusal("other_rules", message)


def _played(entered: Entered, outcome: Outcome | None, game: int) -> Hand:
    if outcome is None:
        raise _unclear("Give both hands' cards, both counts, a dead hand or an override.")
    if entered.knocked_by is None:
        raise _unclear("Say who knocked: knocked_by is 0 or 1.")
    winner = {Side.KNOCKER: entered.knocked_by, Side.DEFENDER: 1 - entered.knocked_by, None: None}
    return Hand(
        game=game,
        entered=entered,
        kind=outcome.kind.value,
        winner=winner[outcome.winner],
        lines=[Line(reason=line.reason, points=line.points) for line in outcome.lines],
        rule=outcome.rule,
    )


def _agreed(entered: Entered, override: Override, game: int) -> Hand:
    if not entered.note:
        raise Refusal("note_needed", "An agreed score needs a note that says why.")
    return Hand(
        game=game,
        entered=entered,
        kind="override",
        winner=override.winner,
        lines=[Line(reason="Agreed by the players", points=override.points)],
        rule="Overruled: the players agreed on this score.",
    )


def _check_one_way(entered: Entered) -> None:
    if entered.dead and (entered.has_cards or entered.has_counts or entered.override or entered.big_gin):
        raise _unclear("A dead hand has no cards, counts or points.")
    if entered.has_cards and entered.has_counts:
        raise _unclear("Give either the cards or the two counts, not both.")
    if entered.has_cards and entered.big_gin:
        raise _unclear("big_gin goes with counts. With cards, give all eleven.")
    if (entered.knocker_count is None) != (entered.defender_count is None):
        raise _unclear("Give both knocker_count and defender_count.")


def _in_our_notation(entered: Entered, entry: Entry) -> Entered:
    melds = None if entry.knocker_melds is None else [cards_json(meld) for meld in entry.knocker_melds]
    cards = {"knocker": cards_json(entry.knocker), "defender": cards_json(entry.defender)}
    return entered.model_copy(update={**cards, "knocker_melds": melds})


def _unclear(message: str) -> Refusal:
    return Refusal("invalid_hand", message)
