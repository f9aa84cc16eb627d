"""Counts the word pairs that steer the recogniser, and writes them to voice/asr/search/."""

import argparse
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from bench.train.corpus import written_sentences
from bench.understanding.table_talk import talk_to_train_on
from disk.writing import write_file
from voice.asr.search.language import EDGE, NAME, WORD_PAIRS_FILE, term_of
from voice.asr.search.written import spoken

_A_NAME = "xxx"
_FILLINGS = {
    "hero": [_A_NAME, _A_NAME, f"the {_A_NAME}"],
    "foe": [f"the {_A_NAME}", f"the {_A_NAME}", f"{_A_NAME} two", f"the {_A_NAME} {_A_NAME}"],
    "foes": [_A_NAME],
    "name": [_A_NAME],
    "creature": [_A_NAME, _A_NAME, "ogre", "orc", "goblin", "troll", "dragon", "skeleton"],
}
FEWEST = 2
"""Rarer words and pairs are left out."""


def as_file(sentences: Iterable[str]) -> bytes:
    rows = [
        [EDGE, *(NAME if re.match(_A_NAME, word) else term_of(word) for word in spoken(text)), EDGE]
        for text in sentences
    ]
    counts = Counter(term for row in rows for term in row[1:])
    numbers = {word: at for at, word in enumerate(sorted(word for word in counts if counts[word] >= FEWEST))}
    pairs = sorted(
        (numbers[first], numbers[second], count)
        for (first, second), count in Counter(pair for row in rows for pair in pairwise(row)).items()
        if count >= FEWEST
    )
    file = io.BytesIO()
    np.savez_compressed(
        file,
        words=np.frombuffer(" ".join(numbers).encode(), np.uint8),
        counts=np.array([counts[word] for word in numbers], np.uint32),
        pairs=np.array(pairs, np.uint32).T.copy(),
    )
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.hearing.training.word_pairs", description=__doc__)
    parser.add_argument("--table-talk", type=Path, required=True, help="the folder with sentences.txt")
    talk = talk_to_train_on(parser.parse_args().table_talk)
    write_file(WORD_PAIRS_FILE, as_file([*written_sentences(Random(0), _FILLINGS), *talk]))


if __name__ == "__main__":
    main()
