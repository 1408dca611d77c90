"""Lists what this checkout offers to programs, one fact a line. Run it to record a release in tests/releases/.

A line that starts with "needs" is something that a caller must supply; every other line is something that it may use.
"""

import dataclasses
import enum
import inspect
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import httpx
from servers import Server
from typer.main import get_command

from ginsight.api.cli import app

PACKAGES = ("ginsight.api", "ginsight.api.referee", "ginsight.scoring", "ginsight.vision")


def python_names():
    for package in map(import_module, PACKAGES):
        for name in getattr(package, "__all__", ()):
            yield from _member(f"{package.__name__}.{name}", getattr(package, name))


def _member(name, value):
    yield f"name {name}"
    if isinstance(value, enum.EnumType):
        yield from (f"name {name}.{each.name} = {each.value}" for each in value)
    elif inspect.isclass(value) or inspect.isfunction(value):
        yield from _arguments(name, value)
    if inspect.isclass(value):
        yield from (f"name {name} is a {base.__name__}" for base in value.__mro__[1:])
        if dataclasses.is_dataclass(value):
            yield from (f"name {name}.{field.name}" for field in dataclasses.fields(value))
        ours = [base for base in value.__mro__ if base.__module__.startswith("ginsight")]
        for attribute in {each for base in ours for each in vars(base) if not each.startswith("_")}:
            found = getattr(value, attribute)
            yield f"name {name}.{attribute}"
            if inspect.isfunction(found) or inspect.ismethod(found):
                yield from _arguments(f"{name}.{attribute}", found)


def _arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"argument {name}({each.name})"
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"argument {name}({each.name}) in place {place}"
        if each.default is each.empty:
            yield f"needs {name}({each.name})"
        elif isinstance(each.default, int | str | tuple | None):
            yield f"argument {name}({each.name}={each.default!r})"


def flags(command=None, name="ginsight"):
    command = command or get_command(app)
    yield f"command {name}"
    for each in command.params:
        spellings = [flag for flag in each.opts if flag.startswith("-")] or [each.metavar]
        yield from (f"flag {name}({flag})" for flag in spellings)
        if each.required:
            yield f"needs {name}({spellings[0]})"
    for child, each in getattr(command, "commands", {}).items():
        yield from flags(each, f"{name} {child}")


def routes(document):
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"route {route}"
            for each in operation.get("parameters", ()):
                yield f"{'needs' if each['required'] else 'takes'} {route}({each['name']})"
            for content in operation.get("requestBody", {}).get("content", {}).values():
                for field, required in _fields(document, content["schema"]):
                    yield f"takes {route}({field})"
                    yield from [f"needs {route}({field})"] * required
            for content in operation["responses"].get("200", {}).get("content", {}).values():
                yield from (
                    f"gives {route}({field})" for field, _ in _fields(document, content.get("schema", {}))
                )


def _fields(document, schema, prefix="", within=()):
    if reference := schema.get("$ref"):
        if reference not in within:
            named = document["components"]["schemas"][reference.rpartition("/")[2]]
            yield from _fields(document, named, prefix, (*within, reference))
        return
    yield from ((f"{prefix}={value}", False) for value in schema.get("enum", ()))
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from _fields(document, inner, prefix, within)
    for name, inner in schema.get("properties", {}).items():
        yield f"{prefix}.{name}", name in schema.get("required", ())
        yield from _fields(document, inner, f"{prefix}.{name}", within)


def documented_commands(checkout):
    manual = "".join(
        page.read_text("utf-8") for page in (checkout / "README.md", *checkout.glob("docs/*.md"))
    )
    targets = re.findall(r"^([a-z-]+):", (checkout / "Makefile").read_text("utf-8"), re.MULTILINE)
    yield from (f"make {target}" for target in targets if f"make {target}" in manual)
    yield from (f"module {module}" for module in re.findall(r"python -m (ginsight[\w.]+)", manual))


def offered(checkout, document):
    return {*python_names(), *flags(), *routes(document), *documented_commands(checkout)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        served = httpx.get(f"{server.url}/openapi.json", trust_env=False).json()
    sys.stdout.write("".join(f"{line}\n" for line in sorted(offered(Path.cwd(), served))))
