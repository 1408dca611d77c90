"""How a further photo fits a draft's case: as a close-up, or as the photo of one hand."""

from dataclasses import replace
from itertools import combinations
from math import hypot

from ginsight.api.errors import Refusal
from ginsight.api.referee import Case, Seat, Verdict
from ginsight.api.referee.case import SEATS, other
from ginsight.scoring import Card
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.vision import Reading
from ginsight.vision.reading import Place

MOST_CLOSE_UPS = 8
"""For one draft: one for each pile on a full table."""
KNOWN_FOR_A_STRAY = 3
"""A close-up may show a misread card, or a discard that the photo left out, for so many cards that both show."""
NUDGED = 1.5
"""Card widths by which players may part two cards to show them better."""


def check_has_cards(reading: Reading) -> None:
    if not reading.cards:
        raise Refusal("no_cards", "No cards were found in this photo. The hand is kept as it was.")


def with_close_up(verdict: Verdict, reading: Reading) -> Case:
    case = verdict.case
    if len(case.close_ups) >= MOST_CLOSE_UPS:
        raise Refusal("too_many_photos", f"A hand takes {MOST_CLOSE_UPS} close-ups. Retake the photo.")
    check_has_cards(reading)
    known = {
        name for each in verdict.cards for name in (each.card, *(() if each.sure else each.alternatives))
    }
    shown = {each.card for each in reading.cards if each.sure}
    hands = [hand for seat in SEATS if (hand := verdict.hand(seat))]
    wanting = max(0, sum(HAND_SIZE - sum(each.sure for each in hand) for hand in hands))
    strays = max(1, len(shown & known) // KNOWN_FOR_A_STRAY) if _lies_alike(case, reading) else 0
    if len(shown - known) > wanting + strays:
        message = "This close-up shows other cards than the photo does. The hand is kept as it was."
        raise Refusal("other_cards", message)
    return replace(case, close_ups=(*case.close_ups, reading))


def with_photo_of(seat: Seat, case: Case, reading: Reading) -> tuple[Case, list[int | None]]:
    """The case with this photo of one hand, and the number that each of its photos had: None for the new one.

    What was said of a photo that it replaces goes with that photo, and so do its close-ups.
    """
    check_has_cards(reading)
    if other(seat) >= len(case.readings):
        raise Refusal("unknown_photo", "There is no photo of the other hand.")
    everything, retaken = (*case.readings, *case.close_ups), seat < len(case.readings)
    gone, stays = _cards(case.readings[seat]) if retaken else set(), _cards(case.readings[other(seat)])
    numbers = [None if at == seat else at for at in SEATS] + [
        at
        for at, close_up in enumerate(case.close_ups, len(case.readings))
        if len(_cards(close_up) & gone) <= len(_cards(close_up) & stays)
    ]
    photos = {str(old): str(new) for new, old in enumerate(numbers)}
    answers = case.answers
    ids = {name: name for name, _, _ in answers.typed} | {
        name: f"{photos[photo]}.{card}"
        for name in (*answers.cards, *answers.seats)
        for photo, _, card in [name.partition(".")]
        if photo in photos
    }
    untyped = {name: None for name, _, at in answers.typed if answers.seats.get(name, at) == seat}
    answers = replace(
        answers,
        cards={ids[name]: card for name, card in answers.cards.items() if name in ids},
        seats={ids[name]: at for name, at in answers.seats.items() if name in ids} | untyped,
    )
    readings = tuple(reading if old is None else everything[old] for old in numbers)
    return replace(case, readings=readings[:2], close_ups=readings[2:], answers=answers), numbers


def _lies_alike(case: Case, close_up: Reading) -> bool:
    """Whether the cards that both show mostly lie as far apart in both, as those of another deal do not."""
    taken = {each.card: (photo, each.place) for photo, one in enumerate(case.readings) for each in one.cards}
    alike = []
    for one, another in combinations((each for each in close_up.cards if each.card in taken), 2):
        (photo, place), (other_photo, other_place) = taken[one.card], taken[another.card]
        moved = abs(_apart(place, other_place) - _apart(one.place, another.place))
        alike.append(photo == other_photo and moved < NUDGED)
    return alike.count(True) >= alike.count(False)


def _apart(one: Place, another: Place) -> float:
    return hypot(one.x - another.x, one.y - another.y)


def _cards(reading: Reading) -> set[Card]:
    return {each.card for each in reading.cards}
