"""Doubts about which cards a table holds, whether or not they would change the score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ginsight.api.referee.case import SEATS, Answers, Seat
from ginsight.api.referee.layout import IN_LINE_GAP
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import QuestionCode, TableCard
from ginsight.api.referee.versions import Scorer, Version
from ginsight.api.referee.wording import either, hand_name
from ginsight.scoring import Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision.reading import Doubt

FAINT = 0.5
"""Confidence below which the reader's card is likelier wrong than right, and may be no card at all."""
BEYOND_DOUBT = 0.99
"""Confidence at which a card stands, although a picture of the same card lies elsewhere on the table."""
MOST_ALTERNATIVES = 4
MOST_GLIMPSES = 6

Seats = Mapping[str, Seat | None]

_WHY = {
    Doubt.COVERED: "Its corner is partly covered.",
    Doubt.COLOUR: "The suit's shape and its colour disagree.",
    Doubt.LETTER: "Its letter means different ranks in different countries.",
    Doubt.TWIN: "Another card was read as the same.",
}


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    cards: Mapping[str, Card] = field(default_factory=dict)
    seats: Seats = field(default_factory=dict)

    def given(self, answers: Answers) -> Answers:
        return answers.naming(self.cards).seating(self.seats)


@dataclass(frozen=True, slots=True)
class OpenPoint:
    """Something that may be other than it is taken to be. It becomes a question if that matters."""

    code: QuestionCode
    text: str
    cards: tuple[TableCard, ...]
    standing: Option
    """The table as it is now taken to be."""
    others: tuple[Option, ...]
    unlikely: tuple[Option, ...] = ()
    """Offered too if the question is asked, but no reason to ask it."""
    always: bool = False
    """Ask even if none of `others` changes the result, as when a hand is short of more than this card."""


def card_doubts(scorer: Scorer, likeliest: Version) -> list[OpenPoint]:
    return [*_glimpses(scorer, likeliest), *_unsure_cards(scorer.table, likeliest)]


def _certain(likeliest: Version) -> set[Card]:
    return {
        each.card
        for each in likeliest.cards
        if each.sure and each.seat is not None and not each.card.is_joker
    }


def _unsure_cards(table: Table, likeliest: Version) -> Iterator[OpenPoint]:
    certain = _certain(likeliest)
    pictured = {
        each.card
        for each in likeliest.hand(None)
        if each.seen and (each.seen.doubt is Doubt.PICTURE or table.number[each.id] in table.topless)
    }
    for each in likeliest.cards:
        if each.sure or each.seat is None:
            continue
        seen = table.seen[table.number[each.id]].best
        if seen.doubt is Doubt.TWIN and each.card in pictured and seen.confidence >= BEYOND_DOUBT:
            continue
        names = [card for card in each.alternatives if card not in certain or card == seen.card]
        others = [Option(card.label, {each.id: card}) for card in names[:MOST_ALTERNATIVES]]
        text = f"Is this {either([each.card.label, *(option.label for option in others)])}?"
        no_card = [Option("Not a card", seats={each.id: None})] * (each.id not in table.case.answers.seats)
        if seen.confidence < FAINT or not each.alternatives:
            others, no_card = others + no_card, []
        why = _WHY.get(seen.doubt or Doubt.UNCLEAR, "")
        standing = Option(each.card.label, {each.id: each.card})
        yield OpenPoint(
            QuestionCode.UNSURE_CARD, f"{text} {why}", (each,), standing, tuple(others), tuple(no_card)
        )


def _glimpses(scorer: Scorer, likeliest: Version) -> Iterator[OpenPoint]:
    """A glimpse, or a card taken for a picture, matters if it lies with a hand that it could complete."""
    table, certain = scorer.table, _certain(likeliest)
    answers = table.case.answers
    hands = {seat: numbers for seat in (*SEATS, None) if (numbers := _real(table, likeliest.hand(seat)))}
    short = sum(len(likeliest.hand(seat)) for seat in SEATS) < 2 * HAND_SIZE
    lying = []
    for number, each in enumerate(table.seen):
        if hands and (each.glimpse or (each.is_picture and short)) and each.id not in answers.seats:
            gaps = {seat: table.layout.gap((number,), hand) for seat, hand in hands.items()}
            seat = min(gaps, key=gaps.__getitem__)
            if seat is not None and gaps[seat] <= (IN_LINE_GAP if each.glimpse else 0):
                lying.append((gaps[seat], each, seat))
    for _, each, seat in sorted(lying, key=lambda item: item[0])[:MOST_GLIMPSES]:
        seen = each.best
        names = [card for card in (seen.card, *seen.alternatives) if card not in certain][:MOST_ALTERNATIVES]
        options = [Option(card.label, {each.id: card}, {each.id: seat}) for card in names]
        if not short:
            options = [option for option in options if scorer.score(option.given(answers)).scored.breakdown]
        if not options:
            continue
        where = hand_name(table, likeliest, seat)
        if seen.doubt is Doubt.SUIT_HIDDEN:
            rank = seen.card.rank_label
            code, text = (
                QuestionCode.HIDDEN_SUIT,
                f"{'An' if rank in 'A8' else 'A'} {rank} in {where}: which suit?",
            )
        elif each.is_picture:
            code, text = (
                QuestionCode.PICTURE,
                f"This {seen.card.label} is the wrong size for the deck. Is it in {where}?",
            )
        else:
            code, text = QuestionCode.GLIMPSE, f"Is this one more card in {where}?"
        card = TableCard(each.id, seen.card, None, each.photo, each.first, False, seen.alternatives)
        yield OpenPoint(
            code, text, (card,), Option("Not a card", seats={each.id: None}), tuple(options), always=short
        )


def _real(table: Table, cards: Sequence[TableCard]) -> tuple[int, ...]:
    return tuple(number for number in table.numbers(cards) if not table.seen[number].is_picture)
