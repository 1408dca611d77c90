"""`make run` on a computer whose Python is too old."""

import shutil
import subprocess
import sys

import pytest
from paths import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def old_python(path):
    return script(path, f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 6); $2"')


def make_the_environment(folder, python):
    command = ["make", "-f", ROOT / "Makefile", ".venv/.made", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_too_old_a_python_is_named_and_leaves_nothing_behind(tmp_path):
    ended = make_the_environment(tmp_path, old_python(tmp_path / "python3"))
    assert ended.returncode and "needs Python 3.11 or later" in ended.stderr and "is 3.9" in ended.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_environment_left_by_too_old_a_python_is_made_afresh(tmp_path):
    old_python(tmp_path / ".venv/bin/python")
    quick = script(tmp_path / "python3", f'exec "{sys.executable}" "$@" --without-pip')
    assert make_the_environment(tmp_path, quick).returncode == 0
    assert (tmp_path / ".venv/bin/python").is_symlink()
