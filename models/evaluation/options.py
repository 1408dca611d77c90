"""The option that every evaluating command takes."""

from pathlib import Path
from typing import Annotated

import typer

Weights = Annotated[Path | None, typer.Option(help="A folder of weights other than the shipped ones.")]
