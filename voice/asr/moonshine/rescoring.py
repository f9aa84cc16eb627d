"""The rescoring pass: Moonshine's decoder reads the first pass's few best sentences, all in one run."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from voice.asr.moonshine.network import Decoding
from voice.asr.moonshine.tokens import END, Tokens
from voice.asr.moonshine.transcriber import likely_tokens
from voice.asr.search.labeller import Matrix
from voice.asr.search.written import DIGITS, with_digits, written_units

WORST = -12.0
"""For any one token, since the decoder is far too sure of itself."""
MOST_TOKENS_COMPARED = 40
MOST_RIVALS = 12
LESS_LIKELY = 2.0
"""A token that is this far behind the wanted one would add little to it, even if it sounded the same."""
SOUNDS_COMPARED = 3
"""Any token that begins as a name does may be its start, however it would spell the rest."""


class WordScore(NamedTuple):
    is_name: bool
    first: float
    rest: float
    """The log-probabilities of its first token and of the others."""
    is_asked: bool
    """The decoder would sooner write a question mark here than anything else."""


class _Written(NamedTuple):
    text: str
    tokens: tuple[int, ...]
    is_name: bool = False


class Rescorer:
    """`in_digits` says how the decoder chose to write this speaker's numbers."""

    def __init__(
        self, decoding: Decoding, tokens: Tokens, names: Collection[str], *, in_digits: bool
    ) -> None:
        self._decoding = decoding
        self._tokens = tokens
        self._names = names
        self._in_digits = in_digits

    def run(self, sentences: Sequence[tuple[str, Sequence[str]]]) -> list[list[WordScore]]:
        """For each lead and sentence, the scores of the sentence's words, and last of its ending there."""
        leads = [self._tokens.encode(f" {lead}") if lead else () for lead, _ in sentences]
        written = [list(self._written(words, is_first=not lead)) for lead, words in sentences]
        rows = [
            [*lead, *(token for word in words for token in word.tokens)]
            for lead, words in zip(leads, written, strict=True)
        ]
        longest = max(map(len, rows))
        logits = self._decoding.force([row + [END] * (longest - len(row)) for row in rows])
        return [
            list(
                self._scores(
                    [*words, _Written("", (END,))], [self._decoding.first_logits, *after][len(lead) :]
                )
            )
            for words, after, lead in zip(written, logits, leads, strict=True)
        ]

    def _written(self, words: Sequence[str], *, is_first: bool) -> Iterator[_Written]:
        for at, word in enumerate(with_digits(words) if self._in_digits else words):
            is_name = word.removesuffix("'s") in self._names and word not in DIGITS
            if (is_first and at == 0) or word.partition("'")[0] == "i":
                yield _Written(word, self._tokens.encode(f" {word.capitalize()}"), is_name)
            else:
                yield _Written(
                    word, self._tokens.of_name(word) if is_name else self._tokens.encode(f" {word}"), is_name
                )

    def _scores(self, words: list[_Written], logits: list[Matrix]) -> Iterator[WordScore]:
        at = 0
        for before, word in zip((_Written("", ()), *words), words, strict=False):
            scores = [self._score(token, logits[at + k], word, k == 0) for k, token in enumerate(word.tokens)]
            is_asked = not word.text and int(logits[at].argmax()) == self._tokens.question_mark
            at += len(scores)
            if before.text.isdecimal() and word.text.isdecimal():
                scores[0] = 0.0  # "1 2 3" is as good as "123".
            yield WordScore(word.is_name, sum(scores[:1]), sum(scores[1:]), is_asked)

    def _score(self, token: int, logits: Matrix, word: _Written, is_first: bool) -> float:
        """Tokens that sound the same count together, and punctuation is neither asked for nor missed."""
        likely, total = likely_tokens(logits)
        marks = self._tokens.punctuation
        if token == END:
            return max(float(np.logaddexp.reduce(logits[[END, *marks]])) - total, WORST)
        others = [one for one in likely[:MOST_TOKENS_COMPARED] if one not in marks]
        rivals = [
            one for one in others[:MOST_RIVALS] if is_first and logits[one] > logits[token] - LESS_LIKELY
        ]
        alike = {token, *(one for one in rivals if one != token and self._sounds_like(one, token, word))}
        score = float(np.logaddexp.reduce(logits[list(alike)]))
        unpunctuated = float(np.logaddexp.reduce(logits[list({*others, *alike})]))
        return max(score - max(unpunctuated, total - 2), WORST)

    def _sounds_like(self, token: int, wanted: int, word: _Written) -> bool:
        if not self._tokens.is_writable(token) or not (units := written_units(self._tokens.pieces[token])):
            return False
        whole = written_units(word.text)
        if word.is_name:
            return units[:SOUNDS_COMPARED] == whole[: len(units[:SOUNDS_COMPARED])]
        return units in (whole, written_units(self._tokens.pieces[wanted]))
