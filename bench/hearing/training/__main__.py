"""Trains the acoustic head of one Moonshine model, and writes it to voice/asr/moonshine/heads/.

It needs the voices of docs/hearing.md, and half an hour of one core. Train the adapter again afterwards.
"""

import random
from collections.abc import Iterator

import numpy as np

from bench.hearing.learning_options import learning_parser
from bench.hearing.recordings import Recordings
from bench.hearing.training.augmentation import augmented
from bench.hearing.training.network import Example, Recipe, as_file, train
from bench.hearing.training.takes import script, takes
from disk.writing import write_file
from voice.asr.moonshine.head import head_file
from voice.asr.moonshine.network import Network, prepared
from voice.asr.moonshine.spectrum import with_spectrum
from voice.asr.search.units import text_units

RECIPE = Recipe(layers=6, width=192, epochs=5, batch=32, dropout=0.1)


def examples(network: Network, texts: list[str], recordings: Recordings, seed: int) -> Iterator[Example]:
    rng = random.Random(seed)
    for text, speech, uses, _ in takes(texts, recordings):
        for _ in range(uses):
            sound = augmented(speech, recordings, rng)
            states = with_spectrum(network.encode(sound), prepared(sound))
            yield Example(states.astype(np.float16), text_units(text))


def main() -> None:
    options = learning_parser("bench.hearing.training", __doc__).parse_args()
    network = Network(options.model, adapted=False)
    heard = list(examples(network, script(options.talk), Recordings(options.speech, "train"), seed=0))
    for loss, head in train(heard, RECIPE):
        print(f"loss for each unit: {loss:.3f}", flush=True)
        write_file(head_file(network.size), as_file(head))


if __name__ == "__main__":
    main()
