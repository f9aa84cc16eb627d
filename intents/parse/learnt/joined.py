"""Several commands in one breath: "I drink my potion and hit him"."""

import math
from collections.abc import Iterator
from dataclasses import replace

from intents import actions
from intents.grammar.signatures import signatures
from intents.lang.en import roles
from intents.meaning import ANSWER, Intent
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.mentions import IT, ME, mentioned, value_at
from intents.parse.learnt.reader import read_clause
from intents.parse.learnt.slots import fill
from intents.parse.learnt.terms import ABSENT, FIGHTERS, FOE, HERO, ONE, Term
from intents.parse.learnt.understood import SURE_ALONE, WORTH_A_MENTION, Understood

_MAY_FOLLOW = 0.08
_MOST_JOINTS = 3
_PLAINLY_ONE = 0.85
_LONGEST_ECHO = 6
_NOT_IN_PASSING = frozenset({"escape", "quit", "undo", "new_game", "pause", "stop", "cancel", ANSWER})


def read_joined(clause: Clause, whole: Understood, room: int) -> Understood | None:
    for end, start in list(_joints(clause))[: _MOST_JOINTS * (room > 1)]:
        opening = clause.part(0, end)
        first = _read_first_part(opening, clause.word_at(start), whole)
        if first.action in actions.FLOURISHES | _NOT_IN_PASSING | actions.ASIDES:
            continue
        if not _is_a_command(first, whole):
            continue
        rest = clause.part(start, None, subject_before(clause, start))
        second = read_joined(
            rest, whole if whole.action == "attack" else Understood((), whole.for_the_box), room - 1
        ) or read_clause(rest)
        lead = first.readings[0]
        second = _likewise(first, rest, second) or second
        if second.readings and _is_the_same_deed(lead.intent, second.readings[0].intent):
            continue
        is_at_the_same_foe = bool(rest.subject) and not rest.names_a_foe
        if first.action == "attack" and second.action in actions.KINDNESSES and is_at_the_same_foe:
            deed = replace(lead.intent, action=second.action)  # "I grab the hedgehog and hug him."
            return replace(whole, readings=(replace(lead, intent=deed, confidence=second.confidence),))
        if _is_one_with_its_story(whole, (opening, first), (rest, second)):
            continue
        is_usable = second.action not in actions.FLOURISHES - {"hide", "take_off"} | _NOT_IN_PASSING
        if _is_a_command(second, whole) and is_usable and len(second.readings) == 1:
            then = second.readings[0]
            lead = replace(lead, then=(*lead.then, then.intent, *then.then), left_over=then.left_over)
            lead = replace(lead, command_words=clause.text)
        elif start > end and second.for_the_box >= WORTH_A_MENTION and whole.action != actions.IDEA:
            lead = replace(lead, left_over=rest.text)
        else:
            continue
        for_the_box = max(whole.for_the_box, math.sqrt(first.for_the_box * second.for_the_box))
        lead = replace(lead, confidence=first.fit * for_the_box)
        return Understood(tuple(replace(lead, intent=one.intent) for one in first.readings), for_the_box)
    return None


def _read_first_part(part: Clause, following: str, whole: Understood) -> Understood:
    """ "Mia takes the orc" is no blow by itself, but is before "and Leo shoots the goblin"."""
    alone = read_clause(part)
    is_a_pairing = part.words[-1] in (FOE, ONE) and not {HERO, "i"}.isdisjoint(part.words[:2])
    is_clear = alone.fit >= _PLAINLY_ONE and alone.action in actions.MOVES
    if whole.action != "attack" or following != HERO or not is_a_pairing or is_clear:
        return alone
    blow = fill(part, "attack", signatures(part.sentence.grammar.phrasebook)["attack"], {})
    if blow is None:
        return alone
    return replace(whole, readings=(replace(whole.readings[0], intent=blow.intent, then=()),))


def _is_a_command(part: Understood, whole: Understood) -> bool:
    """ "Drink the potion" may be talk by itself, but not in a breath that is surely for the box."""
    is_vouched_for = whole.for_the_box >= SURE_ALONE and part.for_the_box >= _MAY_FOLLOW
    return part.stands_alone or (is_vouched_for and part.fit >= _PLAINLY_ONE)


def _likewise(first: Understood, rest: Clause, second: Understood) -> Understood | None:
    """After a blow, "and the ranger on goblin two" or "and Felix does the same" is another."""
    if rest.words == ("so", "does", HERO):
        rest = replace(rest, terms=(rest.terms[-1], replace(rest.terms[0], word="too")))
    if first.action not in actions.BLOWS or rest.words[0] != HERO or rest.subject:
        return None
    foes = [at for at in mentioned(rest) if rest.words[at] != HERO]
    is_clear = second.stands_alone and second.action in actions.MOVES - {actions.IDEA}
    if (is_clear and second.action != "attack") or len(rest.words) > _LONGEST_ECHO:
        return None
    lead = first.readings[0]
    target = value_at(rest, foes[0]) if foes else str(lead.intent.slots.get("target", IT))
    if not foes and roles.LIKEWISE.isdisjoint(rest.words):
        return None
    echo = Intent("attack", {"actor": value_at(rest, 0), "target": target})
    return replace(
        first, readings=(replace(lead, intent=echo, then=second.readings[0].then if is_clear else ()),)
    )


def _is_one_with_its_story(whole: Understood, *parts: tuple[Clause, Understood]) -> bool:
    """The breath means what one clause does, and the two are not each a deed of its own.

    So "he steps on a trap and loses a heart" and "there's a potion and Mia grabs it" are one ruling each.
    """
    (opening, first), (rest, second) = parts
    if whole.fit < WORTH_A_MENTION or actions.alike(whole.action).isdisjoint((first.action, second.action)):
        return False
    if whole.action in actions.MOVES:
        is_the_same_hero = rest.words[0] != HERO or bool(rest.subject)
        return is_the_same_hero and whole.action == second.action and first.fit < _PLAINLY_ONE <= whole.fit
    is_a_passer_by = (
        ABSENT in opening.words and whole.action != first.action and rest.words[0] not in FIGHTERS
    )
    return is_a_passer_by or not all(_says_to_whom(clause, found) for clause, found in parts)


def _says_to_whom(clause: Clause, found: Understood) -> bool:
    """It names somebody who is here, if its action needs that."""
    if found.action in actions.AT_A_FOE:
        return found.fit >= _PLAINLY_ONE and (clause.names_a_foe or "i" in clause.words)
    is_aimed = found.action in actions.FOR_SEVERAL | {"leave", "join_party"}
    return not is_aimed or not FIGHTERS.isdisjoint(clause.words)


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
        is_a_pause = is_a_pause and not (FIGHTERS | roles.BEFORE_A_NOUN | {"like"}).issuperset(words[at:])
        has_a_new_subject = words[at] == HERO and words[at - 1] in FIGHTERS - {HERO} and at > 1
        if words[at : at + 2] == ("while", HERO):
            yield at, at + 1
        elif (start > at and not is_a_list) or is_a_pause or has_a_new_subject:
            yield at, start


def subject_before(clause: Clause, start: int) -> tuple[Term, ...]:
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
