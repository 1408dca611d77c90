"""The table as the photos show it, and as the players' answers amend it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ginsight.api.referee.case import SEATS, Answers, Case, PhotoSide, Seat, other
from ginsight.api.referee.layout import Floats, Group, Layout
from ginsight.api.referee.seating import FALSE_CARD, MOST_SHAKY, Seating, seatings, trimmed
from ginsight.api.referee.sightings import Sighting, sightings
from ginsight.api.referee.verdict import TableCard
from ginsight.scoring import Card

SLIVER = 0.3
"""Share of a card inside the frame, below which it was hardly meant to be in the photo."""
CLEARLY_TOWARD = 0.35
"""Cosine between a named side and the line between the hands. Less, and the name fits neither hand."""


class Table:
    """Seats come from the photos alone, so that an answer moves no card but those it names."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.seen = sightings(case)
        self.number = {each.id: number for number, each in enumerate(self.seen)}
        self.layout = Layout(
            [each.best.place for each in self.seen],
            [each.frame for each in self.seen],
            [each.best.pile for each in self.seen],
        )
        cards = [
            number
            for number, each in enumerate(self.seen)
            if not each.glimpse and not each.is_picture and each.frame < len(case.readings)
        ]
        piles = self.layout.piles(cards)
        self.clumps = [clump for pile in piles for clump in self.layout.clumps(pile)]
        whole = {number for number in cards if self.seen[number].best.whole}
        topped = [group for group in (*piles, *self.layout.clumps(cards)) if whole.intersection(group)]
        self.topless = set(cards).difference(*topped)
        """The cards of piles in which none shows whole: maybe pictures that the reader took for cards."""
        self._shaky = {number for number in cards if self._is_shaky(self.seen[number])}
        self.seatings = self._seatings()
        self.told, self.sides = self._sides()

    @property
    def in_one_photo(self) -> bool:
        return len(self.case.readings) == 1

    def cards(self, answers: Answers) -> tuple[TableCard, ...]:
        """Every card, as named and seated after these answers. A glimpse is no card until it has a seat."""
        seats = self.seatings[0].seats
        found = [
            TableCard(
                each.id,
                answers.cards.get(each.id, each.best.card),
                answers.seats.get(each.id, seats.get(number)),
                each.photo,
                each.first,
                each.best.sure or each.id in answers.cards,
                each.best.alternatives,
            )
            for number, each in enumerate(self.seen)
            if not each.glimpse or answers.seats.get(each.id) is not None
        ]
        typed = [
            TableCard(name, answers.cards.get(name, card), answers.seats.get(name, seat))
            for number, (card, seat) in enumerate(answers.added)
            for name in [f"+{number}"]
        ]
        # A close-up may find a card that the players have already put in.
        given = {
            each.card
            for each in (*found, *typed)
            if each.seat is not None and (not each.seen or each.id in answers.cards)
        }
        found = [
            each
            for each in found
            if each.photo < len(self.case.readings) or each.id in answers.cards or each.card not in given
        ]
        return self._without_twins([*found, *typed])

    def numbers(self, cards: Iterable[TableCard]) -> Group:
        """Where in the layout these cards are. Those that were typed in are nowhere."""
        return tuple(self.number[each.id] for each in cards if each.seen)

    def _without_twins(self, cards: list[TableCard]) -> tuple[TableCard, ...]:
        """A deck has one of each card, so the less certain of two twins is taken for its next likeliest."""
        held = {each.card for each in cards if each.seat is not None}
        claimed: set[Card] = {each.card for each in cards if each.seat is not None and each.sure}
        unsure = [each for each in cards if each.seat is not None and not each.sure]
        renamed = {}
        for each in sorted(unsure, key=lambda each: -self.seen[self.number[each.id]].best.confidence):
            free = next((card for card in each.alternatives if card not in held), None)
            if each.card in claimed and not each.card.is_joker and free:
                others = (each.card, *(card for card in each.alternatives if card != free))
                renamed[each.id] = replace(each, card=free, alternatives=others)
                held.add(free)
            claimed.add(each.card)
        return tuple(renamed.get(each.id, each) for each in cards)

    def _is_shaky(self, sighting: Sighting) -> bool:
        """Whether a hand with too many cards is better off without this one."""
        seen, reading = sighting.best, self.case.readings[sighting.frame]
        if not seen.sure or (seen.card.is_joker and not self.case.rules.jokers):
            return True
        if sighting.photo != sighting.frame:
            return False
        a, b, c, d = np.array(sighting.first.outline, float)
        u, v = (np.indices((8, 8)).reshape(2, -1, 1) + 0.5) / 8
        spots = (a * (1 - u) + b * u) * (1 - v) + (d * (1 - u) + c * u) * v
        return bool(((spots >= 0) & (spots <= (reading.width, reading.height))).all(axis=1).mean() < SLIVER)

    def _seatings(self) -> list[Seating]:
        photos = None if self.in_one_photo else [each.frame for each in self.seen]
        found = [
            version
            for seating in seatings(self.layout, self.clumps, self._shaky, self.topless, photos)
            for version in self._trimmed_and_whole(seating)
        ]
        if not self.in_one_photo:
            return found
        if self.case.close_ups:
            # Answers name seats, so a close-up must not swap them.
            reference = Table(replace(self.case, close_ups=())).seatings[0]
        else:
            across, down = self._first_from_second(found[0])
            first_is_first = down >= 0 if abs(down) >= abs(across) else across < 0
            reference = found[0] if first_is_first else _swapped(found[0])
        return [max(each, _swapped(each), key=lambda one: _agreement(one, reference)) for each in found]

    def _trimmed_and_whole(self, seating: Seating) -> Iterator[Seating]:
        hands = [[card for card, seat in seating.seats.items() if seat == each] for each in SEATS]
        shaky = [sorted(self._shaky.intersection(hand), key=self._faith) for hand in hands]
        sizes = [len(hand) for hand in hands] + [min(len(cards), MOST_SHAKY) for cards in shaky]
        _, first, second = trimmed(*sizes)
        if dropped := shaky[0][:first] + shaky[1][:second]:
            cost = seating.cost + FALSE_CARD * len(dropped)
            yield Seating(seating.seats | dict.fromkeys(dropped), cost)
            # The least trusted card need not be the false one.
            for rival in (shaky[0][first:] if first and not second else shaky[1][second:])[:MOST_SHAKY]:
                yield Seating(seating.seats | dict.fromkeys([*dropped[:-1], rival]), cost + FALSE_CARD)
        yield seating

    def _faith(self, number: int) -> tuple[bool, float]:
        seen = self.seen[number].best
        return bool(self.case.rules.jokers) or not seen.card.is_joker, seen.confidence

    def _first_from_second(self, seating: Seating) -> Floats:
        """The direction from the middle of seat 1's hand to that of seat 0's; zero if either is empty."""
        hands = [[card for card, seat in seating.seats.items() if seat == each] for each in SEATS]
        if not all(hands):
            return np.zeros(2)
        line = self.layout.centres[hands[0]].mean(axis=0) - self.layout.centres[hands[1]].mean(axis=0)
        return np.asarray(line / max(float(np.linalg.norm(line)), 1e-9))

    def _sides(self) -> tuple[Seat | None, tuple[PhotoSide | None, PhotoSide | None]]:
        """The seat that is said to have knocked, and each seat's side of the photo."""
        if not self.in_one_photo:
            return 0, (None, None)
        line, named = self._first_from_second(self.seatings[0]), self.case.knocker_side
        if not line.any():
            return None, (None, None)
        toward = {side: float(line @ side.direction) for side in PhotoSide}
        told = None
        if named and abs(toward[named]) >= CLEARLY_TOWARD:
            told = SEATS[toward[named] < 0]
            # At a corner a hand is both near and left: keep to the word that the players used.
            axis = abs(np.array(named.direction))
            toward = {side: float(line * axis @ side.direction) for side in PhotoSide}
        return told, (max(toward, key=toward.__getitem__), min(toward, key=toward.__getitem__))


def _swapped(seating: Seating) -> Seating:
    return Seating(
        {card: None if seat is None else other(seat) for card, seat in seating.seats.items()}, seating.cost
    )


def _agreement(seating: Seating, reference: Seating) -> int:
    return sum(seat is not None and reference.seats.get(card) == seat for card, seat in seating.seats.items())
