"""The learnt model: which action a sentence asks for, or whether it is only talk.

A convolution over word vectors finds phrases like those that it was taught, in words that it was not. A bag
of hashed n-grams holds the wordings that it was taught, and the state of play. Whether the sentence is for
the box at all is also put to a logistic regression, which errs on other sentences than the network does.
`script/bench train` makes the weights.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from itertools import pairwise

import numpy as np

from intents.meaning import ANYTHING, Context
from intents.parse.learnt.terms import ROLES
from intents.parse.learnt.vectors import Floats, unit, word_vector
from intents.words import Words

TALK = "talk"
START, END = "<s>", "</s>"
MARKS = (START, END, *ROLES)
MEANING_SIZE = 128
"""WordLlama's vectors are trained so that their first dimensions can stand alone."""
INPUT_SIZE = MEANING_SIZE + len(MARKS)
WEIGHTS_FILE = resources.files("intents") / "lang" / "en" / "weights.npz"

QUESTIONS = ("yes_no", "number", "choice", "name")
GATE_SIZE = 1 << 18

_GATE_WEIGHT = 0.42
_NETWORK_WEIGHT = 0.55
"""Of each one's log-odds that the sentence is for the box."""
_LONGEST_COUNTED = 14
_AFFIX = 3


def state_of(context: Context) -> str:
    """The state of play as the model knows it: the kind of question that is open, or else the moment.

    A scene with choices on offer invites deeds, as a hero's go does.
    """
    if context.expects is None:
        return "hero" if context.offers else context.moment
    kinds = {"yes_no": "yes_no", "number": "number", "numbers": "number", ANYTHING: "name"}
    return kinds.get(context.expects, "choice")


def features(words: Words, state: str) -> Iterator[str]:
    marked = (START, *words, END)
    yield f"state {state}"
    yield f"length {min(len(words), _LONGEST_COUNTED)}"
    yield " ".join(marked[:3])
    yield from words
    yield from map(" ".join, pairwise(marked))
    for word in words:
        if len(word) > _AFFIX + 1 and word not in ROLES:
            yield f"{word[: _AFFIX + 1]}-"
            yield f"-{word[-_AFFIX:]}"


def gate_rows(words: Words, state: str) -> list[int]:
    marked = (*words, END)
    triples = (" ".join(marked[at : at + 3]) for at in range(len(words) - 1))
    in_state = (f"{state} {word}" for word in words if state in QUESTIONS)
    return [hashed(feature) % GATE_SIZE for feature in (*features(words, state), *triples, *in_state)]


def hashed(feature: str) -> int:
    return zlib.crc32(feature.encode(errors="replace"))


@lru_cache(4096)
def input_vector(word: str) -> Floats:
    vector = np.zeros(INPUT_SIZE, np.float32)
    if word in MARKS:
        vector[MEANING_SIZE + MARKS.index(word)] = 1
    else:
        vector[:MEANING_SIZE] = unit(word_vector(word)[:MEANING_SIZE])
    return vector


@dataclass(frozen=True)
class Activations:
    """Of a batch of sentences of one length. Training needs each layer's."""

    windows: Floats
    phrases: Floats
    summary: Floats
    hidden: Floats
    logits: Floats


def forward(
    weights: Mapping[str, Floats], inputs: Floats, bags: Floats, kept: Floats | float = 1.0
) -> Activations:
    """`inputs` is sentences by words by INPUT_SIZE. `kept` is training's dropout mask for the summary."""
    windows = np.concatenate([inputs[:, :-2], inputs[:, 1:-1], inputs[:, 2:]], axis=2)
    flat = windows.reshape(-1, windows.shape[2]) @ weights["filters"]
    phrases = flat.reshape(*windows.shape[:2], -1)
    found = np.maximum(phrases.max(axis=1) + weights["filter_bias"], 0)
    summary = np.concatenate([found, bags, inputs.sum(axis=1) / inputs.shape[1] ** 0.5], axis=1) * kept
    hidden = np.maximum(summary @ weights["hidden"] + weights["hidden_bias"], 0)
    return Activations(windows, phrases, summary, hidden, hidden @ weights["out"] + weights["out_bias"])


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return chances


class Network:
    def __init__(self) -> None:
        with WEIGHTS_FILE.open("rb") as file:
            stored = dict(np.load(file))
        self.labels: list[str] = stored.pop("labels").tolist()
        """Each is an action and its fixed slots, as in "heal amount=1", or TALK."""
        self._talk = self.labels.index(TALK)
        self._hashes, self._bag, self._gate = stored.pop("hashes"), stored.pop("bag"), stored.pop("gate")
        self._weights = {
            name: one * stored.get(f"{name}_scale", np.float32(1)) for name, one in stored.items()
        }

    def read(self, words: Words, state: str) -> tuple[float, Floats]:
        """The log-odds that the sentence is for the box, and each label's probability if it is."""
        wanted = np.array([hashed(feature) for feature in features(words, state)], np.uint32)
        rows = np.searchsorted(self._hashes, wanted) % len(self._hashes)
        bag = self._bag[rows[self._hashes[rows] == wanted]].sum(axis=0) * self._weights["bag_scale"]
        inputs = np.stack([input_vector(word) for word in (START, *words, END)])
        logits = forward(self._weights, inputs[None], bag[None].astype(np.float32)).logits[0]
        as_talk, logits[self._talk] = logits[self._talk], -np.inf
        by_network = np.logaddexp.reduce(logits) - as_talk
        by_gate = self._gate[gate_rows(words, state)].sum() * self._weights["gate_scale"]
        return float(_NETWORK_WEIGHT * by_network + _GATE_WEIGHT * by_gate), softmax(logits)


load_network = cache(Network)
