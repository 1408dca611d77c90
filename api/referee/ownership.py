"""Doubts about whose cards are whose, whether or not they would change the score."""

from collections.abc import Iterator, Sequence

from ginsight.api.referee.case import SEATS, Seat
from ginsight.api.referee.doubts import Option, Seats, Uncertainty
from ginsight.api.referee.ruling import Ruling, Scorer
from ginsight.api.referee.seating import FIRST_MISSING, size_cost
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import TableCard
from ginsight.api.referee.wording import hand_name, named, sentence
from ginsight.scoring.breakdown import HAND_SIZE

CLOSE_CALL = 3.5
"""A seating that costs this little more than the one scored, so is up to about 30 times rarer, is a doubt."""
ILLEGAL_TABLE = 3.0
"""On top, for a seating under which the players would have made an illegal knock without noticing."""


def owner_doubts(scorer: Scorer, ruling: Ruling) -> list[Uncertainty]:
    table = scorer.table
    doubts = list(_lone_cards(table, ruling))
    offered = [option.seats for doubt in doubts for option in doubt.others]
    by_cards: dict[frozenset[str], list[Seats]] = {}
    for moves in _close_calls(scorer, ruling):
        if moves not in offered:
            offered.append(moves)
            by_cards.setdefault(frozenset(moves), []).append(moves)
    for ids, alternatives in by_cards.items():
        cards = [each for each in ruling.cards if each.id in ids]
        text = f"Whose {'is' if len(cards) == 1 else 'are'} {named(cards)}?"
        first, seat = cards[0], alternatives[0][cards[0].id]
        if len(cards) == 1 and first.seat is None and seat is not None:
            text = f"{first.card.label} was left out. Is it a card in {hand_name(table, ruling, seat)}?"
        doubts.append(_doubt(table, ruling, "whose_cards", text, cards, alternatives))
    return doubts


def _doubt(
    table: Table,
    ruling: Ruling,
    code: str,
    text: str,
    cards: Sequence[TableCard],
    alternatives: Sequence[Seats],
) -> Uncertainty:
    def option(seats: Seats) -> Option:
        phrases = []
        for seat in (*SEATS, None):
            if there := [each for each in cards if each.id in seats and seats[each.id] == seat]:
                where = "in neither hand" if seat is None else f"in {hand_name(table, ruling, seat)}"
                subject = named(there) if len(there) < len(cards) else "all" * (len(cards) > 1)
                phrases.append(f"{subject} {where}".strip())
        return Option(sentence(", ".join(phrases)), seats=seats)

    standing = option({each.id: each.seat for each in cards})
    return Uncertainty(code, text, tuple(cards), standing, tuple(map(option, alternatives)))


def _lone_cards(table: Table, ruling: Ruling) -> Iterator[Uncertainty]:
    """A single card is the easiest to give to the wrong owner, so these are doubts whatever they cost."""
    by_number = {table.number[each.id]: each for each in ruling.cards if each.seen}
    strays: dict[Seat, list[tuple[TableCard, str]]] = {}
    for clump in table.clumps:
        card = by_number[clump[0]]
        if len(clump) > 1 or card.id in table.case.answers.seats:
            continue
        name, whole = card.card.label, table.seen[clump[0]].best.whole
        in_line = {
            by_number[neighbour[0]].seat
            for neighbour in table.clumps
            if neighbour != clump and table.layout.spacing(clump, neighbour).in_line
        }
        if card.seat is None:
            if whole and (seats := [seat for seat in SEATS if seat in in_line]):
                text = (
                    f"{name} lies with {hand_name(table, ruling, seats[0])}. Is it in the hand, or a discard?"
                )
                yield _doubt(table, ruling, "lone_card", text, [card], [{card.id: seat} for seat in seats])
        elif not whole:
            text = f"Only part of {name} shows. Is it a real card, and in this hand?"
            strays.setdefault(card.seat, []).append((card, text))
        elif card.seat not in in_line:
            text = f"{name} lies apart from {hand_name(table, ruling, card.seat)}. Is it in the hand, or a discard?"
            strays.setdefault(card.seat, []).append((card, text))
    for seat, found in strays.items():
        cards, text = [card for card, _ in found], found[0][1]
        if len(cards) > 1:
            text = f"{named(cards)} lie apart or show only in part. Are they in {hand_name(table, ruling, seat)}?"
        yield _doubt(table, ruling, "lone_card", text, cards, [{card.id: None} for card in cards])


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
        cost = seating.cost + size_cost(seats.count(0), seats.count(1))
        costed.append((cost, moves, len(seats) - seats.count(None)))
    standing = min(cost for cost, moves, _ in costed if not moves)
    for cost, moves, held in sorted(costed, key=lambda item: item[0]):
        # A full count of twenty never silences piles that lie better with one card missing.
        margin = FIRST_MISSING if held == 2 * HAND_SIZE - 1 and ruling.scored.breakdown else CLOSE_CALL
        if not moves or cost > standing + margin:
            continue
        unlikely = held == 2 * HAND_SIZE and cost + ILLEGAL_TABLE > standing + margin
        if not unlikely or scorer.rule(answers.seating(moves)).scored.breakdown:
            yield moves
