"""Writing a long file outside the data folder, where no later start of Ginsight would sweep up after a crash."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from ginsight.api.log.files import write_whole


def write_new(path: Path, pieces: Iterable[bytes]) -> None:
    """Linux can keep the file nameless until it is whole. Elsewhere, the next backup removes what a killed one left."""
    for other in path.parent.iterdir():
        left = re.fullmatch(r".*\.zip\.(\d{1,9})\.part", other.name)
        if left and not psutil.pid_exists(int(left[1])):
            with suppress(OSError):
                other.unlink()
    try:
        nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):  # another system, or a disk such as a memory stick
        write_whole(path, pieces)
        return
    with os.fdopen(nameless, "wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(nameless)
        # Python follows the link in /proc only when it is given a folder's descriptor, which an absolute path ignores.
        os.link(f"/proc/self/fd/{nameless}", path, src_dir_fd=nameless)
