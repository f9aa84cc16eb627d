"""What listening costs: time to reply, an idle room, memory, launch, a crowded table and long orders."""

import itertools
import os
import random
import re
import statistics
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import psutil
import soundfile
import tomlkit

from bench.hearing import clips, mixing, product, voices
from bench.hearing.clips import Clip, Plan
from bench.hearing.corpus import Table
from bench.hearing.listeners import Talebox
from bench.hearing.orders import hear_orders
from bench.hearing.report import VERDICTS
from bench.hearing.trials import Panel, timed
from combat.core.state import MOST_FIGHTERS
from voice.audio import SAMPLE_RATE, Samples
from voice.tts.voices import PiperVoice, SystemVoice

SILENT_SECONDS = 300
ROOM_TONE_GAIN = 5
"""Over the microphone's own hiss: about -56 dBFS."""
EVENING_GAP_SECONDS = 30
LAUNCHES = 5
CROWD_COMMANDS = 30
_SYLLABLES = ("bam", "dor", "fip", "grum", "hob", "jax", "kel", "mog", "nib", "plun", "rud", "tev")

Figures = dict[str, float]


@dataclass(frozen=True)
class Rig:
    """Everything here is measured at one table: the first game's first."""

    plan: Plan
    talebox: Talebox
    engine_options: tuple[str, ...]
    hours: float

    @property
    def table(self) -> Table:
        return self.plan.seat(0)[1]

    @property
    def one_table(self) -> Plan:
        game = self.plan.games[0].model_copy(update={"tables": [self.table]})
        return replace(self.plan, games=[game])


def reply(rig: Rig) -> Figures:
    """From a decision to its first sound: the rules and the save, then the first sentence's rendering."""
    # The first reply also waits for the program to start.
    replies = product.typed_fight(*rig.plan.seat(0), rig.plan.seed)[1:]
    speakers: dict[str, SystemVoice | PiperVoice] = {"system voice": SystemVoice()}
    if not rig.plan.espeak_only:
        speakers["Piper, nothing cached"] = PiperVoice(voices.piper_model("ljspeech"))
    figures: Figures = {"replies": len(replies)}
    for name, voice in speakers.items():
        with closing(voice):
            voice.render("Ready.")
            waits = []
            for each in replies:
                started = time.perf_counter()
                voice.render(re.split(r"(?<=[.!?])\s", each.said)[0])
                waits.append(1000 * (each.seconds + time.perf_counter() - started))
        figures[f"{name}, median ms"] = statistics.median(waits)
        figures[f"{name}, 95th percentile ms"] = float(np.percentile(waits, 95))
    return figures


def silence(rig: Rig) -> Figures:
    """The listening path alone. Capturing from a sound card is not in it."""
    tone = mixing.hiss(SILENT_SECONDS * SAMPLE_RATE, rig.plan.rng("silence")) * ROOM_TONE_GAIN
    clip = replace(next(clips.clean(rig.one_table, 1)), mix=mixing.Mix(tone, 0, 0))
    responses, seconds = timed(rig.talebox, clip)
    return {"% of a core": 100 * seconds / SILENT_SECONDS, "utterances heard": len(responses)}


def memory(rig: Rig) -> Figures:
    """`talebox play` with no sound out, through an evening of attacks, new fights and remarks."""
    megabytes = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "evening.flac"
        with soundfile.SoundFile(path, "w", SAMPLE_RATE, 1) as file:
            for stretch in itertools.islice(_evening(rig), round(rig.hours * 3600 / EVENING_GAP_SECONDS)):
                file.write(stretch)
        with product.play(rig.table, "--audio", str(path), *rig.engine_options) as playing:
            process = psutil.Process(playing.pid)
            for _ in playing.replies:
                # A process that has just finished reports nothing.
                if resident := process.memory_info().rss:
                    megabytes.append(resident / 1e6)
    quarters = np.array_split(megabytes, 4)
    return {
        "hours of audio": rig.hours,
        "utterances": len(megabytes),
        "peak MB": max(megabytes),
        **{f"quarter {place} median MB": float(np.median(part)) for place, part in enumerate(quarters, 1)},
    }


def _evening(rig: Rig) -> Iterator[Samples]:
    plan = replace(rig.one_table, espeak_only=True)
    rng = plan.rng("evening")
    speaker = voices.Speaker("espeak", voices.VOICES[plan.half]["espeak"][0])
    restart = [mixing.quiet(voices.speak(text, speaker), rng) for text in ("start a new fight", "yes")]
    remarks = itertools.cycle(clips.remarks(plan, 50))
    for turn, attack in enumerate(clips.attacks(plan, sys.maxsize), 1):
        for mix in (attack.mix, next(remarks).mix, *(restart if turn % 20 == 0 else ())):
            stretch = mixing.hiss(EVENING_GAP_SECONDS * SAMPLE_RATE, rng)
            stretch[: len(mix.samples)] = mix.samples
            yield stretch


def launch(rig: Rig) -> Figures:
    """From starting `talebox play` to its answer to a first word, so a little more than to listening."""
    speech = voices.speak("undo", voices.Speaker("espeak", "en-us"))
    waits = []
    cpu_before = _children_cpu()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "first.wav"
        soundfile.write(path, mixing.quiet(speech, rig.plan.rng("launch")).samples, SAMPLE_RATE)
        for _ in range(LAUNCHES):
            started = time.perf_counter()
            with product.play(rig.table, "--audio", str(path), *rig.engine_options) as playing:
                next(playing.replies)
                waits.append(time.perf_counter() - started)
    return {
        "launches": LAUNCHES,
        "median s": statistics.median(waits),
        "slowest s": max(waits),
        "mean CPU s": (_children_cpu() - cpu_before) / LAUNCHES,
    }


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def crowd(rig: Rig) -> Figures:
    """The same attacks, with differently named monsters added until the table is full."""
    table = tomllib.loads(rig.table.path.read_text(encoding="utf-8"))
    fighters = sum(entry.get("count", 1) for entry in (*table["heroes"], *table["monsters"]))
    names = ["".join(pair).title() for pair in itertools.permutations(_SYLLABLES, 2)]
    extra = random.Random(rig.plan.seed).sample(names, MOST_FIGHTERS - fighters)
    table["monsters"] += [{"name": name} for name in extra]
    attacks, figures = list(clips.attacks(rig.one_table, CROWD_COMMANDS)), {"attacks": float(CROWD_COMMANDS)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "crowd.toml"
        path.write_text(tomlkit.dumps(table), encoding="utf-8")
        for count, heard in ((fighters, attacks), (MOST_FIGHTERS, [_moved(one, path) for one in attacks])):
            trials = list(Panel(rig.talebox, {}).hear("crowd", heard))
            figures[f"{count} fighters, ms"] = 1000 * statistics.mean(one.cpu_seconds for one in trials)
            for verdict in ("right", "wrong"):
                figures[f"{count} fighters, {verdict}"] = sum(one.verdict == verdict for one in trials)
    return figures


def orders(rig: Rig) -> Figures:
    verdicts = hear_orders(rig.plan.real, rig.talebox.recogniser.folder, rig.plan.rng("orders"))
    return {verdict: verdicts[verdict] for verdict in VERDICTS}


def _moved(clip: Clip, path: Path) -> Clip:
    table = clip.line.table.model_copy(update={"file": str(path)})
    return replace(clip, line=replace(clip.line, table=table))


MEASURES: dict[str, Callable[[Rig], Figures]] = {
    measure.__name__: measure for measure in (reply, silence, memory, launch, crowd, orders)
}
