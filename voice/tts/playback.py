"""Says things without keeping the game waiting, a sentence at a time, and stops when told."""

import functools
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from voice.audio import AudioError
from voice.io.devices import ignore
from voice.io.player import Output, Sound
from voice.tts.effects import effect
from voice.tts.speakable import sentences
from voice.tts.voices import Voice
from voice.waiting import wait_for

CACHED_SENTENCES = 96
SENTENCE_PAUSE = 0.2
SPEEDS = (0.5, 2.0)
SOFT_LIMIT = 0.7


@dataclass(frozen=True)
class _Sentence:
    text: str
    speed: float
    pitch: float


@dataclass(frozen=True)
class _Item:
    mark: int | None
    """Its place in all that has been queued. None for a sentence that is only being prepared."""
    content: _Sentence | Sound


def _at_volume(sound: Sound, volume: float) -> Sound:
    """Peaks that would pass full scale are rounded off, which sounds better than clipping."""
    samples = sound.samples * np.float32(max(volume, 0.0))
    excess = np.maximum(np.abs(samples) - SOFT_LIMIT, 0)
    samples -= np.sign(samples) * (excess - (1 - SOFT_LIMIT) * np.tanh(excess / (1 - SOFT_LIMIT)))
    return Sound(samples, sound.rate, sound.words)


class Playback:
    """Owns the voice and the player, and closes them. `on_trouble` is told when the voice stops working."""

    def __init__(self, voice: Voice, player: Output, on_trouble: Callable[[str], None] = ignore) -> None:
        self.speed = 1.0
        self.volume = 1.0
        self._voice = voice
        self._player = player
        self._on_trouble = on_trouble
        self._render = functools.lru_cache(CACHED_SENTENCES)(self._render_afresh)
        self._queue: deque[_Item] = deque()
        self._to_prepare: deque[_Sentence] = deque(maxlen=CACHED_SENTENCES)
        self._last_mark = 0
        self._handed_over: deque[int] = deque([0])
        """The marks that the player may still have, after the last one that it has surely finished."""
        self._changed = threading.Condition()
        self._closed = False
        self._troubled = False
        self._mid_speech = False
        self._thread = threading.Thread(target=self._work, name="playback", daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        return bool(self._queue) or self._player.playing

    @property
    def reached(self) -> int:
        """The mark of what is being heard now. Whatever was stopped or could not be said counts as heard."""
        with self._changed:
            marks, left = self._handed_over, self._player.sounds_left
            if not (left or self._queue):
                return self._last_mark
            return marks[-min(max(left, 1), len(marks))]

    def say(self, text: str, effects: Sequence[str] = (), pitch: float = 1.0) -> int:
        """Queues the effects and then the text, and returns at once with the mark at which they begin."""
        with self._changed:
            self._mid_speech = self._mid_speech and self.speaking
            first = self._last_mark + 1
            contents: list[_Sentence | Sound] = [*map(effect, effects), *self._sentences(text, pitch)]
            self._queue.extend(_Item(mark, content) for mark, content in enumerate(contents, first))
            self._last_mark += len(contents)
            self._changed.notify_all()
            return min(first, self._last_mark)

    def effect(self, name: str) -> int:
        return self.say("", [name])

    def prepare(self, texts: Iterable[str]) -> None:
        """Renders lines that are likely to be needed, whenever there is nothing to say."""
        with self._changed:
            self._to_prepare.extend(sentence for text in texts for sentence in self._sentences(text))
            self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._queue.clear()
            self._handed_over = deque([self._last_mark])
            self._mid_speech = False
            self._player.stop()
            self._changed.notify_all()

    def wait(self) -> None:
        """Returns when everything queued has been heard, or stopped."""
        with self._changed:
            wait_for(self._changed, lambda: not self._queue or self._closed)
        self._player.wait()

    def close(self) -> None:
        """Stops at once; `wait` first to let it finish."""
        with self._changed:
            self._closed = True
            self.stop()
        self._thread.join()
        self._voice.close()
        self._player.close()

    def _sentences(self, text: str, pitch: float = 1.0) -> list[_Sentence]:
        speed = min(max(self.speed, SPEEDS[0]), SPEEDS[1])
        return [_Sentence(sentence, speed, pitch) for sentence in sentences(text)]

    def _work(self) -> None:
        while item := self._next():
            try:
                self._utter(item)
            except (AudioError, OSError) as error:
                if not self._troubled:
                    self._on_trouble(str(error))
                self._troubled = True
            with self._changed:
                if self._is_due(item):
                    self._queue.popleft()
                    self._changed.notify_all()

    def _is_due(self, item: _Item) -> bool:
        """An item stays queued while it is rendered, so a stop in the meantime has removed it."""
        return bool(self._queue) and self._queue[0] is item

    def _utter(self, item: _Item) -> None:
        sound = item.content if isinstance(item.content, Sound) else self._render(item.content)
        with self._changed:
            if item.mark is not None and self._is_due(item):
                # The pause goes before a sentence, not after, so that the box is quiet when it seems to be.
                pause = SENTENCE_PAUSE if self._mid_speech else 0.0
                self._mid_speech = bool(sound.words)
                self._player.play(_at_volume(sound.after_silence(pause), self.volume))
                self._handed_over.append(item.mark)
                while len(self._handed_over) > self._player.sounds_left + 1:
                    self._handed_over.popleft()
                self._troubled = self._troubled and not sound.words

    def _next(self) -> _Item | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._to_prepare or self._closed)
            if self._closed:
                return None
            return self._queue[0] if self._queue else _Item(None, self._to_prepare.popleft())

    def _render_afresh(self, sentence: _Sentence) -> Sound:
        samples = self._voice.render(sentence.text, sentence.speed, sentence.pitch)
        return Sound(samples, self._voice.sample_rate, sentence.text)
