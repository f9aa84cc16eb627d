"""All but the first need `pip install torch onnx`."""

import numpy as np
import pytest

from bench.hearing.training.adapter.packing import as_file
from tests.support.speech import speak
from voice.asr.moonshine.adapter import adapt, weights_of
from voice.asr.moonshine.network import PACKAGED, Network, built_in_model, prepared
from voice.asr.moonshine.tensors import tensors_in

ENCODER = built_in_model() / PACKAGED.encoder


def test_a_stored_adapter_makes_the_change_that_was_learnt(tmp_path):
    tensors, rng = tensors_in(bytearray(ENCODER.read_bytes())), np.random.default_rng(0)
    adapted = weights_of(tensors)[1:]
    before = [one.stored.astype("f").reshape(-1, one.stored.shape[-1]) for one in adapted]
    factors = [tuple(rng.normal(0, 0.15, (size, 4)) for size in one.shape) for one in before]
    (tmp_path / "adapter.npz").write_bytes(as_file(factors))
    adapt(tensors, tmp_path / "adapter.npz")
    for weights, old, (down, up) in zip(adapted, before, factors, strict=True):
        change = (weights.stored.reshape(old.shape) - old) * weights.step
        assert np.linalg.norm(change - down @ up.T) < 0.3 * np.linalg.norm(change)


def test_the_encoder_that_learns_is_the_one_that_runs():
    torch, networks = map(pytest.importorskip, ("torch", "bench.hearing.training.adapter.networks"))
    sound = prepared(speak("the knight attacks the goblin"))
    ours = networks.Encoder(ENCODER)(torch.from_numpy(sound)[None])[0].detach().numpy()
    theirs = Network(built_in_model(), adapted=False).encode(sound)
    assert np.linalg.norm(ours - theirs) < 0.15 * np.linalg.norm(theirs)


def test_the_phone_loss_has_its_true_slope():
    torch, losses = map(pytest.importorskip, ("torch", "bench.hearing.training.adapter.losses"))
    torch.manual_seed(0)
    scores, nudge = torch.randn(1, 20, 39, requires_grad=True), 0.01 * torch.randn(1, 20, 39)

    def loss(scores):
        return losses.phone_loss(scores.log_softmax(-1), ["Zibo hits"])

    loss(scores).backward()
    moved = (loss(scores + nudge) - loss(scores - nudge)).item() / 2
    assert moved == pytest.approx((scores.grad * nudge).sum().item(), rel=0.02)
