"""Asking the laptop not to fall asleep by itself while phones depend on it. Closing its lid still sends it to sleep."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

_ES_CONTINUOUS, _ES_SYSTEM_REQUIRED = 0x80000000, 0x1  # from Windows' winbase.h


def keep_awake() -> None:
    """The request ends with this process. Linux has no one way to ask, so there the players are only told."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetThreadExecutionState(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED)
    elif sys.platform == "darwin":
        with suppress(OSError):
            subprocess.Popen(["caffeinate", "-i", "-w", str(os.getpid())])
