"""What English words mean, as vectors: WordLlama's static embeddings, read from its package."""

import json
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]

DIMENSIONS = 256
_WORD_START = "\u2581"
_LONGEST_PIECE = 16


class _Embeddings:
    """Only the package's data is used: importing it would configure logging and load an HTTP client."""

    def __init__(self) -> None:
        folder = Path(str(distribution("wordllama").locate_file("wordllama")))
        tokeniser = json.loads((folder / "tokenizers" / "l2_supercat_tokenizer_config.json").read_bytes())
        self.pieces: dict[str, int] = tokeniser["model"]["vocab"]
        weights: Any = safe_open(folder / "weights" / f"l2_supercat_{DIMENSIONS}.safetensors", "np")
        self.rows = weights.get_slice("embedding.weight")


_embeddings = cache(_Embeddings)


def is_everyday_word(word: str) -> bool:
    return _WORD_START + word in _embeddings().pieces


@lru_cache(4096)
def word_vector(word: str) -> Floats:
    """The sum of the word's longest pieces. It is longer for a word that tells more."""
    embeddings, rest = _embeddings(), _WORD_START + word
    vector = np.zeros(DIMENSIONS, np.float32)
    while rest:
        sizes = range(min(len(rest), _LONGEST_PIECE), 0, -1)
        size = next((size for size in sizes if rest[:size] in embeddings.pieces), 0)
        if size:
            row = embeddings.pieces[rest[:size]]
            vector += embeddings.rows[row : row + 1][0]
        rest = rest[size or 1 :]
    return vector


def unit(vector: Floats) -> Floats:
    return vector / np.float32(np.linalg.norm(vector) + 1e-6)
