"""The reading that a faultless reader would give of a generated table, for judging the referee alone."""

from cmath import rect

import numpy as np

from ginsight.datasets.arrays import Rng, project
from ginsight.datasets.tables.photos import TableView
from ginsight.datasets.tables.piles import indices_showing
from ginsight.vision.piles import group_piles
from ginsight.vision.reading import Place, Reading, SeenCard

PLACE_ERROR = 0.05
"""Card widths: about how far the reader misplaces a card of which it sees one index."""
ANGLE_ERROR = np.radians(3)


def ideal_reading(view: TableView, rng: Rng) -> Reading:
    """Every card that shows an index, rightly named, a little misplaced, and piled as the reader piles."""
    things = view.table.placed
    showing = [
        (thing, thing.card, indices)
        for thing, indices in zip(things, indices_showing(things, view.deck), strict=True)
        if thing.card and indices
    ]
    places = []
    for thing, _, _ in showing:
        spot = complex(*rng.normal((thing.x, thing.y), PLACE_ERROR)) * rect(1, view.turn)
        angle = rng.normal(thing.angle + view.turn + np.pi / 2, ANGLE_ERROR)
        places.append(Place(spot.real, spot.imag, float(angle)))
    cards = []
    for (thing, card, indices), place, pile in zip(showing, places, group_piles(places), strict=True):
        index = project(
            view.matrix @ thing.to_table(view.deck.length), np.array([(0, 0), view.deck.index_reach])
        )
        left, top, right, bottom = np.sort(index, axis=0).round().astype(int).ravel().tolist()
        outline = tuple(map(tuple, project(view.matrix, thing.outline(view.deck.length)).tolist()))
        cards.append(
            SeenCard(card, 1.0, None, (), pile, ((left, top, right, bottom),), outline, place, indices == 2)
        )
    return Reading(*view.size, tuple(cards))
