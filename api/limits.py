"""How much a request may bring. Each limit is well above what players really send."""

import json
from itertools import chain
from typing import Any, NoReturn

from ginsight.api.errors import Refusal

MEGABYTE = 1024 * 1024

MAX_UPLOAD_BYTES = 160 * MEGABYTE
"""Two 200-megapixel JPEGs in one request. Uploads wait on disk, not in memory."""

MAX_BACKUP_UPLOAD_BYTES = 4096 * MEGABYTE
"""About eight thousand photos. `ginsight restore` reads a larger backup where it lies."""

MAX_JSON_BYTES = 64 * 1024
"""An entry with melds, rules and a note takes under 4 kB."""

MAX_EXPORT_BYTES = 48 * MEGABYTE
"""Of one game's file, alone or in a backup. A hand of cards takes about 2 kB, so this is over twenty thousand."""
MAX_BRACKETS = 1_000_000
"""Lists and objects in one such file. A hand has about forty, and each takes a hundred bytes of memory once parsed."""

MAX_TEXT_LENGTH = 2000
"""Characters in any one JSON string. A note takes up to 500."""

MAX_FIELD_BYTES = 8 * 1024
"""In a form field that is no file. Rules with every setting take 500."""

MAX_MADE_UP_ID_LENGTH = 64
"""Characters in the id that the page gives a camera or an upload. A UUID takes 36."""
FORM_LIMITS: Any = {"max_files": 4, "max_fields": 16, "max_part_size": MAX_FIELD_BYTES}
"""As Starlette takes them. No form of ours has more than two files and three fields."""

MAX_PART_VALUES = 50_000
MAX_PART_OBJECTS = 5000
"""In one part of a file, such as a hand. A card seen in a photo is one object, of about thirty values."""

MAX_NESTING = 20
"""Lists and objects inside each other. An export, our deepest document, has about ten levels."""


def too_large(what: str, limit: int) -> Refusal:
    size = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1024} kB"
    return Refusal("too_large", f"{what} is larger than {size}.")


def too_intricate(document: bytes) -> bool:
    """Whether this JSON file would take too much memory to read."""
    return len(document) > MAX_EXPORT_BYTES or document.count(b"{") + document.count(b"[") > MAX_BRACKETS


def read_json(data: bytes, what: str) -> object:
    """Parse JSON in UTF-8 or UTF-16, with or without a BOM, and hold it to the limits."""
    try:
        value = json.loads(data, parse_constant=_no_constant)
    except RecursionError:
        raise _too_deep(what) from None
    except json.JSONDecodeError as error:
        reason = f"{error.msg} at line {error.lineno}, column {error.colno}"
        raise Refusal("bad_json", f"{what} is not valid JSON: {reason}.") from None
    except UnicodeDecodeError:
        raise Refusal("bad_json", f"{what} is not text in UTF-8 or UTF-16.") from None
    except ValueError:
        raise Refusal("bad_json", f"{what} holds a number that cannot be read.") from None
    _check(value, what, depth=0)
    return value


def check_parts(document: dict[str, object], long_lists: tuple[str, ...], what: str, times: int = 1) -> None:
    """Hold each item of the long lists, and the rest of the document, to a size.

    Pydantic keeps a note of every fault that it finds, so millions of wrong values would fill memory.
    The long lists themselves must stop at their first wrong item.
    """
    lists = {name: value for name in long_lists if isinstance(value := document.get(name), list)}
    rest = {name: value for name, value in document.items() if name not in lists}
    for part in chain([rest], *lists.values()):
        text = json.dumps(part)
        if text.count(",") > times * MAX_PART_VALUES or text.count("{") > times * MAX_PART_OBJECTS:
            raise Refusal("too_large", f"{what} holds far more values than any hand or game has.")


def _check(value: object, what: str, depth: int) -> None:
    if isinstance(value, str):
        _check_text(value, what)
    elif isinstance(value, list | dict):
        if depth == MAX_NESTING:
            raise _too_deep(what)
        for item in value if isinstance(value, list) else (*value, *value.values()):
            _check(item, what, depth + 1)


def _check_text(text: str, what: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal("too_long", f"{what} holds a text of more than {MAX_TEXT_LENGTH} characters.")
    try:
        text.encode()
    except UnicodeEncodeError:
        # JSON can spell half an emoji, which could be neither stored nor sent back.
        raise Refusal("bad_json", f"{what} holds an incomplete Unicode character.") from None


def _too_deep(what: str) -> Refusal:
    return Refusal("too_deep", f"{what} is nested more than {MAX_NESTING} levels deep.")


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)
