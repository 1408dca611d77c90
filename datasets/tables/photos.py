"""A generated gin table as a player would photograph it: from any side, and often from a chair."""

from dataclasses import dataclass

import numpy as np

from ginsight.datasets.arrays import Floats, Pixels, Rng, pick, project
from ginsight.datasets.decks.art import Art
from ginsight.datasets.decks.faces import Deck
from ginsight.datasets.decks.invented import InventedDeck
from ginsight.datasets.scenes.camera import photograph
from ginsight.datasets.scenes.drawing import draw, framing
from ginsight.datasets.scenes.surfaces import plain_surface
from ginsight.datasets.tables.layout import GinTable, gin_table
from ginsight.datasets.tables.piles import corners
from ginsight.datasets.tables.props import some_props

STEEPEST = np.radians(50)
LONG_SIDES = (1600, 2048, 2560, 3200, 4032)
SMALLEST_SPAN = 15
"""Pixels from rank to suit on the farthest card. The smallest size of photo that gives this many is drawn."""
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


def table_view(art: Art, seed: int) -> TableView:
    """The table of this seed and the camera's view of it, with nothing drawn yet."""
    rng = np.random.default_rng([seed, 0])
    deck = InventedDeck(art, rng, ordinary=True)
    table = gin_table(rng, deck, some_props(rng, deck))
    return view_of(table, deck, rng)


def view_of(table: GinTable, deck: Deck, rng: Rng) -> TableView:
    points = corners(table.placed, deck)
    tilt, fill = STEEPEST * rng.random(), rng.uniform(0.8, 0.97)
    turn = pick(rng, (0, 1, 2, 3)) * np.pi / 2 + rng.normal(0, 0.2)
    across, down = np.ptp(
        points @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]), axis=0
    )
    for long_side in LONG_SIDES:
        size = (
            (long_side, long_side * 3 // 4)
            if across > down * np.cos(tilt)
            else (long_side * 3 // 4, long_side)
        )
        view = TableView(table, deck, framing(points, size, fill, tilt, 0, turn), size, tilt, turn)
        if view.smallest_span >= SMALLEST_SPAN:
            break
    return view


def table_photo(view: TableView, seed: int) -> Pixels:
    rng = np.random.default_rng([seed, 1])
    scene = draw(view.table.placed, view.deck, view.matrix, plain_surface(rng, *view.size), rng)
    return photograph(scene.pixels, rng, view.smallest_span, HARSHNESS)
