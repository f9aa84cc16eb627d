"""Talebox's end of the pipes to one of `voice.workers`."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading


class Child:
    """A worker process. Nothing that it prints is shown, and it ends when this process does."""

    def __init__(self, worker: str, *arguments: str) -> None:
        self._process = subprocess.Popen(
            # -P: a folder called "voice" in the working directory is not ours.
            [sys.executable, "-P", "-m", f"voice.workers.{worker}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the game, which may still want to say goodbye.
        )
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
        """The next message, or None if the worker has died or stays silent for that long."""
        try:
            return self._inbox.get(timeout=seconds)
        except queue.Empty:
            return None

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
