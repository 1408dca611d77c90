"""The browser's back end against the laptop's, as far as that needs no browser. tests/site has the rest."""

import asyncio
import io
import json
import subprocess
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image

from ginsight.api.phone.site.page import WEB
from ginsight.api.phone.site.tools import esbuild
from ginsight.datasets.sample import sample_table
from ginsight.vision import PhotoError, open_photo
from ginsight.vision.backend import opencv
from ginsight.vision.backend.headers import checked_jpeg_size
from ginsight.vision.backend.waiting import awaited, patiently


def saved(kind, size=(64, 48), **options):
    file = io.BytesIO()
    Image.effect_noise(size, 60).convert("RGB").save(file, kind, **options)
    return file.getvalue()


def code_of(check, data):
    with pytest.raises(PhotoError) as refused:
        check(data)
    return refused.value.code


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_gives_its_own_size_and_not_its_thumbnails(progressive):
    data = saved("JPEG", progressive=progressive, comment=saved("JPEG", (8, 8)))
    assert checked_jpeg_size(data + b"a motion photo's video") == (64, 48)
    for length in (3, 30, len(data) // 2, len(data) - 50):
        assert (
            code_of(checked_jpeg_size, data[:length]) == code_of(open_photo, data[:length]) == "damaged_photo"
        )


def test_a_picture_that_claims_too_many_pixels_is_refused_unread():
    jpeg, png = saved("JPEG"), saved("PNG")
    size_at = jpeg.index(b"\xff\xc0") + 5
    assert checked_jpeg_size(png) is None
    for huge in (jpeg[:size_at] + b"\x7f" * 4 + jpeg[size_at + 4 :], png[:16] + b"\0\0\x7f\0" * 2 + png[24:]):
        assert code_of(checked_jpeg_size, huge) == "photo_too_large"


def test_work_is_begun_again_until_it_has_all_that_it_waits_for():
    started = []

    async def fetch(name):
        started.append(name)
        return name.upper()

    def work():
        with suppress(Exception):  # which must not swallow the wait
            return awaited("a", lambda: fetch("a")) + awaited("b", lambda: fetch("b"))

    assert [asyncio.run(patiently(work)) for _ in range(2)] == ["AB", "AB"]
    assert started == ["a", "b", "a", "b"], "once each, and nothing is kept for the next work"


_IN_NODE = """
const [script, job, from, to, settings] = JSON.parse(process.argv[1]);
const array = (data, shape) => ({ getBuffer: () => ({ data, shape, release() {} }) });
const result = new Uint8Array(to.reduce((size, side) => size * side));
require(script)[job](array(require("fs").readFileSync(0), from), array(result, to), ...settings);
process.stdout.write(result);
"""
TURNED = np.array([[0.8, -0.5, 90.3], [0.5, 0.8, -40.6]])
TILTED = np.array([[1.1, 0.2, -30], [-0.05, 1.3, -20], [2e-4, 6e-4, 1]])


@pytest.mark.check
def test_the_scripts_give_opencvs_pixels(tmp_path):
    script = tmp_path / "pixels.cjs"
    esbuild(WEB / "worker/pixels.js", "--format=cjs", f"--outfile={script}")
    colour = np.ascontiguousarray(sample_table((800, 600))[100:460, 200:680])
    grey, gains = opencv.greyed(colour), np.array([1.0, 1.3, 2.5])
    cases = [
        ("grey", colour, [], grey),
        ("brighten", colour, gains.tolist(), opencv.brightened(colour, gains)),
    ]
    for pixels in (colour, grey):
        cases += [
            ("resize", pixels, [], opencv.resized(pixels, size))
            for size in ((240, 180), (331, 250), (700, 500))
        ]
        cases += [("average", pixels, [], opencv.averaged(pixels, size)) for size in ((160, 120), (217, 163))]
        for matrix, cubic, border in ((TURNED, False, 20), (TILTED, False, 0), (TILTED, True, 0)):
            settings = [cubic, border, *[*matrix.ravel().tolist(), 0, 0, 1][:9]]
            cases.append(
                (
                    "warp",
                    pixels,
                    settings,
                    opencv.warped(pixels, matrix, (400, 300), cubic=cubic, border=border),
                )
            )
    for job, pixels, settings, expected in cases:
        given = json.dumps([str(script), job, pixels.shape, expected.shape, settings])
        done = subprocess.run(
            ["node", "-e", _IN_NODE, given], input=pixels.tobytes(), capture_output=True, check=True
        )
        apart = abs(np.frombuffer(done.stdout, np.uint8).astype(int) - expected.ravel())
        assert apart.max() <= 2 and apart.mean() < 0.2, (job, expected.shape, settings)
