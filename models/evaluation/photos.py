"""Read every photo of a labelled folder, report by source, and draw the failures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import cv2
import typer

from ginsight.datasets.arrays import jpeg_bytes
from ginsight.datasets.real.conditions import CONDITIONS, TURNS, Condition
from ginsight.datasets.real.labelled import Labelled, labelled_photos
from ginsight.models.evaluation.options import Weights
from ginsight.models.evaluation.tally import Result, Tally
from ginsight.models.report import print_table
from ginsight.vision import Photo, Reader, open_photo

DRAWN_SIZE = 1400


def photo_of(label: Labelled, condition: Condition | None = None) -> Photo:
    photo = open_photo(label.path.read_bytes())
    return Photo.from_pixels(condition(photo.pixels(max(photo.width, photo.height)))) if condition else photo


def read_all(reader: Reader, labels: Sequence[Labelled], condition: Condition | None = None) -> list[Result]:
    return [Result(label, reader.read(photo_of(label, condition))) for label in labels]


def _fault(result: Result) -> str:
    wrong = [f"{seen.card}{'!' if seen.sure else '?'}" for seen in result.wrong]
    return f"missed: {' '.join(sorted(map(str, result.missed))) or '-'}  wrong: {' '.join(wrong) or '-'}"


def draw_failure(result: Result, photo: Photo, path: Path) -> None:
    """Right cards are green, unsure ones amber, wrong ones red, glimpses blue, backs and unread cards violet."""
    pixels = photo.pixels(DRAWN_SIZE)
    scale = pixels.shape[1] / photo.width
    for seen in (*result.reading.cards, *result.reading.glimpses):
        colour = (0, 170, 0) if seen.sure else (255, 160, 0)
        colour = (
            (255, 0, 0)
            if seen in result.wrong
            else (0, 90, 255)
            if seen in result.reading.glimpses
            else colour
        )
        for box in seen.corners:
            left, top, right, bottom = (round(edge * scale) for edge in box)
            cv2.rectangle(pixels, (left, top), (right, bottom), colour, 1)
            cv2.putText(pixels, str(seen.card), (left, top - 3), cv2.FONT_HERSHEY_SIMPLEX, 0.55, colour, 2)
    for name, boxes in (("back", result.reading.backs), ("unread", result.reading.unread)):
        for box in boxes:
            left, top, right, bottom = (round(edge * scale) for edge in box)
            cv2.rectangle(pixels, (left, top), (right, bottom), (200, 0, 255), 2)
            cv2.putText(pixels, name, (left, top - 3), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (200, 0, 255), 2)
    pixels = cv2.copyMakeBorder(pixels, 36, 0, 0, 0, cv2.BORDER_CONSTANT)
    cv2.putText(pixels, _fault(result), (8, 26), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (255, 255, 255), 2)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jpeg_bytes(pixels))


def main(
    folder: Annotated[Path, typer.Argument(help="Holds labels.jsonl.")],
    source: Annotated[list[str] | None, typer.Option(help="Only this subfolder; may be repeated.")] = None,
    condition: Annotated[
        str | None, typer.Option(help=f"Spoil each photo first: {', '.join(CONDITIONS | TURNS)}.")
    ] = None,
    weights: Weights = None,
    failures: Annotated[Path, typer.Option(help="Where to draw the photos that are not exact.")] = Path(
        "runs/failures"
    ),
) -> None:
    """Read every photo of a labelled folder, report by source, and draw the failures."""
    if condition and condition not in CONDITIONS | TURNS:
        raise typer.BadParameter(f"There is no condition {condition!r}.")
    try:
        labels = [label for label in labelled_photos(folder) if not source or label.source in source]
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    spoil = (CONDITIONS | TURNS).get(condition or "")
    results = read_all(Reader(weights), labels, spoil)
    for result in results:
        if not result.exact:
            name = f"{result.label.source}-{result.label.path.stem}"
            print(name, _fault(result))
            draw_failure(result, photo_of(result.label, spoil), failures / f"{name}.jpg")
    sources = {
        name: [result for result in results if result.label.source == name]
        for name in sorted({label.source for label in labels})
    }
    print_table(
        ("Source", *Tally.HEADINGS),
        [(name, *Tally.of(part).cells()) for name, part in (sources | {"All": results}).items()],
    )


if __name__ == "__main__":
    typer.run(main)
