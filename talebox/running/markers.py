"""What the box must know after a restart, even if its store is lost: files that are there or not."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from disk.writing import PRIVATE_FOLDER, sync_folder, write_file
from talebox.home import data_folder


@dataclass(frozen=True)
class Marker:
    """The file is empty, so that there is room for it on a full disk."""

    path: Path

    @property
    def is_set(self) -> bool:
        return os.path.lexists(self.path)

    @property
    def can_be_set(self) -> bool:
        with suppress(OSError):
            self.path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        return self.path.parent.is_dir() and os.access(self.path.parent, os.W_OK)

    def set(self, is_on: bool) -> bool:
        """False if the disk refuses."""
        with suppress(OSError):
            if is_on and not self.is_set and self.can_be_set:
                write_file(self.path, b"")
            elif self.is_set and not is_on:
                self.path.unlink()
                sync_folder(self.path.parent)
        return self.is_set == is_on


def muted() -> Marker:
    return Marker(data_folder() / "muted")


def asleep() -> Marker:
    """The box was told to stop listening."""
    return Marker(data_folder() / "asleep")


def guarded_table() -> Marker:
    """The box's table file had a wake word or a magic word when it was last read."""
    return Marker(data_folder() / "guarded-table")
