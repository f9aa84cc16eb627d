import os
import shutil
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from onnxruntime.datasets import get_example
from scipy.signal import fftconvolve

from tests.support.speech import speak
from voice.asr.moonshine.adapter import Weights, adapter_file
from voice.asr.moonshine.head import head_file
from voice.asr.moonshine.network import PACKAGED, SIZES, Network, built_in_model, prepared
from voice.asr.moonshine.spectrum import with_spectrum
from voice.asr.moonshine.tensors import tensors_in
from voice.asr.search.ctc import Frames
from voice.asr.search.labeller import Labeller
from voice.asr.search.phones import of_units
from voice.asr.search.units import text_units
from voice.audio import AudioError

SENTENCES = ("the wizard attacks the skeleton", "whose turn is it now", "give the potion to the knight")


def misfit_in_a_room(network):
    head, total = Labeller.load(head_file(network.size)), 0.0
    room = np.random.default_rng(0).normal(0, 0.05, 8000) * np.geomspace(1, 0.001, 8000)
    room[0] = 1
    for text in SENTENCES:
        sound = prepared(fftconvolve(np.pad(speak(text), (4000, 0)), room))
        posteriors = head.posteriors(with_spectrum(network.encode(sound), sound))
        total -= Frames(of_units(posteriors)).empty().followed_by(text_units(text)).whole
    return total


def test_the_adapted_encoder_hears_better_in_a_room():
    plain = Network(built_in_model(), adapted=False)
    assert misfit_in_a_room(Network(built_in_model())) < 0.9 * misfit_in_a_room(plain)


@pytest.mark.parametrize(("width", "size"), SIZES.items())
def test_each_size_of_moonshine_has_an_adapter_of_its_width(width, size):
    with np.load(adapter_file(size)) as stored:
        assert stored["2"].shape[1] == 2 * width


def test_a_change_to_a_tensor_of_an_onnx_file_is_a_change_to_the_model():
    model = bytearray(Path(get_example("mul_1.onnx")).read_bytes())
    tensors_in(model)["W"][2, 0] = -9
    (product,) = onnxruntime.InferenceSession(bytes(model)).run(None, {"X": np.ones((3, 2), "f")})
    assert product.tolist() == [[1, 2], [3, 4], [-9, 6]]


def test_eight_bit_weights_stop_at_their_limits():
    weights = Weights(np.array([[1, 100, 254]], np.uint8), step=0.5)
    weights.add(np.array([[-2, 1.4, 2]], "f"))
    assert weights.stored.tolist() == [[0, 103, 255]]


@pytest.mark.parametrize("kept", [0, 6, 40, 5_000_000])
def test_an_encoder_that_is_cut_short_is_refused(tmp_path, kept):
    encoder = shutil.copytree(built_in_model(), tmp_path / "cut", copy_function=os.symlink) / PACKAGED.encoder
    start = encoder.read_bytes()[:kept]
    encoder.unlink()
    encoder.write_bytes(start)
    with pytest.raises(AudioError, match="damaged"):
        Network(encoder.parent)
