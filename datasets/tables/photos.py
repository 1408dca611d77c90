"""A generated gin table as a player would photograph it: from any side, and often from a chair."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, pick, project, shift
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import photograph, under_a_lamp
from ginsight.datasets.scenes.drawing import draw, framing
from ginsight.datasets.scenes.kitchen_tops import UNSEEN_TOPS
from ginsight.datasets.scenes.surfaces import plain_surface
from ginsight.datasets.tables.layout import GinTable, Manner, gin_table
from ginsight.datasets.tables.piles import corners
from ginsight.datasets.tables.props import evenings_things, some_props

STEEPEST = np.radians(50)
FROM_A_SEAT = 0.5
"""The share of photos that one of the players takes from their chair, mostly with the phone upright."""
STOCK_CUT = 0.3
"""The share of photos aimed so that the frame cuts the stock, where that loses no face-up card."""
LONG_SIDES = 1280, 4032
SMALLEST_SPAN = 15
"""Pixels from rank to suit on the farthest card. The smallest size of photo that gives this many is drawn."""
TOP_SIZE, TOP_CARD_WIDTH = 768, 64
"""Pixels of a kitchen table's cloth, after which it repeats, and of a card on it."""
HARSHNESS = 0.3
"""An ordinary indoor photo. Bad light is the reader's test, not the table's."""


@dataclass(frozen=True)
class TableView:
    table: GinTable
    deck: Deck
    matrix: Floats
    """From the table to the photo."""
    size: tuple[int, int]
    tilt: float
    turn: float

    @property
    def knocker_side(self) -> str:
        knocker, defender = project(
            self.matrix, np.array([self.table.knocker.middle, self.table.defender.middle])
        )
        across, down = knocker - defender
        if abs(down) >= abs(across):
            return "near" if down > 0 else "far"
        return "right" if across > 0 else "left"

    @property
    def smallest_span(self) -> float:
        cards = [*self.table.knocker.cards, *self.table.defender.cards]
        steps = np.array([[0, 0], [self.deck.span, 0], [0, self.deck.span]])
        spots = project(self.matrix, np.array([(card.x, card.y) for card in cards])[:, None] + steps)
        return float(np.linalg.norm(spots[:, 1:] - spots[:, :1], axis=-1).min())


def table_view(art: Art, seed: int, manner: Manner = Manner.TIDY) -> TableView:
    """The table of this seed, with a deck invented from the art, and the camera's view of it. Nothing is drawn."""
    rng = np.random.default_rng([seed, 0])
    return view_with(InventedDeck(art, rng, ordinary=True), rng, manner)


def view_with(deck: Deck, rng: Rng, manner: Manner = Manner.TIDY) -> TableView:
    props = (some_props if manner is Manner.TIDY else evenings_things)(rng, deck)
    return view_of(gin_table(rng, deck, props, manner=manner), deck, rng)


def view_of(table: GinTable, deck: Deck, rng: Rng) -> TableView:
    points = corners(table.placed, deck)
    tilt, fill = STEEPEST * rng.random(), rng.uniform(0.8, 0.97)
    turn = pick(rng, (0, 1, 2, 3)) * np.pi / 2 + rng.normal(0, 0.2)
    seated = rng.random() < FROM_A_SEAT
    if seated:
        tilt = STEEPEST * rng.uniform(0.4, 1)
        turn = rng.normal(-pick(rng, (table.knocker, table.defender)).facing, 0.08)
    across, down = np.ptp(
        points @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]), axis=0
    )
    portrait = across < down * np.cos(tilt) * (1.5 if seated else 1)
    shape = (3, 4) if portrait else (4, 3)
    view = TableView(table, deck, framing(points, shape, fill, tilt, 0, turn), shape, tilt, turn)
    scale = int(np.clip(np.ceil(SMALLEST_SPAN / view.smallest_span), LONG_SIDES[0] / 4, LONG_SIDES[1] / 4))
    view = replace(
        view, matrix=np.diag([scale, scale, 1]) @ view.matrix, size=(shape[0] * scale, shape[1] * scale)
    )
    return _cutting_the_stock(view, rng) if table.middle != "no stock" and rng.random() < STOCK_CUT else view


def _cutting_the_stock(view: TableView, rng: Rng) -> TableView:
    """The view shifted until a third to four fifths of the stock shows; unchanged if a card would be cut too."""
    face_up = [thing for thing in view.table.placed if thing.card]
    stock, cards = (
        project(view.matrix, corners(each, view.deck)) for each in (view.table.others[0], face_up)
    )
    lost = rng.uniform(0.2, 0.67) * np.ptp(stock, axis=0)
    for steps in (-stock.min(axis=0) - lost, view.size - stock.max(axis=0) + lost):
        for step in np.diag(steps):
            if ((cards + step > 0) & (cards + step < view.size)).all():
                return replace(view, matrix=shift(*step) @ view.matrix)
    return view


def kitchen_top(view: TableView, rng: Rng) -> Pixels:
    """Of a kind that is never trained on, seen as the cards are."""
    top = pick(rng, UNSEEN_TOPS)(Art(), rng, TOP_SIZE, TOP_CARD_WIDTH)
    to_photo = (
        view.matrix @ np.diag([1 / TOP_CARD_WIDTH, 1 / TOP_CARD_WIDTH, 1]) @ shift(*[-TOP_SIZE / 2] * 2)
    )
    half = view.size[0] // 2, view.size[1] // 2
    seen = cv2.warpPerspective(top, np.diag([0.5, 0.5, 1]) @ to_photo, half, borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(seen, view.size)


def table_photo(view: TableView, seed: int) -> Pixels:
    rng = np.random.default_rng([seed, 1])
    tidy = view.table.manner is Manner.TIDY
    surface = plain_surface(rng, *view.size) if tidy else kitchen_top(view, rng)
    pixels = draw(view.table.placed, view.deck, view.matrix, surface, rng).pixels
    return photograph(pixels if tidy else under_a_lamp(pixels, rng), rng, view.smallest_span, HARSHNESS)
