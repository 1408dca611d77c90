import json
import os
import time
from math import pi

import cv2
import numpy as np
import pytest
from filming import EITHER, TABLE, ToldReader, lying, shot, without
from readings import DEFENDER, KNOCKER, seen
from typer.testing import CliRunner

from ginsight.api.cli import app
from ginsight.api.cli.frames import camera_refusal, frames_of

RATE = 20


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setattr("ginsight.vision.Reader", lambda: told)
    told = ToldReader()
    return told


def watch(*arguments):
    return CliRunner().invoke(app, ["watch", *map(str, arguments)])


def video(path, frames, codec="mp4v"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), RATE, (160, 120))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def still(path, seconds=3):
    return video(path, [np.full((120, 160, 3), 90, np.uint8)] * seconds * RATE)


def static(count):
    return np.random.default_rng(0).integers(0, 256, (count, 120, 160, 3), np.uint8)


def showing(reader, near=KNOCKER, far=DEFENDER):
    reader.next = shot(lying(near, far))[1]


def test_a_hand_is_printed_once_with_its_time(reader, tmp_path):
    showing(reader)
    result = watch(still(tmp_path / "evening 100%d.mp4"))
    assert result.exit_code == 0
    assert result.stdout.count("Hand 1 at 0:01") == result.stdout.count("the knocker scores 7") == 1


def test_json_is_one_verdict_a_line_under_the_rules_given(reader, tmp_path):
    showing(reader, near="5H 6H 7H | 9C 9D 9S | QC QD QS QH")
    (line,) = watch(still(tmp_path / "a.mp4"), "--json", "--rules", '{"gin_bonus": 50}').stdout.splitlines()
    verdict = json.loads(line)
    assert (verdict["status"], verdict["draft_id"], verdict["breakdown"]["points"]) == (
        "scored",
        None,
        50 + 16,
    )


def test_a_hand_to_check_ends_with_status_1(reader, tmp_path):
    showing(reader, far="KC KD KH | JC JD JH | 2S 3S 4S | 6D")
    result = watch(still(tmp_path / "a.mp4"))
    assert result.exit_code == 1 and "Either player could have knocked" in result.stdout


def test_a_table_with_no_score_says_why_once_and_prints_no_verdict(reader, tmp_path):
    showing(reader, far=DEFENDER.replace(" 8D", ""))
    result = watch(still(tmp_path / "a.mp4", 8), "--json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.count("19 of 20 cards") == 1 and "No finished hand" in result.stderr


def filmed(reader, monkeypatch, *scenes):
    """Stands in for a video that shows each of these tables for five seconds."""

    def frames(source):
        for number in range(20 * len(scenes)):
            photo, reader.next = shot(scenes[number // 20])
            yield photo, number / 4

    monkeypatch.setattr("ginsight.api.cli.frames.frames_of", frames)
    return watch("a.mp4", "--json", "--rules", '{"big_gin_bonus": 31}')


def test_a_withdrawal_goes_to_standard_error_and_the_output_stays_one_verdict_a_line(reader, monkeypatch):
    big_gin = lying(near="5H 6H 7H | 9C 9D 9S 9H | QC QD QS QH")
    result = filmed(reader, monkeypatch, without(big_gin, "QH"), big_gin)
    assert [json.loads(line)["breakdown"]["points"] for line in result.stdout.splitlines()] == [41, 47]
    assert "At 0:06, hand 1 is withdrawn: Q♥ appeared" in result.stderr
    assert result.exit_code == 0


def test_a_hand_that_stays_withdrawn_ends_with_status_1(reader, monkeypatch):
    eleventh = seen("TS", -2.75, -3, pi, pile=TABLE[-1].pile)
    result = filmed(reader, monkeypatch, TABLE, [*TABLE, eleventh])
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1) and "withdrawn" in result.stderr


def test_cards_too_small_to_read_are_reported_once(reader, tmp_path):
    reader.on_a_closer_look = shot(TABLE)[1]
    result = watch(still(tmp_path / "a.mp4", 8), "--json")
    assert result.stdout == "" and result.stderr.count("too small to read") == 1


def test_a_fast_video_is_looked_at_five_times_a_second(reader, tmp_path):
    watch(video(tmp_path / "a.avi", static(2 * RATE), "MJPG"))
    assert reader.reads == 10


def cut_short(path):
    whole = video(path.with_suffix(".avi"), static(6 * RATE), "MJPG").read_bytes()
    path.write_bytes(whole[: len(whole) // 3])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "Cannot read"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("Ann 80, Bo 62\n" * 99), "is not a video"),
        (lambda path: path.write_bytes(still(path).read_bytes()[:600]), "is not a video"),
        (lambda path: path.write_bytes(cv2.imencode(".jpg", static(1)[0])[1].tobytes()), "ginsight score"),
        (cut_short, "cut short"),
    ],
)
def test_an_unreadable_video_is_refused_with_its_cause(reader, tmp_path, make, cause):
    make(path := tmp_path / "evening.mp4")
    result = watch(path)
    assert result.exit_code == 1 and cause in result.stderr and "evening.mp4" in result.stderr
    assert cause in json.loads(watch(path, "--json").stdout)["error"]["message"]


class Camera:
    """Stands in for OpenCV's. Each frame's pixels hold its number."""

    def __init__(self, frames, opens=True):
        self.frames, self.opens, self.taken, self.released = frames, opens, 0, False

    def isOpened(self):
        return self.opens

    def set(self, *_):
        pass

    def grab(self):
        time.sleep(0.002)
        self.taken += 1
        return self.taken <= self.frames

    def retrieve(self):
        return True, np.full((12, 16, 3), (0, *divmod(self.taken, 256)), np.uint8)

    def release(self):
        self.released = True


def plug_in(monkeypatch, camera):
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: camera)
    return camera


def test_a_slow_reader_gets_the_cameras_newest_frame(monkeypatch):
    camera = plug_in(monkeypatch, Camera(10**6))
    frames = frames_of("0")
    next(frames)
    while camera.taken < 40:
        time.sleep(0.01)
    low, high, _ = next(frames)[0].pixels(16)[0, 0].tolist()
    frames.close()
    assert 256 * high + low >= 40 and camera.released


def test_a_camera_that_is_unplugged_says_so(reader, monkeypatch):
    plug_in(monkeypatch, Camera(3))
    result = watch(0)
    assert result.exit_code == 1 and "Camera 0 sends no pictures" in result.stderr


def test_ctrl_c_ends_it_quietly(reader, monkeypatch):
    def interrupt(photo, **_):
        raise KeyboardInterrupt

    camera, reader.read = plug_in(monkeypatch, Camera(10**6)), interrupt
    assert watch(0).exit_code == 0 and camera.released


def test_a_camera_that_does_not_open_is_named(reader, monkeypatch):
    plug_in(monkeypatch, Camera(0, opens=False))
    result = watch(57)
    assert result.exit_code == 1 and "camera 57" in result.stderr.lower()


def test_each_cause_of_a_closed_camera_has_its_own_advice(monkeypatch, tmp_path):
    def advice(platform):
        return camera_refusal(0, platform, tmp_path / "video0").message

    assert "There is no camera 0" in advice("linux")
    (tmp_path / "video0").touch()
    assert "other program" in advice("linux")
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "Permission to use camera 0 was refused" in advice("linux")
    assert "System Settings" in advice("darwin") and "desktop apps" in advice("win32")


def test_a_dark_video_is_said_to_be_too_dark(tmp_path):
    result = watch(video(tmp_path / "a.mp4", [np.full((120, 160, 3), 12, np.uint8)] * 3 * RATE))
    assert result.stderr.count("Too dark") == 1


def test_whoever_laid_first_knocked(reader, monkeypatch):
    result = filmed(reader, monkeypatch, EITHER[10:], EITHER)
    assert (result.exit_code, json.loads(result.stdout)["knocker_side"]) == (0, "far")
