"""The units of sound: the phones that the head tells apart, and vague units that stand for several."""

import numpy as np

from voice.asr.search.labeller import Matrix

_ARPABET = "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z"
PHONES = ("_", *_ARPABET.split())
BLANK = 0
VAGUE = {
    "a": ("AE", "AA", "EY", "AH"),
    "e": ("EH", "IY", "AH", "IH"),
    "i": ("IH", "IY", "AY", "AH"),
    "o": ("AA", "OW", "AO", "AH"),
    "u": ("AH", "UW", "UH"),
    "g": ("G", "JH"),
    "s": ("S", "Z"),
}
"""For a letter that could be said in several ways, as the i of an invented "Zibo" could."""
UNITS = (*PHONES, *VAGUE)
MEMBERS = np.array(
    [[phone in VAGUE.get(unit, (unit,)) for unit in UNITS] for phone in PHONES], dtype=np.float32
)
"""Whether each phone (a row) is a way to say each unit (a column)."""
VAGUENESS_COST = 0.7


def of_units(posteriors: Matrix) -> Matrix:
    """The log-probabilities of phones, with those of the vague units after them."""
    vague = np.log(np.exp(posteriors) @ MEMBERS[:, len(PHONES) :] + np.float32(1e-30)) - VAGUENESS_COST
    return np.hstack([posteriors, vague])
