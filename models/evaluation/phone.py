"""Does the phone read and score photos as the laptop does? Both are given the same files, through the same routes."""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from fastapi.testclient import TestClient

from ginsight.api.server.app import create_app
from ginsight.datasets.real.labelled import labelled_photos
from ginsight.models.browsers.browsers import BROWSERS, Browser
from ginsight.models.browsers.host import Host
from ginsight.models.report import print_table

_Post = Callable[[str, dict[str, bytes], dict[str, str]], Any]
_Result = tuple[str, object]
"""A photo's name, and what was made of it."""


def _cards(post: _Post, folder: Path, every: int) -> Iterator[_Result]:
    for photo in labelled_photos(folder)[::every]:
        reading = post("/api/v1/read", {"photo": photo.path.read_bytes()}, {})
        yield photo.path.relative_to(folder).as_posix(), sorted(seen["card"] for seen in reading["cards"])


def _points(post: _Post, folder: Path, every: int) -> Iterator[_Result]:
    for line in (folder / "labels.jsonl").read_text().splitlines()[::every]:
        table = json.loads(line)
        photos = ((folder / name).read_bytes() for name in table["photos"])
        fields = {"knocker": table["knocker_side"]} if len(table["photos"]) == 1 else {}
        verdict = post(
            "/api/v1/score/photo", dict(zip(("photo", "defender_photo"), photos, strict=False)), fields
        )
        breakdown = verdict["breakdown"]
        yield table["photos"][0], breakdown and (breakdown["winner"], breakdown["points"])


_FOLDERS = {"tables": _points, "seated": _points, "check": _cards}


def compare(browser: Browser, photos: Path, every: int = 1) -> dict[str, tuple[int, list[str]]]:
    """For each folder: how many were compared, and how those that differ do. The site must be open and ready."""

    def on_phone(path: str, files: dict[str, bytes], fields: dict[str, str]) -> Any:
        return browser.fetch("POST", path, None, files, **fields).json()

    compared = {}
    with tempfile.TemporaryDirectory() as data:
        app = create_app(Path(data))
        with TestClient(app, base_url="http://localhost", client=("127.0.0.1", 50000)) as client:

            def on_laptop(path: str, files: dict[str, bytes], fields: dict[str, str]) -> Any:
                return client.post(path, files=files, data=fields).json()

            for name, results in _FOLDERS.items():
                pairs = list(
                    zip(*(results(post, photos / name, every) for post in (on_laptop, on_phone)), strict=True)
                )
                differing = [
                    f"{photo}: {theirs} on the laptop, {ours} on the phone"
                    for (photo, theirs), (_, ours) in pairs
                    if theirs != ours
                ]
                compared[name] = len(pairs), differing
    return compared


def main(
    photos: Annotated[Path, typer.Argument(help="The folder that holds tables/, seated/ and check/.")],
    browser: Annotated[str, typer.Option(help=" or ".join(BROWSERS))] = "chromium",
    every: Annotated[int, typer.Option(min=1, help="Take only every so many photos.")] = 1,
    site: Path = Path("site"),
) -> None:
    """Compare the built site, with its host stopped, with the laptop."""
    host = Host(site)
    with tempfile.TemporaryDirectory() as profile, BROWSERS[browser](Path(profile)) as running:
        running.open(host.url)
        running.run("await ginsight.ready")
        host.stop()
        compared = compare(running, photos, every)
    rows = ((name, str(count), str(count - len(differing))) for name, (count, differing) in compared.items())
    print_table(("Folder", "Compared", "As on the laptop"), rows)
    for _, differing in compared.values():
        print(*differing, sep="\n")


if __name__ == "__main__":
    typer.run(main)
