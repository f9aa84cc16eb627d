"""Moonshine's two networks: the encoder reads the sound once, and the decoder writes a token a step."""

import json
import struct
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from voice.asr.moonshine.adapter import adapt, adapter_file
from voice.asr.moonshine.tensors import tensors_in
from voice.asr.moonshine.tokens import START, Tokens
from voice.asr.search.labeller import Matrix
from voice.audio import SAMPLE_RATE, AudioError, Samples

SAMPLES_A_STATE = 384
PEAK = 0.5
SHORTEST = SAMPLE_RATE
"""The model learnt from no shorter clips."""
SIZES = {288: "tiny", 416: "base"}
"""By the length of an encoder state."""


class Files(NamedTuple):
    encoder: str
    decoder: str
    tokens: str


PACKAGED = Files("encoder_model.ort", "decoder_model_merged.ort", "tokenizer.bin")
FROM_THE_HUB = Files(
    "onnx/encoder_model_quantized.onnx", "onnx/decoder_model_merged_quantized.onnx", "tokenizer.json"
)


def built_in_model() -> Path | None:
    """Found without importing the package, which would load a native library. A Mac has no such package."""
    package = find_spec("moonshine_voice")
    return Path(package.origin).parent / "assets" / "tiny-en" if package and package.origin else None


def files_in(folder: Path) -> Files | None:
    return next((files for files in (PACKAGED, FROM_THE_HUB) if (folder / files.encoder).is_file()), None)


def prepared(samples: Samples) -> Samples:
    missing = max(SHORTEST - len(samples), 0)
    sound = np.pad(samples - samples.mean(), (missing // 2, missing - missing // 2))
    return np.asarray(sound * (PEAK / max(float(np.abs(sound).max()), 1e-6)), np.float32)


class Network:
    def __init__(self, folder: Path, *, adapted: bool = True) -> None:
        files = files_in(folder) or PACKAGED
        for name in files:
            if not (folder / name).is_file():
                raise AudioError(f"{folder}: not a Moonshine model, as it has no {name}. Check --model.")
        try:
            encoder = bytearray((folder / files.encoder).read_bytes())
            tensors = tensors_in(encoder)
            width = len(tensors["layer_norm.weight"])
            if width not in SIZES:
                raise AudioError(
                    f"{folder}: only Moonshine's tiny and base English models fit. Check --model."
                )
            self.size = SIZES[width]
            if adapted:
                adapt(tensors, adapter_file(self.size))
        except (OSError, ValueError, LookupError, TypeError, struct.error) as error:
            raise _damaged(folder / files.encoder) from error
        self._encoder = _open(folder / files.encoder, bytes(encoder))
        self._decoder = _open(folder / files.decoder)
        self.tokens = Tokens(_read_pieces(folder / files.tokens))

    def encode(self, samples: Samples) -> Matrix:
        """A state for each 24 ms."""
        sound = prepared(samples)[None]
        inputs = {"input_values": sound, "attention_mask": np.ones(sound.shape, np.int64)}
        states: Matrix = _run(self._encoder, None, inputs)[0][0]
        return states

    def decoding(self, states: Matrix) -> "Decoding":
        return Decoding(self._decoder, states)


class Decoding:
    """Rows of tokens being written for one sound. It begins with one empty row."""

    logits: Matrix
    """For each row, a score for every next token."""

    def __init__(self, decoder: Any, states: Matrix) -> None:
        self._decoder = decoder
        self._length = len(states) * SAMPLES_A_STATE
        ports = [port for port in decoder.get_inputs() if port.name.startswith("past_key_values")]
        self._growing = [port.name for port in ports if ".decoder." in port.name]
        self._inputs = {port.name: np.zeros((0, port.shape[1], 1, port.shape[3]), "f") for port in ports}
        self._inputs |= {"encoder_hidden_states": states[None], "use_cache_branch": np.array([False])}
        self.logits = self._advance([[START]], [port.name for port in ports])[:, -1]
        # The encoder's caches stay one row deep from here on, and are broadcast.
        self._inputs["use_cache_branch"] = np.array([True])
        self._at_start = dict(self._inputs)
        self.first_logits: Matrix = self.logits[0].copy()

    def extend(self, rows: list[int], tokens: list[int]) -> None:
        """Replace the rows by these ones, each with a token added."""
        self._inputs |= {name: self._inputs[name][rows] for name in self._growing}
        self.logits = self._advance([[token] for token in tokens], self._growing)[:, -1]

    def force(self, rows: Sequence[Sequence[int]]) -> Matrix:
        """The logits after each token of whole rows of one length, in one run, apart from the writing."""
        caches = {name: self._at_start[name].repeat(len(rows), axis=0) for name in self._growing}
        writing, self._inputs = self._inputs, self._at_start | caches
        logits, self._inputs = self._advance(rows, []), writing
        return logits

    def _advance(self, rows: Sequence[Sequence[int]], caches: list[str]) -> Matrix:
        self._inputs["input_ids"] = np.array(rows, np.int64)
        self._inputs["encoder_attention_mask"] = np.ones((1, self._length), np.int64).repeat(
            len(rows), axis=0
        )
        wanted = ["logits", *(name.replace("past_key_values", "present") for name in caches)]
        logits, *present = _run(self._decoder, wanted, self._inputs)
        self._inputs.update(zip(caches, present, strict=True))
        return np.asarray(logits, np.float32)


def _run(session: Any, wanted: list[str] | None, inputs: dict[str, Any]) -> Any:
    """The hub's copies take no masks."""
    return session.run(wanted, {port.name: inputs[port.name] for port in session.get_inputs()})


def _open(path: Path, changed: bytes | None = None) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Every step has a new shape, so pooled memory is seldom used again and only grows.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    if changed is None:
        # An .ort file's weights are then read in place, and not held twice.
        options.add_session_config_entry("session.use_memory_mapped_ort_model", "1")
        options.add_session_config_entry("session.use_ort_model_bytes_for_initializers", "1")
    # Without this, the hub's decoders unpack their whole vocabulary at each step, which is six times slower.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    try:
        return onnxruntime.InferenceSession(changed or str(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise _damaged(path) from error


def _read_pieces(path: Path) -> list[str]:
    try:
        if path.suffix == ".json":
            numbers = json.loads(path.read_bytes())["model"]["vocab"]
            pieces = sorted(numbers, key=numbers.get)
        else:
            pieces = list(_unpacked(path.read_bytes()))
    except (OSError, ValueError, LookupError) as error:
        raise _damaged(path) from error
    return [piece.replace("\u2581", " ") for piece in pieces]


def _unpacked(data: bytes) -> Iterator[str]:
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


def _damaged(path: Path) -> AudioError:
    return AudioError(f"{path}: the model is damaged. Install it again.")
