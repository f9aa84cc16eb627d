"""Tells a move from talk about one, by where the phrase files' cue words stand."""

from itertools import pairwise, takewhile

from intents import actions
from intents.grammar.entries import NEGATION
from intents.lang.en import roles
from intents.parse.guard import Objection, guard_of
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.terms import HERO, ROLES

_OPENING_WORDS = 4


def _cues_in(clause: Clause) -> list[Objection]:
    """Less those inside a name or a description: "the one who keeps hitting me"."""
    tokens = clause.sentence.tokens
    plain = [tokens[term.start] for term in clause.terms[len(clause.subject) :] if term.word not in ROLES]
    return guard_of(clause.sentence.grammar.phrasebook).cues_in(plain)


def is_only_about_a_move(clause: Clause, action: str) -> bool:
    """A denial, a memory or a condition. In "I hide so he can't see" the cue comes too late."""
    words = clause.words
    if action == "scared":
        return not roles.UNAFRAID.isdisjoint(pairwise(words))
    if action not in actions.MOVES | actions.RULINGS:
        return False
    has_second_thoughts = any(map(clause.pauses_after, range(len(words) - 1))) or words[-1] == "instead"
    has_second_thoughts = has_second_thoughts or sum(word in roles.SUBJECTS for word in words) > 1
    is_denied = any(cue.kind == NEGATION for cue in _cues_in(clause.part(0, _OPENING_WORDS)))
    if is_denied and not has_second_thoughts and action != "skip":
        return True
    head = clause.part(0, 1 + len(list(takewhile(lambda word: word not in roles.BEFORE_A_TAIL, words[1:]))))
    memories = [
        cue.cue for cue in _cues_in(head) if cue.kind == "memory" and roles.AS_BEFORE.isdisjoint(words)
    ]
    if action in actions.STUNTS:  # An idea may hold any one word: "I tell him he is always welcome".
        return any(" " in cue for cue in memories)
    is_a_condition = words[0] in roles.SUPPOSING and clause.word_at(1) != "it"
    return bool(memories) or is_a_condition


def has_cues_only_in_its_tail(clause: Clause) -> bool:
    """In "I hit him because he took the cake", the past tense is the reason's and not the deed's."""
    words, tokens = clause.sentence.words, clause.sentence.tokens
    links = roles.BEFORE_A_TAIL | {"while"} if clause.words.count(HERO) > 1 else roles.BEFORE_A_TAIL
    link = next((at for at in clause.span[2:] if words[at] in links), None)
    return link is not None and not guard_of(clause.sentence.grammar.phrasebook).cues_in(tokens[:link])
