"""A whole breath: its commands, less any talk around them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from intents import actions
from intents.grammar.entries import OPENER
from intents.lang.en import roles
from intents.meaning import ANSWER
from intents.parse.guard import guard_of
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.joined import read_joined
from intents.parse.learnt.mentions import ME
from intents.parse.learnt.reader import read_clause
from intents.parse.learnt.second_thoughts import is_called_off, second_thought
from intents.parse.learnt.terms import FIGHTERS, HERO
from intents.parse.learnt.understood import SURE_ALONE, WORTH_A_MENTION, Understood

_LONGEST = 40
"""In terms. Of a longer speech only the sentences are read."""
_MOST_SPLITS = 3
_MOST_COMMANDS = 3
_WORTH_TRIMMING = 0.2
_SURELY_FOR_THE_BOX = 0.74
"""Below this, what would change the game is checked first."""
_BESIDE_TALK = 0.92
"""The share of its confidence that a command keeps when the rest of the breath is other talk."""


def read_breath(clause: Clause) -> Understood:
    found = _read(clause)
    is_a_change = found.action in actions.MOVES | actions.RULINGS
    return found.asked_first() if is_a_change and found.for_the_box < _SURELY_FOR_THE_BOX else found


def _read(clause: Clause) -> Understood:
    whole = read_clause(clause) if len(clause.terms) <= _LONGEST else Understood()
    is_an_answer = whole.action == ANSWER or (whole.action == "cancel" and clause.sentence.context.expects)
    if not is_an_answer and is_called_off(clause):
        return Understood()
    if len(clause.terms) <= _LONGEST and (mended := second_thought(clause)):
        return mended
    own = _own_words(clause, whole) if whole.confidence > _WORTH_TRIMMING else clause
    if own is not clause:
        trimmed = read_clause(own)
        sure = max(whole.confidence, (whole.confidence + trimmed.confidence) / 2)
        whole = replace(whole, readings=tuple(replace(one, confidence=sure) for one in trimmed.readings))
    if len(own.terms) <= _LONGEST and (joined := read_joined(own, whole, _MOST_COMMANDS)):
        return joined
    if whole.confidence < SURE_ALONE:
        return max([whole, *_beside_talk(clause)], key=lambda one: one.confidence)
    return whole


def _own_words(clause: Clause, whole: Understood) -> Clause:
    """The clause less any talk before a pause or after a full stop, so that none is kept or said back."""
    tokens = clause.sentence.tokens
    pauses = [at + 1 for at in range(len(clause.terms) - 1) if clause.pauses_after(at)]
    stops = [at for at in pauses if tokens[clause.terms[at - 1].end - 1].ends_sentence]
    cuts = [(clause.part(at), clause.part(0, at)) for at in pauses[::-1][:_MOST_SPLITS]]
    cuts += [(clause.part(0, at), clause.part(at)) for at in stops[:_MOST_SPLITS]]
    for kept, cut in cuts:
        if (
            FIGHTERS.isdisjoint(cut.words)
            and read_clause(replace(cut, is_addressed=False)).confidence < WORTH_A_MENTION
        ):
            found = read_clause(kept)
            if found.readings and _but_for_words(found) == _but_for_words(whole):
                return _own_words(kept, whole)
    return clause


def _but_for_words(found: Understood) -> tuple[str, dict[str, object]]:
    slots = found.readings[0].intent.slots
    return found.action, {slot: value for slot, value in slots.items() if slot != "idea" and value != ME}


def _beside_talk(clause: Clause) -> Iterator[Understood]:
    """A command that has a sentence to itself, or that names a monster after a pause."""
    tokens, words = clause.sentence.tokens, clause.words
    stops = [at + 1 for at, term in enumerate(clause.terms[:-1]) if tokens[term.end - 1].ends_sentence]
    bounds = [0, *stops, len(words)]
    parts = list(pairwise(bounds)) if stops else []
    after_a_pause = [
        at for at in range(1, len(words)) if clause.pauses_after(at - 1) and words[at] in (HERO, "i")
    ]
    guard = guard_of(clause.sentence.grammar.phrasebook)
    for at in after_a_pause[-1:]:
        cues = guard.cues_in(tokens[clause.span.start : clause.terms[at].start])
        parts += [(at, len(words))] * (
            clause.part(at).names_a_foe and all(cue.kind == OPENER for cue in cues)
        )
    for start, end in parts[-_MOST_SPLITS:]:
        is_denied = any(word in roles.DENIALS for word in (*words[max(start - 2, 0) : start], *words[end:]))
        if not is_denied and 1 < end - start <= _LONGEST:
            found = read_clause(clause.part(start, end))
            scaled = (replace(one, confidence=one.confidence * _BESIDE_TALK) for one in found.readings)
            yield replace(found, readings=tuple(scaled))
