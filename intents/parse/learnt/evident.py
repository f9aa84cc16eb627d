"""Readings that the moment of play makes plain, whatever the model thinks of the words."""

from dataclasses import replace

from intents import actions
from intents.grammar.signatures import signatures
from intents.lang.en import roles
from intents.meaning import ANSWER, Intent
from intents.parse.learnt.answers import (
    bare_answer,
    evident_answer,
)
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.mentions import mentioned, value_at
from intents.parse.learnt.slots import fill, listed
from intents.parse.learnt.terms import FOE, HERO, NUMBER, ONE
from intents.parse.learnt.understood import ASKED_FIRST, SURE_ALONE, Understood
from intents.parse.learnt.vectors import is_everyday_word
from intents.parse.reading import Reading

_BARE_ANSWER = 0.9
_EVIDENT = 0.85
NOT_PLAINLY_TALK = 0.04
_MAY_BE_AN_ANSWER = 0.15
_MAY_BE_A_ROLL = 0.4
"""People speak of ages, times and hopes while a die is awaited."""
_MAY_BE_A_MOVE = 0.3
_BARE_NAME = 0.85
_BARE_DESCRIPTION = 0.6


def as_a_bare_answer(clause: Clause) -> Reading | None:
    value = bare_answer(clause)
    if value is None:
        return None
    certainty = min(term.certainty for term in clause.terms)
    return Reading(Intent(ANSWER, {"value": value}), _BARE_ANSWER * certainty, clause.text, is_literal=False)


def as_an_evident_answer(clause: Clause, by_the_model: Understood) -> Reading | None:
    """Only as the first thing said after the question, and only if it is not plainly talk."""
    is_a_roll = clause.sentence.context.expects in ("number", "numbers")
    is_read_off = clause.words[:2] in roles.READING_A_DIE
    least = NOT_PLAINLY_TALK if is_read_off else _MAY_BE_A_ROLL if is_a_roll else _MAY_BE_AN_ANSWER
    if clause.sentence.context.unanswered or by_the_model.for_the_box < least:
        return None
    if clause.is_a_question and clause.sentence.context.expects == "yes_no":
        return None
    if (found := evident_answer(clause)) is None:
        return None
    return Reading(found.intent, _EVIDENT * found.certainty, clause.text, found.then, is_literal=False)


def as_a_named_power(clause: Clause, found: Understood) -> Understood | None:
    """The model knows no hero's powers by name, and takes "I try a Mighty Shove" for a plain blow."""
    known = signatures(clause.sentence.grammar.phrasebook)
    if "use_power" not in known:
        return None
    is_heeded = found.for_the_box >= NOT_PLAINLY_TALK or not clause.sentence.context.unanswered
    is_asked_about = clause.is_a_wh_question and is_heeded
    if not is_asked_about and (found.action not in actions.MOVES or found.for_the_box < _MAY_BE_A_MOVE):
        return None
    if not listed(clause, "power"):
        return None
    action = "list_powers" if is_asked_about else "use_power"
    if (filled := fill(clause, action, known[action], {})) is None:
        return None
    sure = max(found.confidence, _EVIDENT)
    return Understood((Reading(filled.intent, sure, clause.text, is_literal=False),), sure)


def as_a_bare_correction(clause: Clause, by_the_model: Understood) -> Reading | None:
    """ "No, the big one!", as the first thing said after a move."""
    context = clause.sentence.context
    is_bare = clause.words[0] == "no" and {"no", FOE, ONE}.issuperset(clause.words)
    if not is_bare or by_the_model.action != "correct" or context.unanswered:
        return None
    return replace(by_the_model.readings[0], confidence=_EVIDENT * by_the_model.fit)


def as_a_new_name(clause: Clause, by_the_model: Understood) -> Reading | None:
    """ "My knight is called Rosie" may be only news, so it is checked."""
    if by_the_model.action != "rename" or clause.sentence.context.unanswered or clause.is_a_question:
        return None
    best = by_the_model.readings[0]
    name = str(best.intent.slots.get("name", ""))
    is_a_name = name[:1].isupper() or not any(map(is_everyday_word, name.split()))
    is_faint = by_the_model.fit >= SURE_ALONE and best.confidence < ASKED_FIRST
    return (
        replace(best, confidence=ASKED_FIRST) if is_a_name and is_faint and HERO in clause.words[:2] else None
    )


def as_a_bare_target(clause: Clause) -> Reading | None:
    """ "Goblin number three!", from a child who has just been told that it is their go."""
    context, named = clause.sentence.context, mentioned(clause)
    is_invited = context.moment == "hero" and context.just_invited and context.expects is None
    if not is_invited or context.only is not None or len(named) != 1:
        return None
    term, rest = clause.terms[named[0]], clause.words[: named[0]] + clause.words[named[0] + 1 :]
    value = value_at(clause, named[0])
    if (
        term.word not in (FOE, ONE)
        or value in ("@it", "@any")
        or not (roles.BEFORE_A_TARGET | {NUMBER}).issuperset(rest)
    ):
        return None
    if clause.is_a_question or (NUMBER in rest and "number" not in rest):
        return None
    is_described = context.describing.intersection(clause.said(term))
    if not value[-1].isdecimal() and context.unanswered > 1:
        return None
    if value.startswith("@") and not is_described:
        return None
    confidence = _BARE_NAME if value[-1].isdecimal() else _BARE_DESCRIPTION
    return Reading(
        Intent("attack", {"target": value}), confidence * term.certainty, clause.text, is_literal=False
    )
