"""Writing a file so that a power cut or a full disk leaves the old one or the new one, whole."""

import os
import secrets
import stat
import sys
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def write_file(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Text is written as UTF-8, with its line ends as they are. The folder must exist. Raises `OSError`.

    A file that is replaced keeps its permissions, and a link keeps pointing at it. Only its owner can read
    a `private` one.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, cannot be replaced.
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".talebox-{secrets.token_hex(6)}.new")
    mode = PRIVATE_FILE if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if path.exists() and not private:
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            _sync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a rename or a deletion in `folder` outlast a power cut. Windows has no call for this."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import contextlib
        import fcntl

        # On macOS fsync stops at the drive's own cache. Network drives refuse the fuller call.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def shred(path: Path) -> None:
    """Write over a file and delete it. Flash memory and snapshots can still hold copies beyond our reach."""
    if not path.is_symlink():
        with path.open("r+b") as file:
            file.write(bytes(path.stat().st_size))
            file.flush()
            _sync(file.fileno())
    path.unlink()
    sync_folder(path.parent)
