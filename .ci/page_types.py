"""Checks the page's JSDoc types with tsc, against types made from every route that the server has."""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.openapi.utils import get_openapi

from ginsight.api.server.app import create_app

NPX = ["npx", "--yes", "--package=typescript@5.9.3", "--package=openapi-typescript@7.13.0"]
MADE = Path(".typecheck")
UNTYPED = tuple(Path(".ci/untyped.txt").read_text().splitlines()[1:])


def write_types() -> None:
    with TemporaryDirectory() as data:
        routes = create_app(Path(data)).routes
    whole = get_openapi(title="Ginsight", version="0", routes=routes, separate_input_output_schemas=False)
    MADE.mkdir(exist_ok=True)
    (MADE / "openapi.json").write_text(re.sub(r'(?<=[a-z])Json"', '"', json.dumps(whole)))
    options = ["--output", MADE / "openapi.d.ts", "--default-non-nullable=false", "--empty-objects-unknown"]
    subprocess.run([*NPX, "openapi-typescript", MADE / "openapi.json", *options], check=True)


def faults() -> list[str]:
    """tsc also checks whatever a checked file imports, so its findings in the untyped files are dropped here."""
    tsc = subprocess.run([*NPX, "tsc", "-p", "api", "--pretty", "false"], stdout=subprocess.PIPE, text=True)
    findings = re.findall(r"^\S.*(?:\n .*)*", tsc.stdout, re.MULTILINE)
    if tsc.returncode and not findings:
        return ["tsc did not run."]
    return [each for each in findings if not each.startswith(UNTYPED)]


if __name__ == "__main__":
    write_types()
    sys.exit("\n".join(faults()) or None)
