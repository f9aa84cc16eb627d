"""Remembering what was said before a restart, so that a box that cannot stay up does not say it all night."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from disk.writing import write_file
from talebox.running.markers import Marker

FORGOTTEN_AFTER = 15 * 60


class Restarts:
    """Kept in the unit's runtime folder, which is in memory. Without systemd, nothing restarts the box."""

    def __init__(self) -> None:
        folder = os.environ.get("RUNTIME_DIRECTORY")
        self._folder = Path(folder) if folder else None
        self.dozing = Marker(self._folder / "dozing") if self._folder else None

    def count(self, what: str) -> int:
        """One more of these, and how many that makes with no long gap between them."""
        if self._folder is None:
            return 1
        tally = self._folder / f"{hashlib.sha256(what.encode(errors='replace')).hexdigest()[:16]}.tally"
        # A Pi has no clock of its own, so the date jumps when the network comes. Uptime does not.
        now, count = time.monotonic(), 1
        with suppress(OSError, ValueError):
            before, then = tally.read_text(encoding="ascii").split()
            count += int(before) if now - float(then) < FORGOTTEN_AFTER else 0
        with suppress(OSError):
            write_file(tally, f"{count} {now}")
        return count

    def forget(self) -> None:
        if self.dozing:
            self.dozing.set(False)
        with suppress(OSError):
            for tally in self._folder.glob("*.tally") if self._folder else ():
                tally.unlink()
