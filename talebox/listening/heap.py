"""Handing freed memory back to the system.

Every utterance has its own length, so the recogniser leaves holes in glibc's heap, which would otherwise
creep up by tens of megabytes in an evening.
"""

import ctypes
import platform


def trim_heap() -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
