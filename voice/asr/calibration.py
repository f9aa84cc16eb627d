"""What one model's features are worth: a data file, which is fitted and never written by hand."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from voice.audio import AudioError

CALIBRATION_FILE = "talebox-calibration.json"
"""In the folder of a model that brought none, where its self-check puts it."""

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Calibration:
    """Four linear models over named features."""

    ranking: Weights
    """The log-probability of a hypothesis beside the others of its utterance."""
    hypothesis: Weights
    """The log-odds of a hypothesis's meaning, against a command that was not made out."""
    meant: Weights
    """The log-odds of a command that was not made out, against talk."""
    transcript: Weights
    """As `hypothesis`, for a meaning of the transcripts."""

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            stored = json.loads(path.read_bytes())
            return cls(**{part: {name: float(one[name]) for name in one} for part, one in stored.items()})
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise AudioError(f"{path}: the calibration is damaged. Install the model again.") from error

    def as_text(self) -> str:
        return json.dumps(asdict(self), indent=1, sort_keys=True) + "\n"


def weigh(weights: Weights, features: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())
