"""Talebox as the benchmark hears it: through `Listening`, the path that `talebox hear` runs."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from bench.hearing.clips import Clip
from bench.hearing.scoring import Response
from talebox.listening.dry_run import Listening
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE, Block
from voice.io.files import to_blocks

ECHO_TAIL = SAMPLE_RATE // 4


class Listener(Protocol):
    def prepare(self, clip: Clip) -> None:
        """Does the work that is needed once for a table, so that it is not counted against a clip."""

    def hear(self, clip: Clip) -> list[Response]: ...


@dataclass
class LiveClock:
    """The time on one core, had the audio come live: work waits for its block, and for earlier work."""

    _seconds: float = 0.0
    _cpu: float = 0.0

    def now(self) -> float:
        cpu = time.process_time()
        self._seconds += cpu - self._cpu
        self._cpu = cpu
        return self._seconds

    def blocks(self, clip: Clip) -> Iterator[Block]:
        self._seconds, self._cpu = 0.0, time.process_time()
        for block in to_blocks(clip.mix.samples):
            end = block.position + len(block.samples)
            self._seconds = max(self.now(), end / SAMPLE_RATE)
            playing = end > clip.mix.speech_start and block.position < clip.mix.speech_end + ECHO_TAIL
            yield replace(block, box_words=clip.box_words) if playing and clip.box_words else block


class Talebox:
    def __init__(self, recogniser: Recogniser) -> None:
        self.recogniser = recogniser
        self._listenings: dict[tuple[Path, str | None], Listening] = {}

    def listening(self, clip: Clip) -> Listening:
        table, expects = key = clip.line.table.path, clip.expects
        if key not in self._listenings:
            self._listenings[key] = Listening(table, None, self.recogniser, expects)
        return self._listenings[key]

    def prepare(self, clip: Clip) -> None:
        self.listening(clip)

    def hear(self, clip: Clip) -> list[Response]:
        clock = LiveClock()
        return [
            Response(
                report.heard.decision.heard,
                report.outcome,
                report.command,
                wait=clock.now() - clip.mix.speech_end / SAMPLE_RATE,
                reason=report.heard.decision.reason,
            )
            for report in self.listening(clip).hear(clock.blocks(clip))
        ]
