"""Real speakers' long coffee orders, from Picovoice's benchmark, through `talebox.api.Listener`."""

import random
import tempfile
from collections import Counter
from pathlib import Path

import soundfile

from bench.hearing import corpus, mixing
from bench.hearing.recordings import Recordings
from bench.hearing.scoring import Verdict
from talebox.api import Heard, Listener
from voice.audio import SAMPLE_RATE

DATA = corpus.DATA / "orders"
SNRS = (6, 12, 18, 24)
_AMOUNTS = ("", "some ", "a bit of ", "a little bit of ", "a lot of ", "lots of ")
_MILKS = ("milk", "cream", "whole milk", "skim milk", "soy milk", "almond milk")
LISTS = {
    "size": ["small", "medium", "large", *(f"{n} ounce" for n in ("eight", "twelve", "sixteen", "twenty"))],
    "roast": ["light roast", "medium roast", "dark roast"],
    "shots": ["single shot", "double shot", "triple shot"],
    "drink": [
        *("coffee", "drip coffee", "house coffee", "iced coffee", "mocha", "iced mocha"),
        *("americano", "cappuccino", "espresso", "latte"),
    ],
    "milk": [amount + kind for amount in _AMOUNTS for kind in _MILKS],
    "sugar": [amount + kind for amount in _AMOUNTS for kind in ("sugar", "brown sugar", "sweetener")],
}


def hear_orders(recordings: Recordings, model: Path, rng: random.Random) -> Counter[Verdict]:
    """Each order comes once at each level of household noise."""
    listener = Listener(DATA / "phrases.toml", LISTS, model=model)
    verdicts = Counter[Verdict]()
    with tempfile.TemporaryDirectory() as folder:
        for name, label in (line.split(" ", 1) for line in corpus.read_lines(DATA / "labels.txt")):
            speech, _ = soundfile.read(recordings.folder / f"chatter/adult_pv_{name}.flac", dtype="float32")
            for snr in SNRS:
                mix = mixing.noisy(speech, ("household", snr), recordings, rng)
                soundfile.write(path := Path(folder, "order.wav"), mix.samples, SAMPLE_RATE)
                verdicts[_judged(listener.hear(path), {"order", *label.split(", ")})] += 1
    return verdicts


def _judged(heard: list[Heard], wanted: set[str]) -> Verdict:
    done = [set((one.command or {}).values()) for one in heard if one.outcome == "done"]
    if done:
        return "right" if done == [wanted] else "wrong"
    return "asked" if any(one.outcome == "asked" for one in heard) else "silent"
