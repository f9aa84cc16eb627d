import numpy as np
import pytest

from bench.hearing.fit import Example, fit
from intents.decide.speech.confidence import BASE


def test_the_fit_finds_known_weights_and_keeps_each_to_its_side():
    rng = np.random.default_rng(0)
    examples = []
    for margin, misfit, faint in rng.normal(size=(3000, 3)):
        right = bool(rng.random() < 1 / (1 + np.exp(-(1 + 2 * margin - misfit + faint / 2))))
        examples.append(Example({BASE: 1, "margin": margin, "misfit": misfit, "faint": faint}, right, True))
    weights = {name: for_right for name, (for_right, _) in fit(examples).items()}
    assert weights == pytest.approx({BASE: 1, "margin": 2, "misfit": -1, "faint": 0}, abs=0.25)
