"""Giving a photo's memory back to the system when the work on it is done."""

import ctypes
import platform

from ginsight.api.limits import MEGABYTE

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h

_LARGE_BLOCK = 4 * MEGABYTE
"""Whole pictures are larger than this; crops, which are many and worth reusing, are smaller."""


def release_large_blocks() -> None:
    """Left alone, glibc learns to keep freed blocks of up to 32 MB, and holds some 60 MB more for good."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BLOCK)
