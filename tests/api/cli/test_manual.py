"""The manual keeps up with the commands and the rules."""

import doctest
import re
import shlex

import pytest
from paths import ROOT
from typer.main import get_command
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.scoring.rules import PRESETS, SETTINGS
from ginsight.scoring.rules_parser import rules_from_toml

DOCS = ROOT / "docs/programmers"
COMMANDS = (DOCS / "commands.md").read_text(encoding="utf-8")
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")


def every_command(command, name):
    yield name, command
    for child, each in getattr(command, "commands", {}).items():
        yield from every_command(each, f"{name} {child}")


@pytest.mark.parametrize(("name", "command"), list(every_command(get_command(app), "ginsight")))
def test_every_command_and_flag_is_documented_in_its_own_section(name, command):
    heading = " ".join(name.split()[:2])
    section = COMMANDS.partition(f"## `{heading}`\n")[2].partition("\n## ")[0]
    assert name in f"{heading} {section}" and section
    flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
    assert [flag for flag in flags if not re.search(f"{flag}(?![\\w-])", section)] == []


def test_the_examples_print_what_they_show():
    typed = re.findall(r"```console\n\$ ginsight ((?:score|hand) .*?)\n(.*?)```", COMMANDS, re.DOTALL)
    assert len(typed) == 2
    for command, shown in typed:
        assert CliRunner().invoke(app, shlex.split(command)).stdout == shown


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_every_setting_is_documented_with_its_value_in_each_preset(setting):
    values = " | ".join(str(getattr(rules, setting.name)).lower() for rules in PRESETS.values())
    assert f"| `{setting.name}` | {values} |" in RULES


def test_the_example_rules_file_loads():
    assert rules_from_toml(re.search(r"```toml\n(.*?)```", RULES, re.DOTALL)[1]).target == 150


def test_the_python_examples_give_what_they_show():
    failed, tried = doctest.testfile(str(DOCS / "rules.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
