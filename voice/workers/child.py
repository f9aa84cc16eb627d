"""Talebox's end of the pipes to one of `voice.workers`."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading

from voice.waiting import LONGEST_WAIT

LEAST_SHARE = 0.1
"""Of a core. A worker that is given less than this is timed as if it had this much."""


class Child:
    """A worker process. Nothing that it prints is shown, and it ends when this process does."""

    def __init__(self, worker: str, *arguments: str) -> None:
        self._process = subprocess.Popen(
            # -P: a folder called "voice" in the working directory is not ours.
            [sys.executable, "-P", "-m", f"voice.workers.{worker}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C is for the game, which may still want to say goodbye. The second is Windows' way.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.has_answered = False
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._sending = threading.Lock()
        threading.Thread(target=self._read, name=f"{worker} worker", daemon=True).start()

    def send(self, message: object) -> None:
        """A message to a dead worker is lost; `receive` tells of the death."""
        assert self._process.stdin
        with self._sending, contextlib.suppress(OSError, ValueError):
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def receive(self, seconds: float) -> object:
        """The next message, or None if the worker has died or stays silent for that long.

        A worker that is getting on is charged its CPU time, so that a busy machine is not taken for a hang.
        """
        used: float | None = None
        while seconds > 0:
            with contextlib.suppress(queue.Empty):
                message = self._inbox.get(timeout=LONGEST_WAIT)
                self.has_answered = True
                return message
            before, used = used, self._cpu_seconds()
            if before is not None:
                worked = min(used - before, LONGEST_WAIT)
                seconds -= max(worked, LEAST_SHARE * LONGEST_WAIT) if worked > 0 else LONGEST_WAIT
        return None

    def _cpu_seconds(self) -> float:
        import psutil

        try:
            return float(sum(psutil.Process(self._process.pid).cpu_times()[:2]))
        except psutil.Error:
            return 0.0

    def end(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with self._sending, contextlib.suppress(OSError):
            self._process.stdin.close()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(None)
