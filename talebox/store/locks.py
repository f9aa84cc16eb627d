"""Keeping two boxes out of each other's way."""

from pathlib import Path

from filelock import FileLock, Timeout

from disk.writing import PRIVATE_FILE
from talebox.errors import UserError


class InUseError(UserError):
    pass


def take_lock(path: Path, what: str, *, wait: float = 0) -> FileLock:
    """On a disk that cannot be written the lock is not held, and nothing there needs it."""
    lock = FileLock(path, mode=PRIVATE_FILE, thread_local=False)
    try:
        lock.acquire(timeout=wait)
    except Timeout as error:
        raise InUseError(f"another Talebox is already playing {what}; close that one first") from error
    except OSError:
        pass
    return lock
