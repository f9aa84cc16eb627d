"""A whole breath: two commands in it, talk before one, or a command that is called off."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from intents import actions
from intents.grammar.entries import OPENER
from intents.lang.en import roles
from intents.lang.en.numbers import ORDINALS
from intents.meaning import ANSWER, Intent
from intents.parse.guard import guard_of
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import DESCRIBED
from intents.parse.learnt.fighters import IT, ME, mentioned, value_at
from intents.parse.learnt.reader import Understood, read_clause
from intents.parse.learnt.terms import FIGHTERS, HERO, Term

_LONGEST = 40
"""In terms. Of a longer speech only the sentences are read."""
_MOST_SPLITS = 3
_MOST_COMMANDS = 3
_WORTH_TRIMMING = 0.2
_SURE_ALONE = 0.7
_WORTH_A_MENTION = 0.5
_PLAINLY_ONE = 0.85
_LONGEST_ECHO = 6
_BESIDE_TALK = 0.92
"""The share of its confidence that a command keeps when the rest of the breath is other talk."""
_NOT_IN_PASSING = frozenset({"escape", "quit", "undo", "new_game", "pause", "stop", "cancel", ANSWER})


def read_breath(clause: Clause) -> Understood:
    whole = read_clause(clause) if len(clause.terms) <= _LONGEST else Understood()
    if whole.action != ANSWER and is_called_off(clause):
        return Understood()
    if second_thought := _second_thought(clause):
        return second_thought
    own = _own_words(clause, whole) if whole.confidence > _WORTH_TRIMMING else clause
    if own is not clause:
        trimmed = read_clause(own)
        sure = max(whole.confidence, (whole.confidence + trimmed.confidence) / 2)
        whole = replace(whole, readings=tuple(replace(one, confidence=sure) for one in trimmed.readings))
    if len(own.terms) <= _LONGEST and (joined := _two_commands(own, whole, _MOST_COMMANDS)):
        return joined
    if whole.confidence < _SURE_ALONE:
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
            and read_clause(replace(cut, is_addressed=False)).confidence < _WORTH_A_MENTION
        ):
            found = read_clause(kept)
            if found.readings and _but_for_words(found) == _but_for_words(whole):
                return _own_words(kept, whole)
    return clause


def _but_for_words(found: Understood) -> tuple[str, dict[str, object]]:
    slots = found.readings[0].intent.slots
    return found.action, {slot: value for slot, value in slots.items() if slot != "idea" and value != ME}


def is_called_off(clause: Clause) -> bool:
    """As in "the knight attacks the ogre, forget it"."""
    words = clause.words
    ends = [len(words), len(words) - (words[-1] in roles.AFTER_CALLING_OFF)]
    starts = [
        end - len(one) for one in roles.CALLED_OFF for end in ends if words[end - len(one) : end] == one
    ]
    return any(
        start > 1 and read_clause(clause.part(0, start)).action in actions.MOVES | actions.RULINGS
        for start in sorted(starts)[:1]
    )


def _second_thought(clause: Clause) -> Understood | None:
    """ "I hit him, no wait, I hug him" is only the hug."""
    words = clause.words
    start = next((at for at in range(2, min(len(words), _LONGEST) - 1) if words[at] in roles.REPAIRS), None)
    if start is None or (first := read_clause(clause.part(0, start))).action not in actions.MOVES:
        return None
    end = next((at for at in range(start, len(words)) if words[at] not in roles.IN_A_REPAIR), len(words))
    end -= words[end - 1] == "i"
    rest = words[end:]
    if not rest or not _stands_alone(first):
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
        second = read_clause(clause.part(end, None, _subject(clause, end)))
    return second if _stands_alone(second) and second.action in actions.MOVES else None


def _renumbered(first: Understood, number: Term) -> Understood | None:
    """ "I bite weasel one, no, two"."""
    lead = first.readings[0]
    group, _, old = str(lead.intent.slots.get("target")).rpartition(" ")
    mended = Intent(first.action, {**lead.intent.slots, "target": f"{group} {number.value}"})
    return replace(first, readings=(replace(lead, intent=mended),)) if old.isdecimal() else None


def is_repaired(clause: Clause) -> bool:
    """Its "no" or "not" is about one fighter only: "not the orc, I hit the goblin"."""
    words = clause.words
    if _second_thought(clause):
        return True
    if sum(word in FIGHTERS for word in words) < 2:
        return False
    rules_one_out = any(word in roles.NOT and after in FIGHTERS for word, after in pairwise(words))
    return rules_one_out or (words[-1] in FIGHTERS and words[-2] in roles.REPAIRS)


def _two_commands(clause: Clause, whole: Understood, room: int) -> Understood | None:
    for end, start in list(_joints(clause))[: _MOST_SPLITS * (room > 1)]:
        first = read_clause(clause.part(0, end))
        if not _stands_alone(first) or first.action in actions.FLOURISHES | _NOT_IN_PASSING | actions.ASIDES:
            continue
        rest = clause.part(start, None, _subject(clause, start))
        second = _two_commands(rest, Understood(), room - 1) or read_clause(rest)
        lead = first.readings[0]
        second = _likewise(first, rest, second) or second
        if second.readings and _is_the_same_deed(lead.intent, second.readings[0].intent):
            continue
        if _only_leads_up(first, second, whole, rest):
            continue
        is_usable = second.action not in actions.FLOURISHES - {"hide", "take_off"} | _NOT_IN_PASSING
        is_vouched_for = whole.for_the_box >= _SURE_ALONE and second.for_the_box >= _WORTH_TRIMMING
        is_a_command = _stands_alone(second) or (is_vouched_for and second.fit >= _PLAINLY_ONE)
        if is_a_command and is_usable and len(second.readings) == 1:
            then = second.readings[0]
            lead = replace(lead, then=(*lead.then, then.intent, *then.then), left_over=then.left_over)
            lead = replace(lead, command_words=clause.text)
        elif start > end and second.for_the_box >= _WORTH_A_MENTION and whole.action != actions.IDEA:
            lead = replace(lead, left_over=rest.text)
        else:
            continue
        for_the_box = max(whole.for_the_box, math.sqrt(first.for_the_box * second.for_the_box))
        lead = replace(lead, confidence=first.fit * for_the_box)
        return Understood(tuple(replace(lead, intent=one.intent) for one in first.readings), for_the_box)
    return None


def _likewise(first: Understood, rest: Clause, second: Understood) -> Understood | None:
    """After a blow, "and the ranger on goblin two" or "and Felix does the same" is another."""
    if rest.words == ("so", "does", HERO):
        rest = replace(rest, terms=(rest.terms[-1], replace(rest.terms[0], word="too")))
    if first.action not in actions.BLOWS or rest.words[0] != HERO or rest.subject:
        return None
    foes = [at for at in mentioned(rest) if rest.words[at] != HERO]
    is_clear = _stands_alone(second) and second.action in actions.MOVES - {actions.IDEA}
    if (is_clear and second.action != "attack") or len(rest.words) > _LONGEST_ECHO:
        return None
    lead = first.readings[0]
    target = value_at(rest, foes[0]) if foes else str(lead.intent.slots.get("target", IT))
    if not foes and roles.LIKEWISE.isdisjoint(rest.words):
        return None
    group, _, number = str(lead.intent.slots.get("target")).rpartition(" ")
    if (place := target.removeprefix(DESCRIBED)) in ORDINALS and number.isdecimal():
        target = f"{group} {ORDINALS.index(place) + 1}"
    echo = Intent("attack", {"actor": value_at(rest, 0), "target": target})
    then = second.readings[0].then if is_clear else ()
    return replace(first, readings=(replace(lead, intent=echo, then=then),))


def _only_leads_up(first: Understood, second: Understood, whole: Understood, rest: Clause) -> bool:
    """ "He steps on a trap and loses a heart" is one ruling, with its story in front."""
    if whole.action != second.action or whole.fit < _PLAINLY_ONE:
        return False
    is_a_story = first.action not in actions.RULINGS or FIGHTERS.isdisjoint(rest.words)
    return first.fit < _PLAINLY_ONE or (second.action in actions.RULINGS and is_a_story)


def _stands_alone(part: Understood) -> bool:
    return part.fit >= _SURE_ALONE and part.for_the_box >= _WORTH_A_MENTION


def _joints(clause: Clause) -> Iterator[tuple[int, int]]:
    """Where one command may end, and where the next would start."""
    words = clause.words
    for at in range(len(clause.subject) + 1, len(words) - 1):
        if words[at - 1] in roles.JOINERS:
            continue
        start = at
        while start < len(words) - 1 and words[start] in roles.JOINERS:
            start += 1
        later = next((one for one in roles.LATER if words[start : start + len(one)] == one), ())
        start += len(later) * (start > at and start + len(later) < len(words))
        is_one_side = at == 1 or start + 1 == len(words)
        is_a_list = words[at - 1] in FIGHTERS and words[start] in FIGHTERS and is_one_side
        is_a_pause = clause.pauses_after(at - 1) and at > 1 and not roles.REPAIRS.intersection(words[at:])
        has_a_new_subject = words[at] == HERO and words[at - 1] in FIGHTERS - {HERO} and at > 1
        if words[at : at + 2] == ("while", HERO):
            yield at, at + 1
        elif (start > at and not is_a_list) or is_a_pause or has_a_new_subject:
            yield at, start


def _subject(clause: Clause, start: int) -> tuple[Term, ...]:
    """For a clause with none of its own: "I drink my potion and [I] hit him"."""
    if clause.words[start] in FIGHTERS | roles.SPEAKER | roles.WE | roles.EVERYONE | roles.OWN_SUBJECT:
        return ()
    for term in clause.terms[:start]:
        if term.word in (HERO, "we"):
            return (term,)
        if term.word in roles.SPEAKER - {"my"}:
            return (replace(term, word="i"),)
        if term.word not in roles.BEFORE_A_SUBJECT:
            break
    return ()


def _is_the_same_deed(one: Intent, other: Intent) -> bool:
    """ "I swing my sword and hit the goblin" is one blow."""
    is_alike = other.action in actions.alike(one.action) or {one.action, other.action} <= actions.BLOWS
    if one.action in actions.MOVES:
        return is_alike and other.slots.get("actor", ME) in (one.slots.get("actor", ME), ME)
    return is_alike and all(one.slots.get(slot, value) == value for slot, value in other.slots.items())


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
