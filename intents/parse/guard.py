"""Tells talk ABOUT an action from the action itself, by cue words that are no part of the command."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from intents.grammar.entries import NEGATION, OPENER, REMARK, SECOND_THOUGHTS, Phrasebook
from intents.grammar.entries import QUESTION as QUESTION
from intents.lang.en.roles import BEFORE_A_NOUN
from intents.lang.en.words import KEEP_APOSTROPHE
from intents.words import Token, Words, bare, tokenise, words_of

QUESTION_MARK = "question_mark"


@dataclass(frozen=True)
class Objection:
    kind: str
    """One of CUE_KINDS, or QUESTION_MARK. A recogniser often adds "past" and QUESTION_MARK by mistake."""
    cue: str

    def __str__(self) -> str:
        return f'talk about an action ({self.kind.replace("_", " ")}: "{self.cue}")'


class Guard:
    def __init__(self, phrasebook: Phrasebook) -> None:
        self._lead_in = phrasebook.talk.harmless | phrasebook.talk.hesitations | phrasebook.talk.hums
        self._subjects = phrasebook.talk.small_words - self._lead_in - phrasebook.talk.links - {"but"}
        self._cues: dict[str, list[tuple[Words, str]]] = defaultdict(list)
        for kind, phrases in phrasebook.cues.items():
            for phrase in phrases:
                self._cues[_key(phrase[0])].append((tuple(map(_key, phrase)), kind))

    def is_cue(self, word: str) -> bool:
        return any(len(phrase) == 1 for phrase, _ in self._cues.get(_key(word), ()))

    def cues_in(self, tokens: Sequence[Token]) -> list[Objection]:
        return [
            Objection(kind, " ".join(tokens[at].word for at in span)) for span, kind in self._find(tokens)
        ]

    def objections(self, text: str, command: str = "") -> tuple[Objection, ...]:
        """Why `text` may be only talk about `command`, a sentence that was picked out of the same speech.

        The command's own words are no cues, so "what can I say?" and a hero called Will pass.
        With no command, every cue counts.
        """
        tokens = tokenise(text)
        said, meant = [_key(token.word) for token in tokens], [_key(word) for word in words_of(command)]
        # From the end, so that in "will Will attack" it is the first word that is left over.
        blocks = LCSseq.editops(said[::-1], meant[::-1]).as_matching_blocks()
        own = {len(said) - 1 - block.a - offset for block in blocks for offset in range(block.size)}
        return self.among(tokens, own)

    def among(
        self, tokens: Sequence[Token], own: Collection[int], names: Collection[int] = ()
    ) -> tuple[Objection, ...]:
        """The same, given which tokens are the command's own and which of those are names."""
        if not tokens:
            return ()
        first, last = (min(own), max(own)) if own else (0, len(tokens) - 1)
        opening = next((at for at in range(first, last) if tokens[at].word not in self._lead_in), last)
        found = []
        asks = False
        for span, kind in self._find(tokens):
            if kind != REMARK and all(at in own for at in span):
                is_question = kind == QUESTION or (kind == OPENER and span.start == opening)
                asks = asks or (is_question and span.start not in names)
            elif kind == OPENER and span.stop < first and self._follows_subject(tokens, span.start):
                continue
            elif _bears_on(tokens, span, kind, range(first, last + 1)):
                found.append(Objection(kind, " ".join(tokens[at].word for at in span)))
        closing = next((token for token in tokens[last:] if token.ends_sentence), tokens[-1])
        if closing.ends_question and not asks:
            found.append(Objection(QUESTION_MARK, "?"))
        return tuple(found)

    def _follows_subject(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether the word stands as "is" does in "this is fun", where it opens no question."""
        before = tokens[at - 1]
        return at > 0 and not before.ends_clause and before.word in self._subjects

    def _find(self, tokens: Sequence[Token]) -> Iterator[tuple[range, str]]:
        keys = tuple(_key(token.word) for token in tokens)
        for at, key in enumerate(keys):
            for phrase, kind in self._cues.get(key, ()):
                is_a_noun = kind == "past" and at > 0 and keys[at - 1] in BEFORE_A_NOUN  # "Her shot".
                if keys[at : at + len(phrase)] == phrase and not is_a_noun:
                    yield range(at, at + len(phrase)), kind


@lru_cache(4)
def guard_of(phrasebook: Phrasebook) -> Guard:
    return Guard(phrasebook)


def _key(word: str) -> str:
    return word if word in KEEP_APOSTROPHE else bare(word)


def _bears_on(tokens: Sequence[Token], cue: range, kind: str, command: range) -> bool:
    if cue.start >= command.stop:
        if kind in (NEGATION, SECOND_THOUGHTS) or (kind != OPENER and cue.start == command.stop):
            return True
        return kind != OPENER and not any(
            token.ends_sentence for token in tokens[command.stop - 1 : cue.start]
        )
    if kind == SECOND_THOUGHTS:
        return False
    between = tokens[cue.stop - 1 : command.start]
    if kind == OPENER and cue.stop < command.start:
        return not any(token.ends_clause for token in between)
    # A recogniser may put a full stop anywhere, so a cue right in front of the command always counts.
    return cue.stop == command.start or not any(token.ends_sentence for token in between)
