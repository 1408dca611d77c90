"""Doubts about whose cards are whose, whether or not they would change the score."""

from collections.abc import Iterator, Sequence

from ginsight.api.referee.case import SEATS, Seat
from ginsight.api.referee.doubts import OpenPoint, Option, Seats
from ginsight.api.referee.seating import FIRST_MISSING, size_cost
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import QuestionCode, TableCard
from ginsight.api.referee.versions import Scorer, Version
from ginsight.api.referee.wording import hand_name, named, sentence
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.melds import SHORTEST_MELD

CLOSE_CALL = 3.5
"""A seating that costs this little more than the one scored, so is up to about 30 times rarer, is a doubt."""
ILLEGAL_TABLE = 3.0
"""On top, for a seating under which the players would have made an illegal knock without noticing."""
SPECK = 0.75
"""Confidence below which a twenty-first card is far likelier a pip or a pattern than a forgotten discard."""


def owner_doubts(scorer: Scorer, likeliest: Version) -> list[OpenPoint]:
    table = scorer.table
    doubts = [*_lone_cards(table, likeliest), *_possible_pictures(table, likeliest)]
    offered = [option.seats for doubt in doubts for option in doubt.others]
    by_cards: dict[frozenset[str], list[Seats]] = {}
    for moves in _close_calls(scorer, likeliest):
        if moves not in offered:
            offered.append(moves)
            by_cards.setdefault(frozenset(moves), []).append(moves)
    for ids, alternatives in by_cards.items():
        cards = [each for each in likeliest.cards if each.id in ids]
        text = f"Whose {'is' if len(cards) == 1 else 'are'} {named(cards)}?"
        first, seat = cards[0], alternatives[0][cards[0].id]
        if len(cards) == 1 and first.seat is None and seat is not None:
            text = f"{first.card.label} was left out. Is it a card in {hand_name(table, likeliest, seat)}?"
        doubts.append(_doubt(table, likeliest, QuestionCode.WHOSE_CARDS, text, cards, alternatives))
    return doubts


def _doubt(
    table: Table,
    likeliest: Version,
    code: QuestionCode,
    text: str,
    cards: Sequence[TableCard],
    alternatives: Sequence[Seats],
) -> OpenPoint:
    def option(seats: Seats) -> Option:
        phrases = []
        for seat in (*SEATS, None):
            if there := [each for each in cards if each.id in seats and seats[each.id] == seat]:
                where = "in neither hand" if seat is None else f"in {hand_name(table, likeliest, seat)}"
                subject = named(there) if len(there) < len(cards) else "all" * (len(cards) > 1)
                phrases.append(f"{subject} {where}".strip())
        return Option(sentence(", ".join(phrases)), seats=seats)

    standing = option({each.id: each.seat for each in cards})
    return OpenPoint(code, text, tuple(cards), standing, tuple(map(option, alternatives)))


def _lone_cards(table: Table, likeliest: Version) -> Iterator[OpenPoint]:
    """A single card is the easiest to give to the wrong owner, so these are doubts whatever they cost."""
    by_number = {table.number[each.id]: each for each in likeliest.cards if each.seen}
    strays: dict[Seat, list[tuple[TableCard, str]]] = {}
    clumps = [clump for clump in table.clumps if clump[0] in by_number]
    for clump in clumps:
        card = by_number[clump[0]]
        if len(clump) > 1 or card.id in table.case.answers.seats:
            continue
        name, whole = card.card.label, table.seen[clump[0]].best.whole
        in_line = [
            seat
            for seat in SEATS
            if table.layout.on_line(
                clump[0], [pile for pile in clumps if pile != clump and by_number[pile[0]].seat == seat]
            )
        ]
        if card.seat is None:
            if whole and in_line:
                text = f"{name} lies with {hand_name(table, likeliest, in_line[0])}. Is it in the hand, or a discard?"
                yield _doubt(
                    table,
                    likeliest,
                    QuestionCode.LONE_CARD,
                    text,
                    [card],
                    [{card.id: seat} for seat in in_line],
                )
        elif not whole:
            text = f"Only part of {name} shows. Is it a real card, and in this hand?"
            strays.setdefault(card.seat, []).append((card, text))
        elif card.seat not in in_line:
            text = f"{name} lies apart from {hand_name(table, likeliest, card.seat)}. Is it in the hand, or a discard?"
            strays.setdefault(card.seat, []).append((card, text))
    for seat, found in strays.items():
        cards, text = [card for card, _ in found], found[0][1]
        if len(cards) > 1:
            text = f"{named(cards)} lie apart or show only in part. Are they in {hand_name(table, likeliest, seat)}?"
        yield _doubt(
            table, likeliest, QuestionCode.LONE_CARD, text, cards, [{card.id: None} for card in cards]
        )


def _possible_pictures(table: Table, likeliest: Version) -> Iterator[OpenPoint]:
    """A pile in which no card shows whole counts unasked only if it is a meld's size and lies in line."""
    held = {table.number[each.id]: each for each in likeliest.cards if each.seen and each.seat is not None}
    for clump in table.clumps:
        cards = [held[number] for number in clump if number in held and number in table.topless]
        if len(cards) < 2 or any(each.id in table.case.answers.seats for each in cards):
            continue
        rest = [
            other
            for other in table.clumps
            if other != clump and other[0] in held and held[other[0]].seat == cards[0].seat
        ]
        apart = rest and not any(table.layout.spacing(clump, other).in_line for other in rest)
        if apart or len(cards) < SHORTEST_MELD:
            text = f"None of {named(cards)} shows whole. Are they real cards, and in this hand?"
            yield _doubt(
                table,
                likeliest,
                QuestionCode.PICTURE,
                text,
                cards,
                [dict.fromkeys(each.id for each in cards)],
            )


def _close_calls(scorer: Scorer, likeliest: Version) -> Iterator[Seats]:
    """The moves that lead to each seating nearly as likely as the one scored, the likeliest first."""
    table = scorer.table
    answers = table.case.answers
    free = [each for each in likeliest.cards if each.seen and each.id not in answers.seats]
    costed = []
    for seating in table.seatings:
        moves = {
            each.id: seat for each in free if (seat := seating.seats.get(table.number[each.id])) != each.seat
        }
        seats = [moves.get(each.id, each.seat) for each in likeliest.cards]
        cost = seating.cost + size_cost(seats.count(0), seats.count(1))
        costed.append((cost, moves, len(seats) - seats.count(None)))
    standing = min(cost for cost, moves, _ in costed if not moves)
    for cost, moves, held in sorted(costed, key=lambda item: item[0]):
        # A full count of twenty never silences piles that lie better with one card missing.
        margin = FIRST_MISSING if held == 2 * HAND_SIZE - 1 and likeliest.scored.breakdown else CLOSE_CALL
        if not moves or cost > standing + margin:
            continue
        if held > 2 * HAND_SIZE and _only_specks(scorer, likeliest, moves):
            continue
        unlikely = held == 2 * HAND_SIZE and cost + ILLEGAL_TABLE > standing + margin
        if not unlikely or scorer.score(answers.seating(moves)).scored.breakdown:
            yield moves


def _only_specks(scorer: Scorer, likeliest: Version, moves: Seats) -> bool:
    """Whether these moves only add faint cards to two full hands, which could then not be scored."""
    table = scorer.table
    no_jokers = not table.case.rules.jokers
    faint = all(
        seen.confidence < SPECK or (no_jokers and seen.card.is_joker and not seen.sure)
        for seen in (table.seen[table.number[name]].best for name in moves)
    )
    if not faint or not likeliest.scored.breakdown:
        return False
    return not scorer.score(table.case.answers.seating(moves)).scored.breakdown
