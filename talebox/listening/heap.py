"""The heap of a process that listens all evening."""

import ctypes
import gc
import platform

OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_seldom() -> None:
    """Most objects are kept, and at Python's usual 700 a tenth of the time goes on looking through them."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def trim_heap() -> None:
    """Utterances of every length leave holes in glibc's heap, by tens of megabytes in an evening."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
