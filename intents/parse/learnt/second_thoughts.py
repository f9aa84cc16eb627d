"""A command that its speaker calls off or puts right in the same breath."""

from dataclasses import replace
from itertools import pairwise, takewhile

from intents import actions
from intents.lang.en import roles
from intents.lang.en.words import ARTICLE
from intents.meaning import Intent
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import renumbered
from intents.parse.learnt.joined import subject_before
from intents.parse.learnt.mentions import mentioned
from intents.parse.learnt.reader import read_clause
from intents.parse.learnt.terms import FIGHTERS, FOE, HERO, Term
from intents.parse.learnt.understood import Understood

_IN_CALLING_OFF = roles.AFTER_CALLING_OFF.union(*roles.CALLED_OFF)


def is_called_off(clause: Clause) -> bool:
    """As in "the knight attacks the ogre, forget it"."""
    words = clause.words
    for at, pair in enumerate(pairwise(words)):
        if pair[0] == ARTICLE and pair[1] in roles.BREAKING_OFF and FIGHTERS.isdisjoint(words[at:]):
            return True  # "I shoot the, wait, let me think."
    tail = len(list(takewhile(_IN_CALLING_OFF.__contains__, reversed(words))))
    starts = [
        at
        for at in range(len(words) - tail, len(words))
        if any(words[at : at + len(one)] == one for one in roles.CALLED_OFF)
    ]
    starts += _doubts_with_no_other_move(clause)
    start = min(starts, default=0)
    is_quoted = not roles.SAYING.isdisjoint(words[max(start - 2, 0) : start])  # "I tell him no."
    return (
        start > 1
        and not is_quoted
        and read_clause(clause.part(0, start)).action in actions.MOVES | actions.RULINGS
    )


def _doubts_with_no_other_move(clause: Clause) -> list[int]:
    """Where "oh no" or "wait, no" starts an ending that only gives the reason: "...I'll save it"."""
    words = clause.words
    pairs = (at for at, pair in enumerate(pairwise(words)) if roles.DOUBTS.issuperset(pair) and "no" in pair)
    start = next((at for at in pairs if at > 1), None)
    if start is None or any(term.value is not None for term in clause.terms[start:]):
        return []
    end = next((at for at in range(start, len(words)) if words[at] not in roles.DOUBTS), None)
    if end is None:
        return [start]
    other = read_clause(clause.part(end, None, subject_before(clause, end)))
    is_vague = other.action in (actions.IDEA, "skip") and words[end] != "i"
    return [] if other.stands_alone and other.action in actions.MOVES and not is_vague else [start]


def second_thought(clause: Clause) -> Understood | None:
    """ "I hit him, no wait, I hug him" is only the hug."""
    words = clause.words
    if other := _after_one_ruled_out(clause) or _after_a_reason(clause):
        return other
    start = next((at for at in range(2, len(words) - 1) if words[at] in roles.REPAIRS), None)
    if start is None or (first := read_clause(clause.part(0, start))).action not in actions.MOVES:
        return None
    end = next((at for at in range(start, len(words)) if words[at] not in roles.IN_A_REPAIR), len(words))
    end -= words[end - 1] == "i"
    rest = words[end:]
    if not rest or not first.stands_alone:
        return None
    named = mentioned(clause.part(end))
    if len(rest) == 1 and clause.terms[end].is_number:
        return _renumbered(first, clause.terms[end])
    if named and (roles.CHOOSING | roles.NOT | roles.REPAIRS | FIGHTERS).issuperset(rest):
        aimed = [at for at in mentioned(clause.part(0, start)) if at > 0]
        if not aimed:
            return None
        terms = [
            *clause.terms[: aimed[-1]],
            clause.terms[end + named[-1]],
            *clause.terms[aimed[-1] + 1 : start],
        ]
        second = read_clause(replace(clause, terms=tuple(terms)))
    else:
        second = read_clause(clause.part(end, None, subject_before(clause, end)))
    return second if second.stands_alone and second.action in actions.MOVES else None


def _after_one_ruled_out(clause: Clause) -> Understood | None:
    """ "I don't want to hit the goblin, I want to hit the king", or "leave the goblin and get the king"."""
    words = clause.words
    foes = [at for at, word in enumerate(words) if word == FOE]
    if len(foes) != 2 or clause.is_a_question:
        return None
    head = words[: foes[0]]
    if roles.RULING_OUT.isdisjoint(head) or not (roles.IN_RULING_OUT | roles.AIMING).issuperset(head):
        return None
    start = next(at for at in range(foes[0] + 1, len(words)) if words[at] not in roles.AFTER_RULING_OUT)
    is_bare = start == foes[1]
    if is_bare and ("and" in words[foes[0] :] or "after_action" in clause.sentence.context.flags):
        return None  # It rules out both, or puts the last move right.
    if not is_bare and words[start] not in {"i", "i'll", "i'm", "let's", "get", "go", HERO, *roles.AIMING}:
        return None
    rest = read_clause(clause.part(start))
    return rest if rest.stands_alone and rest.action in actions.MOVES else None


def _after_a_reason(clause: Clause) -> Understood | None:
    """ "The king is too far so I hit the orc", or "I was going to hit the king but I'll hit the orc"."""
    words = clause.words
    at = next((at for at in range(2, len(words) - 2) if words[at] in ("so", "but")), None)
    if at is None or FIGHTERS.isdisjoint(words[:at]) or clause.is_a_question or words[0] in roles.SUPPOSING:
        return None
    rest = clause.part(at + 1, None, subject_before(clause, at + 1))
    if rest.words[0] not in roles.SPEAKER_AS_SUBJECT | {HERO} or not rest.names_a_foe:
        return None
    first, second = read_clause(clause.part(0, at)), read_clause(rest)
    is_a_deed = first.stands_alone and first.action in actions.MOVES
    is_dropped = words[at] == "but" and rest.words[0] != HERO and first.action in actions.AT_A_FOE
    is_a_blow = second.stands_alone and second.action in actions.AT_A_FOE
    return second if is_a_blow and (is_dropped or not is_a_deed) else None


def _renumbered(first: Understood, number: Term) -> Understood | None:
    """ "I bite weasel one, no, two"."""
    lead = first.readings[0]
    if (target := renumbered(lead.intent.slots.get("target"), number.value)) is None:
        return None
    mended = Intent(first.action, {**lead.intent.slots, "target": target})
    return replace(first, readings=(replace(lead, intent=mended),))


def is_repaired(clause: Clause) -> bool:
    """Its "no" or "not" is about one fighter only: "not the orc, I hit the goblin"."""
    words = clause.words
    if second_thought(clause):
        return True
    if sum(word in FIGHTERS for word in words) < 2:
        return False
    rules_one_out = any(word in roles.NOT and after in FIGHTERS for word, after in pairwise(words))
    return rules_one_out or (words[-1] in FIGHTERS and words[-2] in roles.REPAIRS)
