"""Rewrites the manual's tables of routes, commands and house rules from the code. `make docs` runs it."""

import asyncio
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest.mock import AsyncMock

from typer.main import get_command

from ginsight.api.cli import app
from ginsight.api.routes.app import create_api
from ginsight.api.server.keyless import is_keyless
from ginsight.scoring.rules import PRESETS, SETTINGS, Setting

_GENERATED = re.compile(r"(<!-- make docs: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (heads, *rows)]
    return "".join(
        [f"| {lines[0]} |\n", "|---" * len(heads), "|\n", *(f"| {line} |\n" for line in lines[1:])]
    )


def _key_for(method: str, path: str) -> str:
    def keyless(draft_is: bool) -> bool:
        services = AsyncMock(**{"run.return_value": draft_is})
        return asyncio.run(is_keyless(method, re.sub(r"{\w+}", "0", path), services))

    return "No" if keyless(False) else "Once saved" if keyless(True) else "Yes"


def routes() -> str:
    rows = []
    for path, operations in create_api(AsyncMock()).openapi()["paths"].items():
        for method, operation in operations.items():
            query = [f"`{each['name']}`" for each in operation.get("parameters", ()) if each["in"] == "query"]
            route = f"`{method.upper()} {path}`"
            rows.append((route, operation["summary"], ", ".join(query), _key_for(method.upper(), path)))
    return _table(("Route", "Does", "Query", "Key"), rows)


def _every_command(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    yield name, command
    for child, each in getattr(command, "commands", {}).items():
        yield from _every_command(each, f"{name} {child}")


def commands() -> str:
    rows = []
    for name, command in _every_command(get_command(app), "ginsight"):
        arguments = [each.metavar for each in command.params if each.param_type_name == "argument"]
        rows.append((f"`{' '.join([name, *arguments])}`", command.help))
    return _table(("Command", "Does"), rows)


def options() -> str:
    """An option that several commands take alike has one row."""
    takers: dict[tuple[str, str], list[str]] = {}
    for name, command in _every_command(get_command(app), "ginsight"):
        for option in (each for each in command.params if each.param_type_name == "option"):
            value = "" if option.is_flag else option.metavar or option.opts[0].removeprefix("--").upper()
            default = "" if option.is_flag or option.default is None else f" Default: `{option.default}`."
            row = f"`{f'{option.opts[0]} {value}'.strip()}`", option.help + default
            takers.setdefault(row, []).append(f"`{name.removeprefix('ginsight ')}`")
    rows = [(option, ", ".join(names), meaning) for (option, meaning), names in takers.items()]
    return _table(("Option", "Of", "Meaning"), rows)


def _allowed(setting: Setting) -> str:
    if isinstance(setting.default, bool):
        return ""
    return ", ".join(f"`{each}`" for each in setting.choices) or f"{setting.least}–{setting.most}"


def house_rules() -> str:
    rows = []
    for setting in SETTINGS:
        values = [str(getattr(rules, setting.name)).lower() for rules in PRESETS.values()]
        in_presets = values[0] if len(set(values)) == 1 else ", ".join(values)
        rows.append((f"`{setting.name}`", in_presets, _allowed(setting), setting.help))
    return _table(("Setting", f"In {', '.join(f'`{name}`' for name in PRESETS)}", "Allowed", "Meaning"), rows)


TABLES: dict[str, Callable[[], str]] = {
    each.__name__: each for each in (routes, commands, options, house_rules)
}


def with_fresh_tables(page: str) -> str:
    return _GENERATED.sub(lambda found: f"{found[1]}\n{TABLES[found[2]]()}\n{found[3]}", page)


if __name__ == "__main__":
    for path in Path(__file__).parent.rglob("*.md"):
        path.write_text(with_fresh_tables(path.read_text("utf-8")), "utf-8", newline="\n")
