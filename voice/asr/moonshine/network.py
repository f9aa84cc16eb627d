"""Moonshine's two networks: the encoder reads the sound once, and the decoder writes a token a step."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice.asr.search.decoding import LogProbabilities
from voice.asr.search.tokens import Tokens
from voice.audio import AudioError, Samples

ENCODER_FILE = "encoder_model.ort"
DECODER_FILE = "decoder_model_merged.ort"
TOKENS_FILE = "tokenizer.bin"
START_TOKEN = 1
END_TOKEN = 2
SAMPLES_A_STATE = 384


def built_in_model() -> Path:
    """Found without importing the package, which would load a native library that is not needed."""
    package = find_spec("moonshine_voice")
    if package is None or package.origin is None:
        raise AudioError("The built-in speech model is missing. Install Talebox again.")
    return Path(package.origin).parent / "assets" / "tiny-en"


class Network:
    def __init__(self, folder: Path) -> None:
        for name in (ENCODER_FILE, DECODER_FILE, TOKENS_FILE):
            if not (folder / name).is_file():
                raise AudioError(f"{folder}: not a Moonshine model, as it has no {name}. Check --model.")
        self._encoder = _open(folder / ENCODER_FILE)
        self._decoder = _open(folder / DECODER_FILE)
        pieces = _read_pieces((folder / TOKENS_FILE).read_bytes())
        self.tokens = Tokens([piece.replace("\u2581", " ") for piece in pieces], END_TOKEN)

    def read(self, *views: Samples) -> "Reading":
        """Views of one sound are encoded apart and averaged, which costs the decoder nothing more."""
        mask = np.ones((1, len(views[0])), np.int64)
        inputs = ({"input_values": view[None], "attention_mask": mask} for view in views)
        return Reading(self._decoder, np.mean([self._encoder.run(None, one)[0] for one in inputs], axis=0))


class Reading:
    """Implements `voice.asr.search.decoding.Decoding`.

    Every row has a twin in the same run that is shown only the sound's average, which gives `habit`.
    """

    heard: LogProbabilities
    habit: LogProbabilities

    def __init__(self, decoder: Any, encoded: NDArray[np.float32]) -> None:
        self._decoder = decoder
        caches = [port for port in decoder.get_inputs() if port.name.startswith("past_key_values")]
        self._inputs = {port.name: np.zeros((0, port.shape[1], 1, port.shape[3]), "f") for port in caches}
        states = np.concatenate([encoded, encoded.mean(axis=1, keepdims=True)], axis=1)
        self._mask = np.zeros((2, states.shape[1] * SAMPLES_A_STATE), np.int64)
        self._mask[0, :-SAMPLES_A_STATE:SAMPLES_A_STATE] = self._mask[1, -SAMPLES_A_STATE] = 1
        self._inputs["encoder_hidden_states"] = states.repeat(2, axis=0)
        self._inputs["use_cache_branch"] = np.array([False])
        self._run([START_TOKEN], [port.name for port in caches])
        self._inputs["use_cache_branch"] = np.array([True])
        # The encoder's caches stay one row deep and are broadcast, which halves the cost of a wide beam.
        for name in (port.name for port in caches if ".encoder." in port.name):
            self._inputs[name] = self._inputs[name][:1]
        self._growing = [port.name for port in caches if ".decoder." in port.name]
        self._at_start = dict(self._inputs), self.heard, self.habit

    def rewind(self) -> None:
        inputs, self.heard, self.habit = self._at_start
        self._inputs = dict(inputs)

    def extend(self, rows: list[int], tokens: list[int]) -> None:
        twins = [2 * row + twin for row in rows for twin in (0, 1)]
        for name in self._growing:
            self._inputs[name] = self._inputs[name][twins]
        self._run(tokens, self._growing)

    def _run(self, tokens: list[int], caches: list[str]) -> None:
        self._inputs["input_ids"] = np.repeat(np.array(tokens, np.int64), 2)[:, None]
        if len(self._mask) < 2 * len(tokens):
            self._mask = np.tile(self._mask[:2], (len(tokens), 1))
        self._inputs["encoder_attention_mask"] = self._mask[: 2 * len(tokens)]
        wanted = ["logits", *(name.replace("past_key_values", "present") for name in caches)]
        logits, *present = self._decoder.run(wanted, self._inputs)
        self._inputs.update(zip(caches, present, strict=True))
        scores: LogProbabilities = logits[:, -1]
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        self.heard, self.habit = scores[0::2], scores[1::2]


def _open(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Every step has a new shape, so pooled memory is seldom used again and only grows.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    # An .ort file's weights are then read in place, and not held twice.
    options.add_session_config_entry("session.use_memory_mapped_ort_model", "1")
    options.add_session_config_entry("session.use_ort_model_bytes_for_initializers", "1")
    try:
        return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise AudioError(f"{path}: the model is damaged. Install it again.") from error


def _read_pieces(data: bytes) -> Iterator[str]:
    """Each piece follows its length, which takes a second byte from 128 up."""
    at = 0
    while at < len(data):
        length = data[at]
        at += 1
        if length >= 128:
            length += data[at] * 128 - 128
            at += 1
        yield data[at : at + length].decode(errors="replace")
        at += length
