"""Remakes intents/lang/en/weights.npz. docs/understanding.md gives the method."""

import argparse
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np

from bench.train.corpus import Example, real_talk, written_examples
from bench.train.fitting import Fit, Row
from bench.train.gate import fit_gate
from bench.train.mishearing import Ear
from bench.train.variety import varied
from disk.writing import write_file
from intents.parse.learnt.network import TALK, WEIGHTS_FILE

EPOCHS = 16
EVEN_SHARE = 150
"""An action with fewer examples than this has them repeated, up to MOST_REPEATS times."""
MOST_REPEATS = 3
SHARE_OF_EASY_TALK = 0.4
"""Of the real talk that the model already ignores, in each epoch."""
PLAINLY_TALK = 0.95
DRAWS = 4
GATE_SHARE = 0.375
"""How much a written sentence counts beside a real one. Most come once in each draw."""


def balanced(examples: Sequence[Example]) -> list[Example]:
    counts = Counter(one.label.split()[0] for one in examples)
    repeats = {
        action: min(MOST_REPEATS, max(1, round(EVEN_SHARE / count))) for action, count in counts.items()
    }
    return [one for one in examples for _ in range(repeats[one.label.split()[0]])]


def main() -> None:
    parser = argparse.ArgumentParser(prog="script/bench train", description=__doc__)
    parser.add_argument("table_talk", type=Path, metavar="FOLDER", help="with real talk in sentences.txt")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    options = parser.parse_args()
    if not (options.table_talk / "sentences.txt").is_file():
        parser.error(f"{options.table_talk} has no sentences.txt")
    chance = Random(0)
    real = real_talk(options.table_talk)
    draws = [balanced(written_examples(chance)) for _ in range(DRAWS)]
    written = [one for draw in draws for one in draw]
    print(f"{len(set(written))} written sentences, and {len(real)} of real talk", flush=True)

    ear = Ear(word for one in (*written, *real) for word in one.words)

    def rows_of(some: Sequence[Example]) -> list[Row]:
        return [varied(one, ear, chance) for one in some]

    fit = Fit(rows_of([*written[::2], *real]), sorted({one.label for one in written}))
    hard: list[Example] = []
    for epoch in range(options.epochs):
        if epoch % 4 == 2:
            chances = fit.chances_of([(one.words, TALK, "hero") for one in real], TALK)
            hard = [one for one in real if chances[one.words, TALK, "hero"] < PLAINLY_TALK]
        easy = chance.sample(real, int(SHARE_OF_EASY_TALK * len(real)))
        loss = fit.epoch(
            rows_of([*draws[epoch % DRAWS], *easy, *hard]),
            min(1.0, 1.6 * (1 - epoch / options.epochs)),
            chance,
        )
        print(f"epoch {epoch + 1}: loss {loss:.3f}, with {len(hard)} hard lines of talk", flush=True)
    shares = [GATE_SHARE] * len(written) + [1.0] * len(real)
    gate = fit_gate(rows_of([*written, *real]), shares)
    packed = BytesIO()
    np.savez_compressed(packed, allow_pickle=False, **fit.stored(), **gate)
    write_file(Path(str(WEIGHTS_FILE)), packed.getvalue())


if __name__ == "__main__":
    main()
