"""A private PulseAudio server with a virtual microphone and speaker.

    with Pulse() as pulse, pulse.recording() as speaker:
        game = subprocess.Popen([...], env=pulse.env)
        pulse.speak(samples)

They are the default devices, and can also be chosen as MICROPHONE and SPEAKER.
"""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from voice.audio import SAMPLE_RATE, Samples

AVAILABLE = all(shutil.which(tool) for tool in ("pulseaudio", "pactl", "pacat"))
MICROPHONE = "table_microphone"
SPEAKER = "table_speaker"
_ALSA_DEVICES = f"""
pcm.{MICROPHONE} {{ type asym  capture.pcm {{ type pulse  device microphone }} }}
pcm.{SPEAKER} {{ type asym  playback.pcm {{ type pulse  device speaker }} }}
"""


def wait_until(condition: Callable[[], object], seconds: float = 120.0) -> None:
    """The limit is only there to end a hang: no test may count on being quick."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not so after {seconds} s.")
        time.sleep(0.02)


def seconds_of_sound(samples: Samples) -> float:
    frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
    return float((np.abs(frames).max(axis=1) > 0.01).sum() / 100)


class Recording:
    """What the speaker has played so far, at 16 kHz."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def samples(self) -> Samples:
        return np.fromfile(self._path, np.float32)

    @property
    def seconds_of_sound(self) -> float:
        return seconds_of_sound(self.samples)

    def wait_for_quiet(self, seconds: float) -> None:
        """Returns once the speaker has been silent for that long, counting from now at the earliest."""
        count = round(seconds * SAMPLE_RATE)
        enough = len(self.samples) + count
        wait_until(lambda: len(s := self.samples) >= enough and np.abs(s[-count:]).max() < 0.01)


class Pulse:
    def __init__(self, rate: int = 48_000) -> None:
        self._rate = rate
        # Not pytest's tmp_path: a socket's path must be short.
        self._folder = Path(tempfile.mkdtemp(prefix="pulse-"))
        self._server: subprocess.Popen[bytes] | None = None
        self._modules: list[str] = []
        self.variables = {
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "PULSE_RUNTIME_PATH": str(self._folder / "run"),
            "PULSE_STATE_PATH": str(self._folder / "state"),
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "XDG_RUNTIME_DIR": str(self._folder),
            "XDG_CONFIG_HOME": str(self._folder),
        }
        (self._folder / "alsa").mkdir()
        (self._folder / "alsa" / "asoundrc").write_text(_ALSA_DEVICES)

    @property
    def env(self) -> dict[str, str]:
        """The whole environment for a process that is to use this server."""
        return {**os.environ, **self.variables}

    def __enter__(self) -> "Pulse":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        socket = self._folder / "socket"
        socket.unlink(missing_ok=True)
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        options += ["--realtime=no", "--high-priority=no"]
        self._server = subprocess.Popen(
            ["pulseaudio", *options, "-L", f"module-native-protocol-unix socket={socket}"],
            env={**self.env, "HOME": str(self._folder), "DBUS_SESSION_BUS_ADDRESS": "disabled:"},
            stderr=subprocess.DEVNULL,
        )
        # The socket is there before the server listens on it.
        wait_until(lambda: socket.exists() and self._answers())
        self.restore_devices()

    def stop(self) -> None:
        if self._server:
            self._server.kill()
            self._server.wait()
        self._modules.clear()

    def restart(self) -> None:
        self.stop()
        self.start()

    def restore_devices(self) -> None:
        shape = [f"rate={self._rate}", "channels=2", "norewinds=1"]
        self._load("module-null-sink", "sink_name=speaker", *shape)
        self._load("module-null-sink", "sink_name=room", *shape)
        self._load("module-remap-source", "source_name=microphone", "master=room.monitor")
        self._control("set-default-sink", "speaker")
        self._control("set-default-source", "microphone")

    def remove_devices(self) -> None:
        while self._modules:
            self._control("unload-module", self._modules.pop())

    def loop_back(self, milliseconds: int = 100) -> None:
        """From now on the microphone hears the speaker, about that much later."""
        route = ["source=speaker.monitor", "sink=room", "source_dont_move=1", "sink_dont_move=1"]
        self._load("module-loopback", *route, f"latency_msec={milliseconds}", "adjust_time=0")

    def speak(self, samples: Samples, rate: int = SAMPLE_RATE) -> None:
        """Plays mono, or two columns of stereo, into the microphone, and returns at the end of it."""
        command = self._pacat("--playback", "room", rate, channels=samples.ndim)
        subprocess.run(command, input=samples.astype(np.float32).tobytes(), env=self.env, check=True)

    @contextlib.contextmanager
    def recording(self) -> Iterator[Recording]:
        path = self._folder / "speaker.raw"
        with path.open("wb") as file:
            command = self._pacat("--record", "speaker.monitor", SAMPLE_RATE)
            recorder = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL, env=self.env)
        try:
            wait_until(lambda: path.stat().st_size)
            yield Recording(path)
        finally:
            recorder.kill()
            recorder.wait()

    @staticmethod
    def _pacat(direction: str, device: str, rate: int, channels: int = 1) -> list[str]:
        shape = ["--raw", "--format=float32le", f"--channels={channels}", f"--rate={rate}"]
        return ["pacat", direction, f"--device={device}", *shape, "--latency-msec=100"]

    def _answers(self) -> bool:
        return subprocess.run(["pactl", "info"], env=self.env, capture_output=True).returncode == 0

    def _load(self, *module: str) -> None:
        self._modules.append(self._control("load-module", *module))

    def _control(self, *words: str) -> str:
        done = subprocess.run(["pactl", *words], env=self.env, check=True, capture_output=True, text=True)
        return done.stdout.strip()
