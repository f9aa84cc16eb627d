"""How soon sound flows again after the devices, or the whole sound server, come back.

python -m bench.devices [--removals 20] [--restarts 5]
"""

import argparse
import contextlib
import gc
import os
import random
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from unittest import mock

import numpy as np
import psutil

from tests.support.pulse import MICROPHONE, SPEAKER, Pulse, wait_until
from voice.audio import SAMPLE_RATE
from voice.io.microphone import Microphone
from voice.io.player import Player, Sound

BEEP = Sound((0.3 * np.sin(0.2 * np.arange(SAMPLE_RATE // 10))).astype(np.float32), SAMPLE_RATE)
AUDIBLE = 0.05
LOOPBACK_PATIENCE = 20.0
"""On a busy machine PulseAudio's loopback sometimes never starts, though both devices are running."""
SECONDS_AWAY = (0.1, 2.0)


class Rig:
    """A speaker that beeps and a microphone that hears it: only both together count as recovered."""

    def __init__(self, pulse: Pulse) -> None:
        self.pulse = pulse
        self.player = Player(SPEAKER)
        self.microphone = Microphone(MICROPHONE, self.player)
        self._heard = threading.Event()
        self._looped_back_at = 0.0

    def listen(self) -> None:
        for block in self.microphone.blocks():
            if block.samples.std() > AUDIBLE:
                self._heard.set()

    def hear_a_beep(self) -> None:
        def beep_was_heard() -> bool:
            if not self.player.playing:
                self.player.play(BEEP)
            if time.monotonic() > self._looped_back_at + LOOPBACK_PATIENCE:
                self._loop_back()
            return self._heard.is_set() and bool(self.player.device and self.microphone.device)

        self._heard.clear()
        self._loop_back()
        wait_until(beep_was_heard)

    def _loop_back(self) -> None:
        self.pulse.loop_back()
        self._looped_back_at = time.monotonic()

    def recovery(self, take_away: Callable[[], None], bring_back: Callable[[], None], away: float) -> float:
        take_away()
        wait_until(lambda: not (self.player.device or self.microphone.device))
        time.sleep(away)
        bring_back()
        start = time.monotonic()
        self.hear_a_beep()
        return time.monotonic() - start


@contextlib.contextmanager
def running_rig() -> Iterator[Rig]:
    with Pulse() as pulse, mock.patch.dict(os.environ, pulse.variables):
        rig = Rig(pulse)
        with contextlib.closing(rig.player), contextlib.closing(rig.microphone):
            rig.player.open()
            rig.microphone.open()
            threading.Thread(target=rig.listen, daemon=True).start()
            rig.hear_a_beep()
            yield rig


def resources() -> dict[str, int]:
    gc.collect()
    process = psutil.Process()
    return {
        "threads": threading.active_count(),
        "files": process.num_fds(),
        "children": len(process.children()),
    }


def idle_cost(seconds: float) -> str:
    """Of this process and its two device workers, without the sound server."""
    ours = [psutil.Process(), *(c for c in psutil.Process().children() if c.name() != "pulseaudio")]
    before = sum(sum(process.cpu_times()[:2]) for process in ours)
    time.sleep(seconds)
    used = sum(sum(process.cpu_times()[:2]) for process in ours) - before
    memory = sum(process.memory_full_info().pss for process in ours[1:])
    return f"{used / seconds:.1%} of a core; {memory / 1e6:.0f} MB in the workers"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--removals", type=int, default=20)
    parser.add_argument("--restarts", type=int, default=5)
    options = parser.parse_args()
    chance = random.Random(1)
    with running_rig() as rig:
        print(f"Before: {resources()}")
        pulse = rig.pulse
        for name, count, take_away, bring_back in (
            ("Devices removed", options.removals, pulse.remove_devices, pulse.restore_devices),
            ("Server killed", options.restarts, pulse.stop, pulse.start),
        ):
            times = [rig.recovery(take_away, bring_back, chance.uniform(*SECONDS_AWAY)) for _ in range(count)]
            if times:
                print(
                    f"{name} {count} times: median {statistics.median(times):.1f} s, worst {max(times):.1f} s"
                )
        print(f"After: {resources()}")
        print(f"Idle: {idle_cost(20)}")


if __name__ == "__main__":
    main()
