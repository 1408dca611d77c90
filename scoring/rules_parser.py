"""Reading rules as people give them: a preset's name, a preset with values changed, or a TOML file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ginsight.scoring.errors import MalformedInput, quoted
from ginsight.scoring.rules import PRESETS, SETTINGS, STANDARD, Rules

LONGEST_FILE = 64_000
"""Bytes. Every setting with a paragraph of comment takes a tenth of this."""

_NAMES = ("preset", "straight_gin", *(setting.name for setting in SETTINGS))


def parse_rules(given: object = None) -> Rules:
    """Rules from None (standard), a preset's name, or a mapping of `preset` and the values to change.

    Raises `MalformedInput` naming the unknown key or the nonsensical value.
    """
    if given is None:
        return STANDARD
    if isinstance(given, str):
        return _preset(given)
    if not isinstance(given, Mapping):
        raise MalformedInput(
            "bad_rules", f"Rules are a preset's name or a table of settings, not {quoted(given)}."
        )
    changes: dict[str, Any] = {}
    for key, value in given.items():
        name = _setting_name(key)
        if name in changes:
            raise MalformedInput("bad_rules", f"{name} is set twice.")
        changes[name] = value.strip().lower() if isinstance(value, str) else value
    preset = _preset(changes.pop("preset", STANDARD.preset))
    straight = changes.pop("straight_gin", False)
    if not isinstance(straight, bool):
        raise MalformedInput("bad_rules", f"straight_gin must be true or false, not {quoted(straight)}.")
    if straight and changes.setdefault("knock_limit", 0) != 0:
        raise MalformedInput("bad_rules", "straight_gin means a knock_limit of 0: give one or the other.")
    return replace(preset, **changes)


def rules_from_toml(content: bytes | str) -> Rules:
    """Rules from the contents of a TOML file, as any editor saves it."""
    import tomllib  # Few hands need it, and every start of the command would pay for it.

    if len(content) > LONGEST_FILE:
        raise MalformedInput("bad_rules", f"A rules file may be at most {LONGEST_FILE:,} bytes long.")
    text = content if isinstance(content, str) else _decode(content)
    lines = [line.replace("\xa0", " ").strip() for line in text.lstrip("\ufeff").splitlines()]
    try:
        settings = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise MalformedInput(
            "bad_rules",
            f"The rules file is not valid TOML: {error}. "
            'Write one setting a line, such as knock_limit = 5, oklahoma = true or preset = "modern".',
        ) from None
    if not settings:
        raise MalformedInput("bad_rules", "The rules file sets nothing. Was it saved?")
    return parse_rules(settings["rules"] if list(settings) == ["rules"] else settings)


def _decode(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", errors="replace")
    # Every key and value is ASCII, so a legacy encoding can only garble a comment.
    return content.decode("utf-8", errors="replace")


def _preset(name: object) -> Rules:
    if isinstance(name, str) and (rules := PRESETS.get(name.strip().lower())):
        return rules
    raise MalformedInput("bad_rules", f"preset must be one of {', '.join(PRESETS)}, not {quoted(name)}.")


def _setting_name(key: object) -> str:
    name = re.sub(r"[\s-]+", "_", str(key).strip().lower())
    if name in _NAMES:
        return name
    from difflib import get_close_matches

    close = get_close_matches(name[:40], _NAMES, n=1)
    advice = f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(_NAMES)}."
    raise MalformedInput("bad_rules", f"{quoted(key)} is not a setting. {advice}")
