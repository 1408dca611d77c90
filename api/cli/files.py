"""The files that commands read and write: rules, photos, the annotated picture and the data folder."""

import errno
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ginsight.api.errors import Refusal
from ginsight.api.parsing import parse_given_rules
from ginsight.scoring import Rules, ScoringError
from ginsight.scoring.rules import PRESETS
from ginsight.scoring.rules_parser import LONGEST_FILE, rules_from_toml

if TYPE_CHECKING:
    from ginsight.api.use_cases import UseCases
    from ginsight.vision import Photo, Reader

STANDARD_INPUT = Path("-")

RulesOption = Annotated[
    str,
    typer.Option(
        "--rules", metavar="RULES", help="standard, modern, classic, or house rules as a TOML file or JSON."
    ),
]
UpcardOption = Annotated[
    str | None, typer.Option("--upcard", metavar="CARD", help="The first upcard, which Oklahoma needs.")
]


@contextmanager
def opened_folder(data: Path | None, only_read: bool = False) -> Iterator["UseCases"]:
    from ginsight.api.folder import Store, data_folder
    from ginsight.api.forms.events import tell_nobody
    from ginsight.api.use_cases import UseCases

    with closing(Store(data_folder(data), only_read=only_read)) as store:
        do = UseCases(store, tell_nobody)
        if not only_read:
            do.sweep()
        yield do


def load_rules(given: str) -> Rules:
    """The rules that `--rules` names: a preset, a TOML file, or JSON as the API takes it."""
    path = Path(given)
    if given.strip().lower() in PRESETS or given.lstrip().startswith("{"):
        return parse_given_rules(given)
    try:
        return rules_from_toml(read_file(path, LONGEST_FILE))
    except ScoringError as error:
        raise Refusal(error.code, f"{path}: {error.message}") from None
    except Refusal as refusal:
        raise Refusal(
            "bad_rules", f"{refusal.message} Give a TOML file or one of {', '.join(PRESETS)}."
        ) from None


def load_photo(path: Path) -> "Photo":
    from ginsight.vision import PhotoError, open_photo
    from ginsight.vision.photo import MAX_BYTES

    try:
        return open_photo(read_file(path, MAX_BYTES))
    except PhotoError as error:
        raise Refusal(error.code, f"{path}: {error.message}") from None


def load_reader() -> "Reader":
    from ginsight.vision import PhotoError, Reader

    try:
        return Reader()
    except PhotoError as error:
        raise Refusal(error.code, error.message) from None


def write_file(path: Path, content: bytes, *, replace: bool) -> None:
    """Write all of it or leave no file, since an empty one would be in the way of the next try."""
    opened = False
    try:
        with path.open("wb" if replace else "xb") as file:
            opened = True
            file.write(content)
    except OSError as error:
        if opened and path.is_file():
            with suppress(OSError):
                path.unlink()
        code = "data_full" if error.errno == errno.ENOSPC else "cannot_write"
        raise Refusal(code, f"Cannot write {path}: {error.strerror}.") from None


def read_file(path: Path, most_bytes: int) -> bytes:
    """At most one byte over the limit: enough for the caller to refuse a huge file without holding it."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise Refusal("cannot_read", f"Cannot read {path}: {error.strerror}.") from None
