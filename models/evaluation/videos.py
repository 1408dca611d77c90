"""Judge the live view on generated videos in which a discard can pass for a last card that comes late."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

import cv2
import numpy as np
import typer

from ginsight.api.live.watcher import Sight, Watcher
from ginsight.api.referee import Status
from ginsight.datasets.arrays import Pixels, Rng, project
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.tables.photos import TableView
from ginsight.datasets.videos.evening import SIZE, Evening
from ginsight.datasets.videos.script import RATE, Moment
from ginsight.models.evaluation.tables_simulated import simulated_reading
from ginsight.models.report import print_table
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Photo, Reader, Reading
from ginsight.vision.reading import Box

SHRINK = 4
"""Simulated frames are painted this much smaller, since only the tracker's thumbnail looks at them."""
TABLE, BACK, PAPER, INK = 60, 110, 210, 20
"""Grey levels."""
HIDDEN = 30
"""Grey levels by which an arm or glare must change an index to hide it."""

RIGHT, ASKED, MISSED = "Ended right and `scored`", "Ended with a question", "Not called"
WRONG, WITHDRAWN, TWICE = "Ever wrong while `scored`", "A call was withdrawn", "Called as two hands"


class ScriptedReader(Reader):
    """Gives whatever reading it was last handed, and loads no model."""

    def __init__(self) -> None:
        self.reading = Reading(*SIZE, ())

    def read(self, photo: Photo, *, thorough: bool = True, before: Reading | None = None) -> Reading:
        return self.reading


def hesitant_hand(seed: int) -> Evening:
    """With an odd seed, the camera starts in mid-deal."""
    return Evening(plain_art(), seed, hands=1, hesitant=True, late=seed % 2 == 1)


def simulated(evening: Evening, rng: Rng) -> Iterator[tuple[Photo, Reading]]:
    """Frames of blank cards with no shake, and what a faultless reader would find clear of the arm and the glare."""
    before = None
    for moment in evening.moments:
        if before is None or moment.lying is not before.lying or moment.held or before.held:
            reading, clear = _blank_cards(evening, moment, rng)
        before, pixels = moment, clear.copy()
        evening.add_arm(pixels, moment)
        evening.add_glare(pixels, moment)
        yield (
            Photo(*SIZE, b"", pixels),
            _still_showing(reading, cv2.absdiff(pixels, clear).max(axis=2) > HIDDEN),
        )


def _blank_cards(evening: Evening, moment: Moment, rng: Rng) -> tuple[Reading, Pixels]:
    table, things = evening.hands[0].table, [*moment.lying, *moment.held]
    nothing = replace(table.knocker, piles=[])
    # A face-down card is found only on top of its pile, so the piles in the middle stay as they are.
    middle = [[thing for thing in pile if thing in things] for pile in table.others]
    hands = things[sum(map(len, middle)) :]
    table = replace(
        table, knocker=nothing, defender=nothing, others=[pile for pile in (*middle, hands) if pile]
    )
    view = TableView(table, evening.deck, evening.matrix, SIZE, evening.tilt, evening.turn)
    reading = simulated_reading(view, rng, faults=False) if things else Reading(*SIZE, ())
    pixels = np.full((SIZE[1] // SHRINK, SIZE[0] // SHRINK, 3), TABLE, np.uint8)
    for thing in things:
        outline = project(evening.matrix, thing.outline(evening.deck.length)) / SHRINK
        cv2.fillConvexPoly(pixels, outline.round().astype(np.int32), (PAPER if thing.card else BACK,) * 3)
    for seen in reading.cards:
        pixels[_inside(seen.corners[0])] = INK + 4 * seen.card.rank
    return reading, pixels


def _inside(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, edge // SHRINK) for edge in box)
    return slice(top + 1, max(bottom, top + 2)), slice(left + 1, max(right, left + 2))


def _still_showing(reading: Reading, hidden: Pixels) -> Reading:
    def shows(box: Box) -> bool:
        return bool(2 * hidden[_inside(box)].sum() < hidden[_inside(box)].size)

    cards = tuple(seen for seen in reading.cards if shows(seen.corners[0]))
    return replace(reading, cards=cards, backs=tuple(filter(shows, reading.backs)))


def watched(evening: Evening, reader: Reader | None) -> list[Sight]:
    """Each frame drawn and read, or with no `reader`, simulated."""
    scripted = ScriptedReader()
    watcher, sights = Watcher(reader or scripted, STANDARD), list[Sight]()
    frames = (
        ((Photo.from_pixels(frame), scripted.reading) for frame in evening.frames())
        if reader
        else simulated(evening, np.random.default_rng(0))
    )
    for photo, scripted.reading in frames:
        sights.append(watcher.see(photo, len(sights) / RATE))
    return sights


def outcomes(evening: Evening, sights: Sequence[Sight]) -> set[str]:
    """Of a video of one hand."""
    (played,) = evening.hands
    found, last = set(), MISSED
    for sight in sights:
        if sight.withdrawal:
            found.add(WITHDRAWN)
            last = MISSED
        if sight.finding:
            verdict = sight.finding.verdict
            gain = verdict.breakdown and verdict.breakdown.outcome.knocker_gain
            right = gain == played.table.points and verdict.knocker_side == played.knocker_side
            last = ASKED if verdict.status is not Status.SCORED else RIGHT if right else WRONG
            found |= {last} & {WRONG}
    hands = sum(not sight.finding.corrects for sight in sights if sight.finding)
    return found | {last} | ({TWICE} if hands > 1 else set())


def main(
    count: Annotated[int, typer.Option(min=1, help="How many videos, of one hand each.")] = 100,
    seed: Annotated[int, typer.Option(min=0, help="The first video's seed; the others follow it.")] = 0,
    rendered: Annotated[
        bool, typer.Option(help="Draw each frame and read it with the shipped weights.")
    ] = False,
) -> None:
    """Watch hands whose last card comes up to 20 seconds late, with the discards in line and close."""
    reader, totals = Reader() if rendered else None, Counter[str]()
    for each in range(seed, seed + count):
        evening = hesitant_hand(each)
        found = outcomes(evening, watched(evening, reader))
        totals.update(found)
        if found != {RIGHT}:
            print(f"Seed {each}: {'; '.join(sorted(found))}", flush=True)
    rows = (RIGHT, ASKED, MISSED, WRONG, WITHDRAWN, TWICE)
    print_table((f"Of {count} videos", "Count"), [(row, str(totals[row])) for row in rows])


if __name__ == "__main__":
    typer.run(main)
