"""Other ways to listen. Each one's text goes through Talebox's fuzzy matching, at the same table."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from bench.hearing.clips import Clip
from bench.hearing.listeners import Talebox
from bench.hearing.scoring import Response
from bench.hearing.sphinx import Sphinx
from intents.decide.text import understand
from talebox.listening.dry_run import Listening
from talebox.listening.pipeline import DecidedUtterance
from voice.audio import SAMPLE_RATE

LIVE_BLOCK = SAMPLE_RATE // 10


def match(text: str, listening: Listening) -> Response:
    decision = understand(text, listening.grammar, listening.context, spoken=True)
    report = listening.report(DecidedUtterance(decision, 0, 0, 0))
    return Response(text, report.outcome, report.command)


class Peer:
    def __init__(self, tables: Talebox) -> None:
        self._tables = tables

    def prepare(self, clip: Clip) -> None:
        self._tables.prepare(clip)

    def hear(self, clip: Clip) -> list[Response]:
        return [match(text, self._tables.listening(clip)) for text in self.transcribe(clip) if text.strip()]

    def transcribe(self, clip: Clip) -> list[str]:
        raise NotImplementedError


class Written(Peer):
    """The words as they were meant: what the phrases cover, with no hearing to go wrong."""

    def transcribe(self, clip: Clip) -> list[str]:
        return [clip.line.text]


class PocketSphinx(Peer):
    """Held to the table's own word graph, and cut into utterances by its own endpointer."""

    def __init__(self, tables: Talebox) -> None:
        super().__init__(tables)
        self._sphinx = Sphinx()

    def prepare(self, clip: Clip) -> None:
        listening = self._tables.listening(clip)
        self._sphinx.listen_for(listening.grammar.graph(listening.context))

    def transcribe(self, clip: Clip) -> list[str]:
        return self._sphinx.transcribe((clip.mix.samples * 32767).astype(np.int16).tobytes())


class MoonshineTranscriber(Peer):
    """The same tiny model in its makers' library, on one thread.

    Live, it re-reads an unfinished line twice a second. Given the whole clip it reads each line once, which
    is the least that it can cost.
    """

    def __init__(self, tables: Talebox, live: bool) -> None:
        import moonshine_voice

        super().__init__(tables)
        # Its thread pool spins while it waits, which would nearly double the CPU counted against it.
        os.environ["MOONSHINE_ORT_SINGLE_THREAD"] = "1"
        model = Path(moonshine_voice.__file__).parent / "assets" / "tiny-en"
        self._transcriber: Any = moonshine_voice.Transcriber(model, moonshine_voice.ModelArch.TINY)
        self._live = live

    def transcribe(self, clip: Clip) -> list[str]:
        samples = clip.mix.samples.tolist()
        if not self._live:
            return [line.text for line in self._transcriber.transcribe_without_streaming(samples).lines]
        with self._transcriber.create_stream() as stream:
            stream.start()
            for start in range(0, len(samples), LIVE_BLOCK):
                stream.add_audio(samples[start : start + LIVE_BLOCK])
            return [line.text for line in stream.stop().lines]
