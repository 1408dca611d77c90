"""What happens on the table during one hand, frame by frame, with nothing drawn yet.

The discard pile grows, the hands are laid down, they lie under a passing arm and moving glare, and are cleared away.
Places are complex: x + iy card widths, with the near player towards positive y.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, cycle, zip_longest

import numpy as np

from ginsight.datasets.arrays import Rng, pick
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.scenes.drawing import Placed
from ginsight.datasets.tables import layout, piles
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
AT_ONCE = 0.15
"""The share of ordinary hands that both players lay together."""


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
    at_once: bool = False
    """Whether the defender begins with the knocker, or even just before."""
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
class Pose:
    """How the picture is shifted, in its own widths, and turned."""

    shift: complex = 0
    turn: float = 0


@dataclass(frozen=True)
class Moment:
    lying: Sequence[Placed]
    """In the order of laying."""
    held: Sequence[Placed] = ()
    arm: tuple[int, complex] | None = None
    """The near player's (1) or the far one's (-1), and the place that it reaches to."""
    glare: complex = 0
    cover: tuple[float, float] = (0, 0)
    """From where to where the picture is hidden, as shares of its height."""
    aim: Pose = Pose()
    pose: Pose = Pose()
    """Of the camera as it was last put down, and on top of that, while it is swung about."""
    hand: int = 0
    """Which of the evening's hands this belongs to."""


@dataclass(frozen=True)
class Played:
    table: GinTable
    knocker_side: str
    manner: Manner

    @property
    def knocker_sign(self) -> int:
        """The sign of y on the knocker's side of the table."""
        return 1 if self.knocker_side == "near" else -1

    @property
    def either_could_knock(self) -> bool:
        return _defender_could_knock(self.table)


def _defender_could_knock(table: GinTable) -> bool:
    cards = table.entry.defender
    return len(cards) == HAND_SIZE and min_deadwood(cards) <= STANDARD.knock_limit


def ordinary_hand(rng: Rng, deck: Deck, kitchen: bool, quick: bool) -> Played:
    """Any deal and any layout, laid at any pace. `quick` deals are about 15 seconds apart."""
    table = _table(rng, deck, kitchen=kitchen, any_knocker=True)
    at_once, whole_piles = rng.random() < AT_ONCE, rng.random() < 0.7
    if quick:
        return Played(table, _knocker_side(table), Manner(at_once=at_once, faces_show=False))
    manner = Manner(
        turn=int(rng.integers(2 * RATE, 3 * RATE)),
        knock=int(rng.integers(RATE, 3 * RATE)),
        step=int(rng.integers(2, RATE + 2) if whole_piles else rng.integers(1, 4)),
        whole_piles=whole_piles,
        between_hands=int(rng.integers(0, 3 * RATE)),
        at_once=at_once,
        pause=pick(rng, (0, 0, 0, int(rng.integers(5 * RATE)))),
        faces_show=rng.random() < 0.15,
        arm_on_discards=pick(rng, (0, 0, 0, 2 * RATE)),
        glare_rests=RATE,
        lying=6 * RATE,
    )
    return Played(table, _knocker_side(table), manner)


def _knocker_side(table: GinTable) -> str:
    return "near" if table.knocker.middle[1] > table.defender.middle[1] else "far"


def played_hand(rng: Rng, deck: Deck, melds_apart: bool, hesitant: bool) -> Played:
    """With `hesitant` players, the discards lie close to a hand and in line with it, and its last card comes late."""
    table = _table(rng, deck, melds_apart, hesitant)
    side = _knocker_side(table)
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


def _table(
    rng: Rng,
    deck: Deck,
    melds_apart: bool | None = None,
    in_line: bool = False,
    *,
    kitchen: bool = False,
    any_knocker: bool = False,
) -> GinTable:
    """One that fits the room. Without `any_knocker`, only one player can have knocked."""
    manner = layout.Manner.KITCHEN if kitchen else layout.Manner.TIDY
    while True:
        table = gin_table(rng, deck, seating="opposite", middle="in line" if in_line else "", manner=manner)
        points = piles.corners(table.placed, deck)
        wanted = _discards(table) and (in_line or melds_apart in (None, bool(table.entry.knocker_melds)))
        if (
            wanted
            and (any_knocker or not _defender_could_knock(table))
            and (np.ptp(points, axis=0) < ROOM).all()
        ):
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

    first, second = (
        [
            (things, side)
            for group in (hand.piles if manner.whole_piles else [[card] for card in hand.cards])
            if (things := [card for card in group if card is not last])
        ]
        for hand, side in ((table.knocker, knocker), (table.defender, -knocker))
    )
    if manner.at_once:
        for things, side in filter(None, chain(*zip_longest(second, first))):
            yield from put(things, side, max(1, manner.step // 2))
    else:
        for things, side in first:
            yield from put(things, side, manner.step)
        top = _discards(table)[-1]
        yield from [
            Moment(lying, arm=(knocker, complex(top.x, top.y - knocker * 0.5)))
        ] * manner.arm_on_discards
        yield from [Moment(lying)] * manner.between_hands
        for things, side in second:
            yield from put(things, side, manner.step)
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
