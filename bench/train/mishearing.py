"""Garbles a sentence as the recogniser does, so that the model learns to read its transcripts."""

from collections.abc import Iterable
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from intents.words import Words
from voice.phonetics import run_together

SMALL_WORDS = ("a", "the", "at", "of", "to", "in", "on", "and", "it", "up")
"""The recogniser swaps these for one another, drops them and adds them."""
SHARE_OF_SMALL_SLIPS = 0.4
SOUND_ALIKES = 6


class Ear:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._words = sorted(word for word in set(vocabulary) if word.isalpha())
        self._sounds = [run_together(word) for word in self._words]
        self._like: dict[str, list[str]] = {}

    def misheard(self, words: Words, chance: Random) -> Words:
        """With one word wrong, as in "I heat the goblin"."""
        at = chance.randrange(len(words))
        if words[at] in SMALL_WORDS and chance.random() > SHARE_OF_SMALL_SLIPS:
            heard = chance.sample(SMALL_WORDS, chance.randrange(2))
        elif chance.random() < SHARE_OF_SMALL_SLIPS or not words[at].isalpha():
            heard = [chance.choice(SMALL_WORDS), words[at]]
        else:
            heard = [chance.choice(self._sound_alikes(words[at]))]
        return (*words[:at], *heard, *words[at + 1 :])

    def _sound_alikes(self, word: str) -> list[str]:
        if word not in self._like:
            near = process.extract(
                run_together(word),
                self._sounds,
                scorer=Levenshtein.distance,
                score_cutoff=1,
                limit=SOUND_ALIKES,
            )
            self._like[word] = [self._words[place] for _, _, place in near] or [word]
        return self._like[word]
