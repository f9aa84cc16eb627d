"""Checks of the recogniser: that its model loads, that it understands, and how fast it is here."""

import time
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from talebox.doctor.finding import Finding
from talebox.equipment import choose_engine, open_recogniser, open_voice
from talebox.errors import UserError
from talebox.listening.dry_run import Listening
from talebox.settings import Settings
from talebox.tools.rehearsal import cues_for, score, spoken_by
from voice.asr.recogniser import Recogniser
from voice.audio import AudioError
from voice.io.devices import ignore

COMMANDS_TRIED = 3
SLOW_SECONDS = 1.5
"""To work out one command. Much longer, and sound goes stale while it waits."""


def check_hearing(settings: Settings) -> Iterator[Finding]:
    try:
        engine, model = choose_engine(settings.engine)
        recogniser = open_recogniser(engine, model)
    except UserError as error:
        try:
            engine, recogniser = "moonshine", open_recogniser("moonshine", None)
        except UserError as worse:
            yield Finding("fault", "Models", str(worse))
            return
        yield Finding("warning" if settings.engine == "auto" else "fault", "Models", str(error))
    yield Finding("ok", "Models", f"{engine.title()} loads.")
    try:
        yield from _try_commands(settings, recogniser)
    except AudioError:
        yield Finding("warning", "Hearing", "Not tried: the box needs its voice to speak to itself.")


def _try_commands(settings: Settings, recogniser: Recogniser) -> Iterator[Finding]:
    listening = Listening(None, None, recogniser, rehearsing=True)
    cues = cues_for(listening.loaded)[:COMMANDS_TRIED]
    with closing(open_voice(settings, ignore)) as voice:
        takes = [spoken_by(voice, cue.text) for cue in cues]
    right, seconds = 0, []
    for cue, take in zip(cues, takes, strict=True):
        start = time.monotonic()
        right += score(listening, [cue], [take]).right
        seconds.append(time.monotonic() - start)
    understood = f"It understood {right} of {len(cues)} commands in the box's own voice."
    if right:
        yield Finding("ok", "Hearing", understood)
    else:
        yield Finding("warning", "Hearing", f"{understood} Run `talebox tune` to try it on your voices.")
    yield judge_speed(median(seconds))


def judge_speed(seconds: float) -> Finding:
    took = f"A command takes {seconds:.1f} s to work out."
    if seconds < SLOW_SECONDS:
        return Finding("ok", "Speed", took)
    return Finding(
        "warning", "Speed", f"{took} Close other programs, and check a Pi's power supply and cooling."
    )
