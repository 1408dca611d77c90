"""Judge the live view on generated videos in which a discard can pass for a last card that comes late."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np
import typer

from ginsight.api.live.watcher import Sight, Watcher
from ginsight.api.referee import Status
from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.videos.evening import Evening
from ginsight.datasets.videos.script import RATE
from ginsight.models.evaluation.videos_simulated import ScriptedReader, simulated
from ginsight.models.report import print_table
from ginsight.scoring.rules import STANDARD
from ginsight.vision import Photo, Reader

RIGHT, ASKED, MISSED = "Ended right and `scored`", "Ended with a question", "Not called"
WRONG, WITHDRAWN, TWICE = "Ever wrong while `scored`", "A call was withdrawn", "Called as two hands"


def hesitant_hand(seed: int) -> Evening:
    """With an odd seed, the camera starts in mid-deal."""
    return Evening(plain_art(), seed, hands=1, hesitant=True, late=seed % 2 == 1)


def filmed(evening: Evening, reader: Reader | None) -> Iterator[tuple[Reader, Photo]]:
    """Each frame and who is to read it. With no `reader`, both are simulated."""
    if reader:
        yield from ((reader, Photo.from_pixels(frame)) for frame in evening.frames())
        return
    scripted = ScriptedReader()
    for photo, scripted.reading in simulated(evening, np.random.default_rng(0)):
        yield scripted, photo


def watched(evening: Evening, reader: Reader | None) -> list[Sight]:
    watcher, sights = None, list[Sight]()
    for its_reader, photo in filmed(evening, reader):
        watcher = watcher or Watcher(its_reader, STANDARD)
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
