"""The CMU Pronouncing Dictionary, in the copy that PocketSphinx carries."""

import re
from pathlib import Path

from pocketsphinx import get_model_path


def dictionary() -> dict[str, list[str]]:
    """Each plain word's first pronunciation."""
    lines = Path(get_model_path("en-us/cmudict-en-us.dict")).read_text(encoding="utf-8").splitlines()
    return {word: phones for word, *phones in map(str.split, lines) if re.fullmatch("[a-z][a-z']*", word)}
