"""Trains the adapter of one Moonshine model's encoder, and writes it to voice/asr/moonshine/adapters/.

It needs `pip install torch onnx`, the voices of docs/hearing.md, the model's head, and half an hour
of one core. Refit the calibration afterwards.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download

from bench.hearing.learning_options import learning_parser
from bench.hearing.recordings import Recordings
from bench.hearing.training.adapter.lessons import Lesson, lessons
from bench.hearing.training.adapter.losses import phone_loss, state_loss, word_loss
from bench.hearing.training.adapter.networks import Decoder, Encoder, posteriors
from bench.hearing.training.adapter.packing import as_file
from bench.hearing.training.takes import script, takes
from disk.writing import write_file
from models.catalogue import MOONSHINE_BASE, MOONSHINE_FROM_THE_HUB, HubFiles
from voice.asr.moonshine.adapter import adapter_file
from voice.asr.moonshine.head import head_file
from voice.asr.moonshine.network import FROM_THE_HUB, PACKAGED, Network, files_in
from voice.asr.moonshine.spectrum import with_spectrum
from voice.asr.search.labeller import Labeller

STEPS = {"tiny": 1400, "base": 620}
WATCHED_STEPS = 8
WARM_UP = 10
STATE_WEIGHT = 2.0


def hub_decoder(size: str) -> Path:
    source = {"tiny": MOONSHINE_FROM_THE_HUB, "base": MOONSHINE_BASE}[size].source
    assert isinstance(source, HubFiles)
    return Path(hf_hub_download(source.repository, FROM_THE_HUB.decoder, revision=source.revision))


def train(encoder: Encoder, plain: Network, course: Iterator[Lesson]) -> Iterator[list[float]]:
    """After each step, its three losses for each state."""
    head, decoder = Labeller.load(head_file(plain.size)), Decoder(hub_decoder(plain.size))
    rng, steps = np.random.default_rng(0), STEPS[plain.size]
    for step, lesson in zip(range(-WATCHED_STEPS, steps), course, strict=False):
        for matrix in encoder.adapted if step >= 0 else ():
            if step == 0:
                matrix.start(rng)
            matrix.pace = min((step + 1) / WARM_UP, 1, 1.25 * (1 - step / steps))
        states = encoder(torch.from_numpy(lesson.sounds))
        nothing = np.zeros((states.shape[1], 0), np.float32)
        spectra = torch.from_numpy(np.stack([with_spectrum(nothing, sound) for sound in lesson.sounds]))
        losses = (
            phone_loss(posteriors(head, torch.cat([states, spectra], -1)), lesson.texts),
            word_loss(decoder, plain.tokens, states, lesson.texts),
            STATE_WEIGHT * state_loss(states, torch.from_numpy(lesson.ideals[:, : states.shape[1]])),
        )
        torch.autograd.backward(losses)
        yield [loss.item() / states.shape[:2].numel() for loss in losses]


def main() -> None:
    options = learning_parser("bench.hearing.training.adapter", __doc__).parse_args()
    torch.set_flush_denormal(True)
    plain, recordings = Network(options.model, adapted=False), Recordings(options.speech, "train")
    encoder = Encoder(options.model / (files_in(options.model) or PACKAGED).encoder)
    course = lessons(list(takes(script(options.talk), recordings)), recordings, plain)
    losses = []
    for step, latest in enumerate(train(encoder, plain, course), 1):
        losses.append(latest)
        if step % 100 == 0:
            print(f"step {step}: phones, words, states {np.mean(losses[-100:], axis=0).round(3)}", flush=True)
    write_file(
        adapter_file(plain.size), as_file([(one.down.values, one.up.values) for one in encoder.adapted])
    )


if __name__ == "__main__":
    main()
