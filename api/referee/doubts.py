"""Everything about a table that might be otherwise, whether or not it would change the score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ginsight.api.referee.case import SEATS, Answers, Seat
from ginsight.api.referee.layout import IN_LINE_GAP
from ginsight.api.referee.ruling import Ruling, Scorer
from ginsight.api.referee.seating import size_cost
from ginsight.api.referee.table import FAINT, Table
from ginsight.api.referee.verdict import TableCard
from ginsight.api.referee.wording import either, hand_name, named, sentence
from ginsight.scoring import Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision.reading import Doubt

CLOSE_CALL = 3.5
"""A seating that costs this little more than the one scored, so is up to about 30 times rarer, is a doubt."""
ILLEGAL_TABLE = 3.0
"""On top, for a seating under which the players would have made an illegal knock without noticing."""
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
class Uncertainty:
    code: str
    text: str
    cards: tuple[TableCard, ...]
    standing: Option
    """The table as it is now taken to be."""
    others: tuple[Option, ...]
    always: bool = False
    """Ask even if none of `others` changes the result, as when a hand is short of more than this card."""


def uncertainties(scorer: Scorer, ruling: Ruling) -> list[Uncertainty]:
    table = scorer.table
    return [*_glimpses(scorer, ruling), *_unsure_cards(table, ruling), *_whose_cards(scorer, ruling)]


def _certain(ruling: Ruling) -> set[Card]:
    return {
        each.card for each in ruling.cards if each.sure and each.seat is not None and not each.card.is_joker
    }


def _unsure_cards(table: Table, ruling: Ruling) -> Iterator[Uncertainty]:
    certain = _certain(ruling)
    pictured = {each.best.card for each in table.seen if each.is_picture}
    for each in ruling.cards:
        if each.sure or each.seat is None:
            continue
        seen = table.seen[table.number[each.id]].best
        names = [card for card in each.alternatives if card not in certain or card == seen.card]
        others = [Option(card.label, {each.id: card}) for card in names[:MOST_ALTERNATIVES]]
        text = f"Is this {either([each.card.label, *(option.label for option in others)])}?"
        if each.id not in table.case.answers.seats and (seen.confidence < FAINT or not each.alternatives):
            if seen.doubt is Doubt.PICTURE or (seen.doubt is Doubt.TWIN and seen.card in pictured):
                continue
            others.append(Option("Not a card", seats={each.id: None}))
        why = _WHY.get(seen.doubt or Doubt.UNCLEAR, "")
        standing = Option(each.card.label, {each.id: each.card})
        yield Uncertainty("unsure_card", f"{text} {why}", (each,), standing, tuple(others))


def _glimpses(scorer: Scorer, ruling: Ruling) -> Iterator[Uncertainty]:
    """A glimpse, or a card taken for a picture, matters if it lies with a hand that it could complete."""
    table, certain = scorer.table, _certain(ruling)
    answers = table.case.answers
    hands = {seat: numbers for seat in (*SEATS, None) if (numbers := _real(table, ruling.hand(seat)))}
    short = sum(len(ruling.hand(seat)) for seat in SEATS) < 2 * HAND_SIZE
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
            options = [option for option in options if scorer.rule(option.given(answers)).scored.breakdown]
        if not options:
            continue
        where = hand_name(table, ruling, seat)
        if seen.doubt is Doubt.SUIT_HIDDEN:
            rank = seen.card.rank_label
            code, text = "hidden_suit", f"{'An' if rank in 'A8' else 'A'} {rank} in {where}: which suit?"
        elif each.is_picture:
            code, text = (
                "picture",
                f"This {seen.card.label} is the wrong size for the deck. Is it in {where}?",
            )
        else:
            code, text = "glimpse", f"Is this one more card in {where}?"
        card = TableCard(each.id, seen.card, None, each.photo, each.first, False, seen.alternatives)
        yield Uncertainty(
            code, text, (card,), Option("Not a card", seats={each.id: None}), tuple(options), short
        )


def _real(table: Table, cards: Sequence[TableCard]) -> tuple[int, ...]:
    return tuple(number for number in table.numbers(cards) if not table.seen[number].is_picture)


def _whose_cards(scorer: Scorer, ruling: Ruling) -> Iterator[Uncertainty]:
    table = scorer.table
    by_cards: dict[frozenset[str], list[Seats]] = {}
    texts: dict[frozenset[str], tuple[str, str]] = {}
    for card, seat, code, text in _lone_cards(table, ruling):
        by_cards.setdefault(frozenset([card.id]), []).append({card.id: seat})
        texts[frozenset([card.id])] = code, text
    for moves in _close_calls(scorer, ruling):
        if moves not in by_cards.setdefault(frozenset(moves), []):
            by_cards[frozenset(moves)].append(moves)

    for ids, alternatives in by_cards.items():
        cards = tuple(each for each in ruling.cards if each.id in ids)
        whose = f"Whose {'is' if len(cards) == 1 else 'are'} {named(cards)}?"
        code, text = texts.get(ids, ("whose_cards", whose))
        standing, *others = [
            Option(_placing(table, ruling, cards, seats), seats=seats)
            for seats in ({each.id: each.seat for each in cards}, *alternatives)
        ]
        yield Uncertainty(code, text, cards, standing, tuple(others))


def _placing(table: Table, ruling: Ruling, cards: Sequence[TableCard], seats: Seats) -> str:
    phrases = []
    for seat in (*SEATS, None):
        if there := [each for each in cards if seats[each.id] == seat]:
            where = "in neither hand" if seat is None else f"in {hand_name(table, ruling, seat)}"
            phrases.append(where if len(there) == len(cards) else f"{named(there)} {where}")
    return sentence(", ".join(phrases))


def _lone_cards(table: Table, ruling: Ruling) -> Iterator[tuple[TableCard, Seat | None, str, str]]:
    """A single card is the easiest to give to the wrong owner, so these are asked whatever they cost."""
    layout, by_number = table.layout, {table.number[each.id]: each for each in ruling.cards if each.seen}
    for clump in table.clumps:
        card = by_number[clump[0]]
        if len(clump) > 1 or card.id in table.case.answers.seats:
            continue
        name = card.card.label
        in_line = {
            by_number[neighbour[0]].seat
            for neighbour in table.clumps
            if neighbour != clump and layout.spacing(clump, neighbour).in_line
        }
        if card.seat is None:
            for seat in SEATS:
                if seat in in_line and table.seen[clump[0]].best.whole:
                    where = hand_name(table, ruling, seat)
                    yield card, seat, "lone_card", f"{name} lies with {where}. Is it the discard?"
        elif not table.seen[clump[0]].best.whole:
            yield card, None, "lone_card", f"Only part of {name} shows. Is it a real card, and in this hand?"
        elif card.seat not in in_line:
            where = hand_name(table, ruling, card.seat)
            yield card, None, "lone_card", f"{name} lies apart from {where}. Is it in the hand, or a discard?"


def _close_calls(scorer: Scorer, ruling: Ruling) -> Iterator[Seats]:
    """The moves that lead to each seating nearly as likely as the one scored, the likeliest first."""
    table = scorer.table
    answers = table.case.answers
    free = [each for each in ruling.cards if each.seen and each.id not in answers.seats]
    costed = []
    for seating in table.seatings:
        moves = {
            each.id: seat for each in free if (seat := seating.seats.get(table.number[each.id])) != each.seat
        }
        seats = [moves.get(each.id, each.seat) for each in ruling.cards]
        costed.append(
            (seating.cost + size_cost(seats.count(0), seats.count(1)), moves, len(seats) - seats.count(None))
        )
    standing = min(cost for cost, moves, _ in costed if not moves)
    for cost, moves, held in sorted(costed, key=lambda item: item[0]):
        if not moves or cost > standing + CLOSE_CALL:
            continue
        all_there = held == 2 * HAND_SIZE
        if (
            all_there
            and cost + ILLEGAL_TABLE > standing + CLOSE_CALL
            and not scorer.rule(answers.seating(moves)).scored.breakdown
        ):
            continue
        yield moves
