"""The box's log. It tells what kind of thing happened, and never a word that anybody said."""

import faulthandler
import logging
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

from disk.writing import PRIVATE_FOLDER, write_file
from talebox.conversation.session import Session
from talebox.home import data_folder
from talebox.notices import Notice
from talebox.reply import Reply

KEPT_BYTES = 50_000

log = logging.getLogger(__name__)


class JournalView:
    """Slots and replies are left out too: they can hold a child's own description of an idea."""

    def show(self, reply: Reply, session: Session) -> None:
        if reply.outcome == "ignored":
            return
        notices = [event.about for event in reply.events if isinstance(event, Notice)]
        what = [reply.order.action] if reply.order else []
        log.info("%s: %s", "said" if reply.heard is None else reply.outcome, " ".join(what + notices) or "-")


class WordlessFormatter(logging.Formatter):
    """An exception is logged by its kind and place. Its message may quote what was heard."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [record.getMessage()]
        error = record.exc_info[1] if record.exc_info else None
        seen: list[BaseException] = []
        while error is not None and error not in seen:
            lines += [type(error).__name__, "".join(traceback.format_tb(error.__traceback__)).rstrip()]
            seen.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join(lines)


def faults_file() -> Path:
    return data_folder() / "box.log"


class FaultsFile(logging.Handler):
    """The latest faults, on the card: Raspberry Pi OS keeps its journal only in memory."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._path = faults_file()
        self._last = ""

    def emit(self, record: logging.LogRecord) -> None:
        before, self._last = self._last, self.format(record)
        if self._last == before:
            return
        entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {self._last}\n".encode(errors="replace")
        with suppress(OSError):
            self._path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            kept = self._path.read_bytes() if self._path.exists() else b""
            write_file(self._path, (kept + entry)[-KEPT_BYTES:], private=True)


def log_to_journal() -> None:
    """systemd passes standard error on to the journal."""
    handlers = [logging.StreamHandler(), FaultsFile()]
    for handler in handlers:
        handler.setFormatter(WordlessFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.getLogger("talebox").setLevel(logging.INFO)
    sys.unraisablehook = _log_unraisable
    # The watchdog's SIGABRT then shows where each thread had hung.
    faulthandler.enable()


def _log_unraisable(unraisable: Any) -> None:
    log.error("an error in clearing up", exc_info=unraisable.exc_value)
