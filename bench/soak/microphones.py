"""Awkward microphones, in real time through a sound server, the device workers and the whole command."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from bench.soak.rig import Game, Result, endless_table, scratch_home
from tests.support.pulse import Pulse, wait_until
from tests.support.speech import speak
from voice.audio import SAMPLE_RATE, Samples

Command = Mapping[str, object]

COMMANDS: dict[str, Command] = {
    "the knight attacks the goblin": {"action": "attack", "actor": "Knight", "target": "Goblin"},
    "the goblin attacks the knight": {"action": "attack", "actor": "Goblin", "target": "Knight"},
    "whose turn is it": {"action": "whose_turn"},
    "the skeleton attacks the knight": {"action": "attack", "actor": "Skeleton", "target": "Knight"},
    "heal the knight by two": {"action": "heal", "target": "Knight", "amount": 2},
    "the knight attacks the skeleton": {"action": "attack", "actor": "Knight", "target": "Skeleton"},
}
VOICES = ("en-us", "en-us+f2", "en-gb", "en-us+m3", "en-us+f4")
SECONDS_FOR_A_REPLY = 10.0
LEAST_RIGHT = 0.75
HISS = 0.003
ROOM_BEFORE, ROOM_AFTER = round(0.7 * SAMPLE_RATE), round(0.3 * SAMPLE_RATE)
DISTORTIONS: dict[str, Callable[[Samples], Samples]] = {
    "as spoken": lambda sound: sound,
    "right channel only": lambda sound: np.stack([0 * sound, sound], axis=1),
    "40 dB too quiet": lambda sound: sound / 100,
    "20 dB too loud, clipping": lambda sound: np.clip(sound * 10, -1, 1),
}
# A sound server takes any format, so a raw USB device's refusals are put in front of the real stream.
STEREO_ONLY = """
import sys
if "voice.workers.device" in sys.orig_argv:
    import sounddevice
    real = sounddevice.RawInputStream
    def stereo_only(**settings):
        if (settings["samplerate"], settings["channels"]) != ({rate}, 2):
            raise sounddevice.PortAudioError("Invalid sample rate", -9997)
        return real(**settings)
    sounddevice.RawInputStream = stereo_only
"""


def takes(count: int, seed: int) -> list[tuple[Samples, Command]]:
    """Each with a little of the room around it."""
    noise, made = np.random.default_rng(seed), []
    for (text, command), voice in islice(zip(cycle(COMMANDS.items()), cycle(VOICES), strict=False), count):
        sound = np.pad(speak(text, voice), (ROOM_BEFORE, ROOM_AFTER))
        made.append((sound + noise.standard_normal(len(sound), np.float32) * np.float32(HISS), command))
    return made


def judge(game: Game, replies_before: int, command: Command) -> str:
    """Waits for the reply. A command that the rules refuse was still heard."""
    with suppress(TimeoutError):
        wait_until(lambda: len(game.replies) > replies_before, SECONDS_FOR_A_REPLY)
    for reply in game.replies[replies_before:]:
        if reply["outcome"] == "asked":
            return "asked"
        return "right" if command.items() <= (reply["command"] or {}).items() else "wrong"
    return "missed"


def tally(name: str, verdicts: Sequence[str]) -> Result:
    counts = ", ".join(f"{verdicts.count(one)} {one}" for one in ("right", "asked", "missed", "wrong"))
    works = verdicts.count("right") >= LEAST_RIGHT * len(verdicts) and "wrong" not in verdicts
    return Result([f"{name}: {counts}"], [] if works else [f"{name}: {counts}"])


def _stereo_only(folder: Path, rate: int) -> dict[str, str]:
    (folder / "sitecustomize.py").write_text(STEREO_ONLY.format(rate=rate), encoding="utf-8")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


def at_rate(
    rate: int, distortions: Sequence[str], commands: int, seed: int = 1, tries: int = 1
) -> list[Result]:
    """More `tries` at a command are for a busy machine, which can break the sound up."""
    results = []
    with scratch_home() as home, Pulse(rate) as pulse:
        env = pulse.variables | _stereo_only(home, rate)
        with Game("--mute", "--table", endless_table(home), env=env) as game:
            game.line(0)
            for name in distortions:
                verdicts = []
                for sound, command in takes(commands, seed):
                    for _ in range(tries):
                        before = len(game.replies)
                        pulse.speak(DISTORTIONS[name](sound))
                        if (verdict := judge(game, before, command)) == "right":
                            break
                    verdicts.append(verdict)
                results.append(tally(f"{rate / 1000:g} kHz stereo only, {name}", verdicts))
    return results


def run(commands: int, seed: int = 1) -> Result:
    results = at_rate(44_100, ["as spoken"], commands, seed) + at_rate(
        48_000, list(DISTORTIONS), commands, seed
    )
    return sum(results, Result([]))
