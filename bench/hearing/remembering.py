"""A recogniser that works each sound out once, so that a calibration can be fitted again in a minute."""

import hashlib
import pickle
from pathlib import Path

import numpy as np

from disk.writing import write_file
from voice.asr.graph import WeightedWordGraph
from voice.asr.recogniser import Recogniser, Recognition
from voice.audio import Samples


class Remembering:
    """It knows a sound by its samples alone, so its file must go when the recogniser changes."""

    def __init__(self, recogniser: Recogniser, path: Path | None) -> None:
        self.folder, self.calibration = recogniser.folder, recogniser.calibration
        self._recogniser, self._path = recogniser, path
        self._known: dict[bytes, Recognition] = (
            pickle.loads(path.read_bytes()) if path and path.exists() else {}
        )

    def can_hear(self, word: str) -> bool:
        return self._recogniser.can_hear(word)

    def listen(self, graph: WeightedWordGraph) -> "Remembering":
        self._graph = graph
        self._sound: list[Samples] = []
        return self

    def feed(self, samples: Samples) -> None:
        self._sound.append(samples)

    def recognise(self) -> Recognition:
        sound = np.concatenate(self._sound)
        if (key := hashlib.sha256(sound.tobytes()).digest()) not in self._known:
            stream = self._recogniser.listen(self._graph)
            stream.feed(sound)
            self._known[key] = stream.recognise()
        return self._known[key]

    def __enter__(self) -> "Remembering":
        return self

    def __exit__(self, *_: object) -> None:
        if self._path:
            write_file(self._path, pickle.dumps(self._known))
