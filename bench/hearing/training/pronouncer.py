"""Trains the network that turns letters into phones, and writes it to voice/asr/search/.

Train the acoustic heads again afterwards, since they learn from its reading of their sentences.
"""

import argparse
import re
from collections import Counter
from importlib import resources
from itertools import groupby
from pathlib import Path

import numpy as np

from bench.hearing.training.dictionary import dictionary
from bench.hearing.training.network import Example, Recipe, as_file, train
from disk.writing import write_file
from voice.asr.search.phones import PHONES
from voice.asr.search.units import PRONOUNCER_FILE, letters

RECIPE = Recipe(layers=4, width=128, epochs=3, batch=192, dropout=0.0)
MOST_USES = 24
GAME_WORD_COUNT = 4
"""A word in the games' own files counts as if it had been said this often."""


def word_counts(talk: Path) -> Counter[str]:
    folders = [Path(str(resources.files(package))) for package in ("combat", "intents")]
    games = " ".join(path.read_text("utf-8") for folder in folders for path in folder.rglob("*.toml"))
    return Counter(_words(talk.read_text("utf-8")) + _words(games) * GAME_WORD_COUNT)


def _words(text: str) -> list[str]:
    return re.findall("[a-z][a-z']*", text.lower())


def examples(counts: Counter[str]) -> list[Example]:
    """Common words come many times, so that the odd ones among them are learnt by heart."""
    found = []
    for word, phones in dictionary().items():
        # A transcript's "K" is more often the start of a name than a letter. "D" is a die.
        is_initials = not re.search("[aeiouy]", word) and word not in ("d", "hmm", "mm", "sh", "shh")
        if not is_initials and len(phones) <= len(letters(word)) - 1:
            units = [PHONES.index(phone.replace("ZH", "SH")) for phone, _ in groupby(phones)]
            uses = min(1 + int(2 * counts[word] ** 0.5), MOST_USES)
            found += [Example(letters(word).astype(np.float16), units)] * uses
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.hearing.training.pronouncer", description=__doc__)
    parser.add_argument("--talk", type=Path, required=True, help="ordinary English, a sentence a line")
    for loss, pronouncer in train(examples(word_counts(parser.parse_args().talk)), RECIPE):
        print(f"loss for each phone: {loss:.3f}", flush=True)
        write_file(PRONOUNCER_FILE, as_file(pronouncer))


if __name__ == "__main__":
    main()
