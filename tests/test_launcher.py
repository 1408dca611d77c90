"""The Mac's launcher, with `sw_vers` and uv acted out."""

import shutil
import subprocess

import pytest
from paths import ROOT


@pytest.mark.parametrize(("macos", "said"), [("12.7.6", "needs macOS 13"), ("13.0", "lines above say why")])
def test_a_missing_wheel_is_not_blamed_on_the_internet(tmp_path, macos, said):
    for name, text in {"sw_vers": f"echo {macos}", "uv": "echo No wheel fits >&2; exit 1"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    launcher = shutil.copy(ROOT / "start-macos.command", tmp_path)
    environment = {"PATH": f"{tmp_path}:/usr/bin:/bin", "HOME": str(tmp_path)}
    ended = subprocess.run(["sh", launcher], env=environment, input="\n", capture_output=True, text=True)
    reason = ended.stdout.splitlines()[-2]
    assert (ended.returncode, said in reason, "internet" in reason) == (1, True, False)
