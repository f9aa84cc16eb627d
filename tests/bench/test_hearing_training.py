import numpy as np
import pytest

from bench.hearing.training.network import Example, Recipe, as_file, first_weights, gradients, train
from voice.asr.search.ctc import Frames
from voice.asr.search.labeller import Labeller
from voice.asr.search.phones import UNITS

RECIPE = Recipe(layers=4, width=32, epochs=15, batch=32, dropout=0.1)


def examples(count):
    """Each unit shows as a bump in its own place of the state."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        units = rng.permutation(range(1, 6))[:3].tolist()
        states = np.eye(6)[[0, units[0], 0, 0, units[1], units[1], 0, units[2], 0]]
        yield Example((states + rng.normal(0, 0.1, states.shape)).astype(np.float16), units)


@pytest.mark.parametrize("name", ["input", "layer1", "output"])
def test_the_gradients_are_the_loss_s_slopes(name):
    batch, rng = list(examples(2)), np.random.default_rng(1)
    batch[0] = Example(batch[0].states, [1, UNITS.index("a"), 2])
    states = np.concatenate([one.states for one in batch]).astype(float)
    weights = {key: one.astype(float) for key, one in first_weights(6, RECIPE, rng).items()}
    loss, slopes = gradients(weights, states, batch)
    nudge = rng.normal(0, 1e-7, weights[name].shape)
    moved, _ = gradients(weights | {name: weights[name] + nudge}, states, batch)
    assert moved - loss == pytest.approx((slopes[name] * nudge).sum(), rel=1e-3)


def test_a_trained_head_hears_after_being_stored(tmp_path):
    unseen, *seen = examples(257)
    *_, (_, head) = train(seen, RECIPE)
    (tmp_path / "head.npz").write_bytes(as_file(head))
    frames = Frames(Labeller.load(tmp_path / "head.npz").posteriors(unseen.states.astype(np.float32)))
    assert frames.empty().followed_by(unseen.units).whole > -0.5
    assert frames.empty().followed_by(unseen.units[::-1]).whole < -5
