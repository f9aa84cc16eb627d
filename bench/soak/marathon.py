"""Hours of talk through the real listener, recogniser, rules, save and voice, as fast as they will go."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, pairwise
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from bench.soak.family import Family
from bench.soak.rig import Result, scratch_home
from talebox.conversation.loop import Loop
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.listening.thread import ListeningThread
from talebox.reply import Reply
from talebox.settings import Settings
from talebox.views.aloud import AloudView
from tests.support.speech import speak
from voice.asr.engines import load_recogniser
from voice.audio import SAMPLE_RATE, Block, Samples
from voice.io.files import to_blocks
from voice.io.player import WavPlayer
from voice.tts.playback import Playback
from voice.tts.voices import SystemVoice

SAMPLES_A_COMMAND = int(7.2 * SAMPLE_RATE)
"""2,000 commands fill four hours."""
COMMANDS_A_ROSTER_CHANGE = 10
ROOM_NOISE = 0.001
VOICES = ("en-us", "en-us+f2", "en-gb")
STAGES = 5
MOST_GROWTH = 1.1
"""Of memory, from the end of the first stage, when the caches have filled, to the end."""
MOST_PEAK = 1.4
"""Of the usual memory, at any instant."""
LEAST_UNDERSTOOD = 0.6


@dataclass(frozen=True)
class Reading:
    commands: int
    cpu: float
    megabytes: float
    peak: float
    """The most since the reading before."""
    threads: int
    files: int


class Evening:
    """Both the room and a view: it chooses each sentence when the box has dealt with the last."""

    def __init__(self, loop: Loop, playback: Playback, seed: int) -> None:
        self._loop, self._session, self._playback = loop, loop.session, playback
        self._family, self._noise = Family(seed), np.random.default_rng(seed)
        self._roster: object = None
        self.readings: list[Reading] = []
        self.position = self.understood = self.roster_changes = self.apologies = self.typed = 0

    def show(self, reply: Reply, session: Session) -> None:
        roster = [fighter.name for fighter in session.match.state.fighters]
        self.roster_changes += self._roster not in (None, roster)
        self._roster = roster
        self.understood += reply.order is not None and bool(reply.heard)
        about = {getattr(event, "about", None) for event in reply.events}
        self.apologies += bool(about & {"went_wrong", "hearing_restarted", "cannot_save"})

    def blocks(self, commands: int) -> Iterator[Block]:
        for number, voice in zip(range(commands + 1), cycle(VOICES), strict=False):
            self._playback.wait()
            if number % (commands // STAGES) == 0:
                self.readings.append(reading(number))
            if number == commands:
                return
            is_due = number >= (self.roster_changes + 1) * COMMANDS_A_ROSTER_CHANGE - 2
            can_change = not (self._session.question or self._session.is_paused)
            is_change, changes = is_due and can_change, self.roster_changes
            choose = self._family.next_roster_change if is_change else self._family.next_command
            sentence = choose(self._session)
            for block in to_blocks(self._in_the_room(sentence, voice)):
                yield Block(block.samples, self.position + block.position)
            self.position += SAMPLES_A_COMMAND
            if is_change and self.roster_changes == changes and not self._session.question:
                self._type(sentence)

    def _type(self, sentence: str) -> None:
        """A grown-up who is not heard reaches for the keyboard. That does not count as an answer."""
        understood = self.understood
        self._loop.post(lambda session: session.type(sentence)).result()
        self.understood = understood
        self.typed += 1

    def _in_the_room(self, sentence: str, voice: str) -> Samples:
        sound = self._noise.standard_normal(SAMPLES_A_COMMAND, np.float32) * np.float32(ROOM_NOISE)
        # Past its cache, whose growth would be counted against the box.
        speech = speak.__wrapped__(sentence, voice)
        sound[SAMPLE_RATE : SAMPLE_RATE + len(speech)] += speech
        return sound


def reading(commands: int) -> Reading:
    process = psutil.Process()
    everyone = [process, *(one for one in process.children() if one.status() != psutil.STATUS_ZOMBIE)]
    return Reading(
        commands,
        time.process_time(),
        sum(one.memory_info().rss for one in everyone) / 1e6,
        sum(_take_peak(one.pid) for one in everyone),
        sum(one.num_threads() for one in everyone),
        sum(one.num_fds() for one in everyone),
    )


def _take_peak(pid: int) -> float:
    """Megabytes. The kernel keeps the mark, so no peak is too brief for it, and 5 starts it afresh."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    Path(f"/proc/{pid}/clear_refs").write_text("5", encoding="ascii")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def resource_faults(readings: Sequence[Reading]) -> list[str]:
    """The first reading is from before play, and the second from when the caches have filled."""
    warm, *later = stages = readings[1:]
    checks = {
        "memory grew": min(one.megabytes for one in later[-2:]) > MOST_GROWTH * warm.megabytes,
        "memory peaked": max(one.peak for one in stages)
        > MOST_PEAK * median(one.megabytes for one in stages),
        "threads leaked": later[-1].threads > warm.threads,
        "files leaked": later[-1].files > warm.files,
    }
    return [fault for fault, happened in checks.items() if happened]


def play(commands: int, seed: int) -> Evening:
    with (
        scratch_home(),
        closing(Session(Launch(seed=seed))) as session,
        closing(Playback(SystemVoice(), WavPlayer(Path(os.devnull)))) as playback,
    ):
        loop = Loop(session)
        evening = Evening(loop, playback, seed)
        loop.ends_on_farewell = False
        listener = ListeningThread(loop, lambda: load_recogniser("moonshine"), Settings())
        loop.views += [evening, AloudView(playback, cuts_in=True), listener]

        def listen() -> None:
            try:
                listener.run(evening.blocks(commands))
            except Exception as error:  # noqa: BLE001
                loop.stop(error)
            loop.stop()

        loop.do(Session.greeting)
        threading.Thread(target=listen, daemon=True).start()
        loop.run()
    return evening


def run(commands: int, seed: int = 1) -> Result:
    evening = play(commands, seed)
    figures = [
        f"{evening.position / SAMPLE_RATE / 3600:.2f} hours, {commands:,} commands "
        f"({evening.understood:,} answered), {evening.roster_changes} roster changes "
        f"({evening.typed} typed after going unheard)"
    ]
    for before, now in pairwise(evening.readings):
        cost = (now.cpu - before.cpu) / (now.commands - before.commands)
        held = f"{now.megabytes:.0f} MB (peak {now.peak:.0f}), {now.threads} threads, {now.files} files"
        figures.append(f"after {now.commands:,}: {held}, {cost:.3f} s of CPU a command")
    checks = {
        "too few commands were answered": evening.understood < LEAST_UNDERSTOOD * commands,
        "the box had to apologise for a fault": evening.apologies > 0,
    }
    return Result(
        figures, resource_faults(evening.readings) + [fault for fault, happened in checks.items() if happened]
    )
