"""Plays clips to listeners and keeps what each one did."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from bench.hearing.clips import Clip
from bench.hearing.corpus import Expected
from bench.hearing.listeners import Listener
from bench.hearing.scoring import Response, Verdict, judge
from bench.understanding.scoring import HARMLESS
from voice.audio import SAMPLE_RATE

TALEBOX = "Talebox"


@dataclass(frozen=True)
class Trial:
    listener: str
    part: str
    index: int
    text: str
    table: str
    tags: Mapping[str, str]
    expected: Expected | None
    responses: list[Response]
    verdict: Verdict
    audio_seconds: float
    speech_seconds: float
    cpu_seconds: float

    @property
    def changes_the_game(self) -> bool:
        done = [one.command or {} for one in self.responses if one.outcome == "done"]
        return any(command.get("action") not in HARMLESS for command in done)

    def count(self, *outcomes: str) -> int:
        return sum(response.outcome in outcomes for response in self.responses)


@dataclass(frozen=True)
class Panel:
    """Talebox hears every clip. Its peers hear the first few of each part."""

    talebox: Listener
    peers: Mapping[str, Listener]
    peer_clips: int = 0

    def hear(self, part: str, clips: Iterable[Clip]) -> Iterator[Trial]:
        for index, clip in enumerate(clips):
            listeners = {TALEBOX: self.talebox, **(self.peers if index < self.peer_clips else {})}
            for name, listener in listeners.items():
                responses, cpu_seconds = timed(listener, clip)
                yield Trial(
                    listener=name,
                    part=part,
                    index=index,
                    text=clip.line.text,
                    table=clip.line.table.file,
                    tags=clip.tags,
                    expected=clip.line.expected,
                    responses=responses,
                    verdict=judge(responses, clip.line.expected),
                    audio_seconds=len(clip.mix.samples) / SAMPLE_RATE,
                    speech_seconds=(clip.mix.speech_end - clip.mix.speech_start) / SAMPLE_RATE,
                    cpu_seconds=cpu_seconds,
                )


def timed(listener: Listener, clip: Clip) -> tuple[list[Response], float]:
    listener.prepare(clip)
    started = time.process_time()
    responses = listener.hear(clip)
    return responses, time.process_time() - started
