"""Chromium's fake camera, showing whatever a test puts before it."""

import cv2

from ginsight.datasets.videos.script import RATE

ALLOW_CAMERA = "--use-fake-ui-for-media-stream"
"""A flag that answers every question about the camera with yes."""


class FakeCamera:
    """Chromium loops a video of one frame, and reads that frame from the disk afresh each time."""

    def __init__(self, folder):
        self._path = folder / "table.y4m"
        self._path.touch()
        self.flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={self._path}"]

    def show(self, frame):
        header = b"YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg\nFRAME\n" % (*frame.shape[1::-1], RATE)
        # In place, since Chromium keeps the file open and cannot bear to find it short.
        with self._path.open("r+b") as file:
            file.write(header + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
