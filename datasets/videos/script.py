"""What happens on the table during one hand, frame by frame, with nothing drawn yet.

The discard pile grows, the hands are laid down, they lie under a passing arm and moving glare, and are cleared away.
Places are complex: x + iy card widths, with the near player towards positive y.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from ginsight.datasets.arrays import Rng, pick
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.scenes.drawing import Placed
from ginsight.datasets.tables import piles
from ginsight.datasets.tables.layout import GinTable, gin_table
from ginsight.scoring import DECK, Card, min_deadwood
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.rules import STANDARD

RATE = 4
"""Frames a second. Few, since every frame has to be drawn and then read."""
ROOM = 13.0, 7.3
"""Card widths across and down: the part of the table that the players have learnt to lay their cards in."""
LONGEST_PAUSE = 20 * RATE
"""Frames before a hesitant player's last card."""
CLEARING = RATE
"""Frames in which an arm sweeps the table bare."""


@dataclass(frozen=True)
class Manner:
    """How a hand is played and laid down. Times are in frames. The defaults make the shortest video."""

    turn: int = 2
    """From one discard to the next."""
    knock: int = 2
    """From the last discard to the first card of the knocker's hand."""
    step: int = 1
    """From one card or pile of a hand to the next."""
    whole_piles: bool = False
    between_hands: int = 0
    pause: int = 6
    """Before the very last card."""
    knocker_pauses: bool = False
    faces_show: bool = True
    """Whether the camera sees the cards that the players hold."""
    arm_on_discards: int = 0
    """For how long an arm rests on the discard pile, once the knocker's hand is down."""
    glare_rests: int = 1
    lying: int = 4 * RATE
    """From the last card until the table is cleared."""


@dataclass(frozen=True)
class Moment:
    lying: Sequence[Placed]
    """In the order of laying."""
    held: Sequence[Placed] = ()
    arm: tuple[int, complex] | None = None
    """The near player's (1) or the far one's (-1), and the place that it reaches to."""
    glare: complex = 0


@dataclass(frozen=True)
class Played:
    table: GinTable
    knocker_side: str
    manner: Manner

    @property
    def knocker_sign(self) -> int:
        """The sign of y on the knocker's side of the table."""
        return 1 if self.knocker_side == "near" else -1


def played_hand(rng: Rng, deck: Deck, melds_apart: bool, hesitant: bool) -> Played:
    """With `hesitant` players, the discards lie close to a hand and in line with it, and its last card comes late."""
    table = _table(rng, deck, melds_apart, hesitant)
    side = "near" if table.knocker.middle[1] > table.defender.middle[1] else "far"
    if not hesitant:
        return Played(table, side, Manner())
    knocker, defender = (
        piles.clearance(_discards(table), hand.cards, deck) for hand in (table.knocker, table.defender)
    )
    # Nothing can tell that the eleventh card of a big gin is still to come.
    big_gin = len(table.knocker.cards) + len(table.defender.cards) > 2 * HAND_SIZE
    whole_piles = rng.random() < 0.5
    manner = Manner(
        turn=int(rng.integers(2 * RATE, 4 * RATE)),
        knock=int(rng.integers(2 * RATE, 5 * RATE)),
        step=int(rng.integers(2, 2 * RATE) if whole_piles else rng.integers(1, RATE + 1)),
        whole_piles=whole_piles,
        between_hands=int(rng.integers(0, 5 * RATE)),
        pause=int(rng.integers(2 * RATE, LONGEST_PAUSE + 1)),
        knocker_pauses=knocker < defender and not big_gin,
        faces_show=rng.random() < 0.3,
        arm_on_discards=pick(rng, (0, 0, 5 * RATE)),
        glare_rests=2 * RATE,
        lying=8 * RATE,
    )
    return Played(table, side, manner)


def _table(rng: Rng, deck: Deck, melds_apart: bool, in_line: bool) -> GinTable:
    """One that fits the room, and on which only one player can have knocked: a video cannot say who did."""
    while True:
        table = gin_table(rng, deck, seating="opposite", middle="in line" if in_line else "")
        entry, points = table.entry, piles.corners(table.placed, deck)
        could_knock = (
            len(entry.defender) == HAND_SIZE and min_deadwood(entry.defender) <= STANDARD.knock_limit
        )
        wanted = _discards(table) and (in_line or melds_apart == bool(entry.knocker_melds))
        if wanted and not could_knock and (np.ptp(points, axis=0) < ROOM).all():
            break
    x, y = -(points.min(axis=0) + points.max(axis=0)) / 2
    others = [piles.moved(pile, x, y) for pile in table.others]
    return replace(
        table, knocker=table.knocker.moved(x, y), defender=table.defender.moved(x, y), others=others
    )


def _discards(table: GinTable) -> list[Placed]:
    return [thing for pile in table.others for thing in pile if thing.card]


def moments(played: Played, deck: Deck, rng: Rng) -> list[Moment]:
    play, laying = list(_play(played, deck, rng)), list(_laying(played))
    anywhere, path = complex(*rng.uniform(-3, 3, 2)), _glare_path(played)
    return [
        *(
            replace(each, glare=anywhere + 0.3 * (at // played.manner.glare_rests))
            for at, each in enumerate(play)
        ),
        *(
            replace(each, glare=next(path))
            for each in (*laying, *_lying_and_cleared(laying[-1].lying, played.manner.lying))
        ),
    ]


def _play(played: Played, deck: Deck, rng: Rng) -> Iterator[Moment]:
    table, manner = played.table, played.manner
    middle = [thing for pile in table.others for thing in pile]
    fans = {
        side: piles.centred(piles.fan(rng, deck, _unfinished(hand.cards, table, rng)), deck)
        for side, hand in ((played.knocker_sign, table.knocker), (-played.knocker_sign, table.defender))
        if manner.faces_show
    }

    def held(side: int) -> list[Placed]:
        x, y, turn = rng.normal(0, 0.06, 3)
        return piles.moved(fans[side], x, y + side * (ROOM[1] / 2 - 0.9), turn + (np.pi if side < 0 else 0))

    for count in [count for count, thing in enumerate(middle, 1) if thing.card]:
        for _ in range(manner.turn):
            yield Moment(middle[: count - 1], [card for side in fans for card in held(side)])
    yield from [Moment(middle)] * manner.knock


def _unfinished(cards: Sequence[Placed], table: GinTable, rng: Rng) -> list[Card]:
    """The hand as it was earlier in the play, when it could not knock."""
    dealt = {thing.card for thing in table.placed}
    spare = [card for card in DECK if card not in dealt]
    while True:
        kept = [each.card for each in cards[::2] if each.card]
        hand = [*kept, *(spare[at] for at in rng.permutation(len(spare)))][:HAND_SIZE]
        if min_deadwood(hand) > STANDARD.knock_limit:
            return hand


def _laying(played: Played) -> Iterator[Moment]:
    table, manner, knocker = played.table, played.manner, played.knocker_sign
    last = (table.knocker if manner.knocker_pauses else table.defender).cards[-1]
    lying = [thing for pile in table.others for thing in pile]

    def put(things: Sequence[Placed], side: int, frames: int) -> Iterator[Moment]:
        nonlocal lying
        lying = [*lying, *things]
        yield Moment(lying, arm=(side, complex(things[-1].x, things[-1].y + side * 1.6)))
        yield from [Moment(lying)] * (frames - 1)

    for hand, side in ((table.knocker, knocker), (table.defender, -knocker)):
        for group in hand.piles if manner.whole_piles else [[card] for card in hand.cards]:
            if things := [card for card in group if card is not last]:
                yield from put(things, side, manner.step)
        if side == knocker:
            top = _discards(table)[-1]
            yield from [
                Moment(lying, arm=(side, complex(top.x, top.y - side * 0.5)))
            ] * manner.arm_on_discards
            yield from [Moment(lying)] * manner.between_hands
    yield from [Moment(lying)] * manner.pause
    yield from put([last], knocker if manner.knocker_pauses else -knocker, 1)


def _lying_and_cleared(lying: Sequence[Placed], frames: int) -> Iterator[Moment]:
    for number in range(frames):
        sweep = (number - 2) / 5
        yield Moment(lying, arm=(1, complex((sweep - 0.5) * ROOM[0], -1.5)) if 0 <= sweep <= 1 else None)
    for number in range(1, CLEARING + 1):
        edge = ROOM[0] * (number / CLEARING - 0.5)
        yield Moment([thing for thing in lying if thing.x > edge], arm=(-1, complex(edge, 1)))


def _glare_path(played: Played) -> Iterator[complex]:
    """Round and round, as under a swinging lamp: along the knocker's cards and back along the defender's."""
    spots = []
    for hand, stops, way in ((played.table.knocker, 4, 1), (played.table.defender, 3, -1)):
        cards = sorted(hand.cards, key=lambda card: card.x * way)
        spots += [cards[at] for at in np.linspace(0, len(cards) - 1, stops).astype(int)]
    return cycle([complex(card.x, card.y) for card in spots for _ in range(played.manner.glare_rests)])
