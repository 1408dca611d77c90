"""Run by the Python of a clean installation, from outside the checkout: score, draw, and serve."""

import json
import subprocess
import sys
import urllib.request
from importlib.resources import files
from pathlib import Path

from servers import Server

checkout = Path(sys.argv[1])
ginsight = Path(sys.executable).with_name("ginsight")
assert checkout not in Path(str(files("ginsight.api"))).parents

for source in checkout.glob("*/**/*.py"):
    folder, *rest = source.relative_to(checkout).parts
    if folder in ("api", "datasets", "models", "scoring", "vision"):
        assert files(f"ginsight.{folder}").joinpath(*rest).is_file(), f"{source} was not installed"


def points(*arguments):
    run = subprocess.run([ginsight, "score", *arguments, "--json"], stdout=subprocess.PIPE, check=False)
    breakdown = json.loads(run.stdout)["breakdown"]
    return breakdown and breakdown["points"]


assert points(checkout / "docs/images/sample-table.jpg", "--annotate", "scored.jpg") == 7
assert Path("scored.jpg").stat().st_size > 10_000

real = checkout.parent / "shared/photos/check/white-table"
if real.is_dir():
    for knocker, defender, expected in (("05", "03", 12), ("05", "06", 0), ("03", "05", None)):
        assert points(real / f"{knocker}.jpg", real / f"{defender}.jpg") == expected

static = checkout / "api/static"
assets = [
    f"/static/{path.relative_to(static).as_posix()}"
    for path in static.rglob("*")
    if path.suffix in (".js", ".css")
]
with Server("data", command=[ginsight]) as server:
    for path in ("/api/v1/health", "/", "/docs", *assets):
        request = urllib.request.Request(server.url + path, headers={"Authorization": f"Bearer {server.key}"})
        assert urllib.request.urlopen(request).status == 200
print("The installed package scores photos and serves the page.")
