"""Frames from a camera or a video file, through OpenCV."""

import os
import sys
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import Any

import cv2

from ginsight.api.errors import Refusal
from ginsight.vision import Photo
from ginsight.vision.photo import Pixels

FRAME_SECONDS = 0.19
"""The least time between frames that are looked at. Cards do not move faster than five frames a second show."""
WANTED_SIZE = 1920, 1080
"""Asked of a camera, most of which give 640 x 480 unless asked."""
SILENT_SECONDS = 10.0
"""A camera that sends nothing for this long is not just waking up."""
USUAL_RATE = 25.0
"""Frames a second, for a video that does not say."""
_HIGHEST_RATE = 1000
"""Frames a second. A video that claims this many gives the ticks of its clock, not its frames."""
MOST_MISSING_SECONDS = 2.0
"""A container's count of its frames is an estimate. A video that ends sooner than this before it is cut short."""

Frames = Generator[tuple[Photo, float]]
"""Each frame with its time in seconds."""

_PERMISSION = {
    "darwin": "allow your terminal under System Settings, Privacy & Security, Camera",
    "win32": "allow desktop apps under Settings, Privacy & security, Camera",
}

_NO_LOGGING = 0
"""OpenCV's lowest log level."""


def frames_of(source: str) -> Frames:
    """`source` is a camera's number or a file's name."""
    # OpenCV and FFmpeg would print their own account of a failure, over and above ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.11 has the function at its top level
    logging.setLogLevel(_NO_LOGGING)
    if source.isascii() and source.isdecimal() and len(source) <= 2:
        return _camera_frames(_open_camera(int(source)), int(source))
    return _video_frames(_open_video(Path(source)), Path(source))


def _photo(bgr: Pixels) -> Photo:
    return Photo.from_pixels(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))


def _open_video(path: Path) -> cv2.VideoCapture:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise Refusal("bad_video", f"{path} is empty.")
    except OSError as error:
        message = f"Cannot read {path}: {error.strerror}. Give a video file or a camera's number, such as 0."
        raise Refusal("cannot_read", message) from None
    # An absolute path, since FFmpeg takes a name with a colon in it for an address.
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    if not video.isOpened():
        raise _not_a_video(path)
    return video


def _not_a_video(path: Path) -> Refusal:
    return Refusal("bad_video", f"{path} is not a video, or is damaged. Try an MP4, MOV, AVI or WebM file.")


def _video_frames(video: cv2.VideoCapture, path: Path) -> Frames:
    rate, promised = video.get(cv2.CAP_PROP_FPS), video.get(cv2.CAP_PROP_FRAME_COUNT)
    rate = rate if 0 < rate < _HIGHEST_RATE else USUAL_RATE
    count, at, looked_at = 0, -1 / rate, float("-inf")
    try:
        while video.grab():
            count += 1
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            at = stamp if stamp > at else at + 1 / rate
            if at - looked_at >= FRAME_SECONDS:
                decoded, bgr = video.retrieve()
                if decoded:
                    looked_at = at
                    yield _photo(bgr), at
    finally:
        video.release()
    if count == 1:
        raise Refusal("bad_video", f"{path} is a single picture. Score a photo with `ginsight score`.")
    if count == 0:
        raise _not_a_video(path)
    if min((promised - count) / rate, promised / rate - at) > MOST_MISSING_SECONDS:
        message = f"{path} is cut short or damaged: only {at:.0f} of its {promised / rate:.0f} seconds could be read."
        raise Refusal("bad_video", message)


def _open_camera(number: int) -> cv2.VideoCapture:
    camera = cv2.VideoCapture(number)
    if not camera.isOpened():
        raise camera_refusal(number, sys.platform, Path(f"/dev/video{number}"))
    # Most webcams reach 1080p only when they may compress it.
    camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    camera.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    camera.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    return camera


def camera_refusal(number: int, platform: str, device: Path) -> Refusal:
    """Why a camera did not open. OpenCV never says, and only Linux lets us find out."""
    if platform != "linux":
        allow = _PERMISSION.get(platform, "allow this program to use it")
        return Refusal(
            "no_camera",
            f"Camera {number} is missing, or permission to use it was refused. Check that it is plugged in "
            f"and that no other program has it, and {allow}.",
        )
    if not device.exists():
        return Refusal(
            "no_camera", f"There is no camera {number}. Plug one in, or try another number from 0."
        )
    if not os.access(device, os.R_OK | os.W_OK):
        message = f"Permission to use camera {number} was refused. Join the group that owns {device}, usually video."
        return Refusal("camera_refused", message)
    return Refusal("camera_busy", f"Camera {number} did not open. Close any other program that is using it.")


def _camera_frames(camera: cv2.VideoCapture, number: int) -> Frames:
    """A thread keeps taking the camera's frames, so that a slow laptop gets the newest and never a backlog."""
    frames: Queue[tuple[Pixels, float] | None] = Queue()
    wanted, stopped = threading.Event(), threading.Event()

    def take() -> None:
        sent_at = float("-inf")
        while not stopped.is_set() and camera.grab():
            if wanted.is_set() and time.monotonic() - sent_at >= FRAME_SECONDS:
                decoded, bgr = camera.retrieve()
                if decoded:
                    wanted.clear()
                    frames.put((bgr, sent_at := time.monotonic()))
        camera.release()
        frames.put(None)

    taker = threading.Thread(target=take, name="camera", daemon=True)
    taker.start()
    try:
        with suppress(Empty):
            wanted.set()
            while frame := frames.get(timeout=SILENT_SECONDS):
                yield _photo(frame[0]), frame[1]
                wanted.set()
    finally:
        stopped.set()
        taker.join(1)
    message = f"Camera {number} sends no pictures. Check its cable, and that no other program is using it."
    raise Refusal("camera_lost", message)
