"""Running the programs that the build needs, and fetching the pinned packages with them."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
API = HERE.parents[1]

_ESBUILD = "esbuild@0.28.2"
_WEBASSEMBLY = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
"""The kind of wheel that the pinned Pyodide loads."""
_UNUSED_BUILDS = ("asyncify", "jsep", "jspi", ".map")
"""Parts of the names of onnxruntime's other builds, which take a hundred megabytes."""


class BuildError(Exception):
    pass


def run(program: str, *arguments: object, within: Path | None = None) -> None:
    found = shutil.which(program)
    if not found:
        raise BuildError(f"Building the site needs {program}, which comes with Node.js 20 or later.")
    done = subprocess.run([found, *map(str, arguments)], cwd=within, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stdout}{done.stderr}")


def esbuild(*arguments: object) -> None:
    run("npx", "--yes", _ESBUILD, "--bundle", "--minify", "--log-level=warning", *arguments)


def replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise BuildError(f"A file that the build changes no longer holds {old}")
    return text.replace(old, new)


def _once(cache: Path, pins: Path, fill: Callable[[Path], None]) -> Path:
    """A folder that is filled once for these pins."""
    folder = cache / f"{pins.stem}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:12]}"
    if not folder.exists():
        partial = folder.with_suffix(".part")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        fill(partial)
        partial.rename(folder)
    return folder


def npm_packages(cache: Path) -> Path:
    """A folder with one for each package in npm.txt."""

    def fill(folder: Path) -> None:
        for line in (HERE / "npm.txt").read_text().splitlines()[1:]:
            name, version, sha256 = line.split()
            run("npm", "pack", f"{name}@{version}", within=folder)
            archive = folder / f"{name}-{version}.tgz"
            if hashlib.sha256(archive.read_bytes()).hexdigest() != sha256:
                raise BuildError(f"{archive.name} is not the file that npm.txt pins.")
            with tarfile.open(archive) as tar:
                used = (each for each in tar if not any(part in each.name for part in _UNUSED_BUILDS))
                tar.extractall(folder, used, filter="data")
            (folder / "package").rename(folder / name)
            archive.unlink()

    return _once(cache, HERE / "npm.txt", fill)


def python_packages(cache: Path) -> Path:
    """A folder with the wheels of wheels.txt unpacked in it."""

    def fill(folder: Path) -> None:
        pinned = ("--require-hashes", "--no-deps", "--only-binary", ":all:", "-r", HERE / "wheels.txt")
        run(sys.executable, "-m", "pip", "download", "--dest", folder, *_WEBASSEMBLY, *pinned)
        for wheel in list(folder.glob("*.whl")):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)
            wheel.unlink()

    return _once(cache, HERE / "wheels.txt", fill)
