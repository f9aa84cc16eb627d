"""One clause to its readings: the model proposes actions, and the table decides which can be meant."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from intents import actions
from intents.grammar.signatures import Signature, signatures
from intents.lang.en import roles
from intents.meaning import ANSWER, Context, Intent, SlotValue
from intents.parse.learnt.answers import (
    answer_in,
    bare_answer,
    evident_answer,
    is_a_player,
    may_answer,
    yes_or_no,
)
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.examples import read_by_example
from intents.parse.learnt.fighters import mentioned, value_at
from intents.parse.learnt.network import TALK, load_network, state_of
from intents.parse.learnt.prior import prior
from intents.parse.learnt.slots import Filled, fill, listed
from intents.parse.learnt.terms import FOE, ONE
from intents.parse.reading import Reading

_LABELS_TRIED = 10
_FAINT = 0.002
_FIXED_SHARE = 0.5
"""A fixed slot is set if its label has this share of its action's probability."""
_ASKED_FIRST = 0.66
"""The most confidence in a move that was put as a question, so that the box checks first."""
_SHARE_OF_AN_IDEA = 0.2
_SOFTENING = 0.7
"""The network spreads some of an action's probability over others that the table would accept as well."""
_LEAST_ODDS = -30.0
_BARE_ANSWER = 0.9
_EVIDENT_ANSWER = 0.8
_NOT_PLAINLY_TALK = 0.04
_BARE_NAME = 0.85
_BARE_DESCRIPTION = 0.6


@dataclass(frozen=True)
class Understood:
    readings: tuple[Reading, ...] = ()
    for_the_box: float = 0.0

    @property
    def confidence(self) -> float:
        return self.readings[0].confidence if self.readings else 0.0

    @property
    def fit(self) -> float:
        """The confidence, given that the sentence is for the box."""
        return self.confidence / self.for_the_box if self.readings else 0.0

    @property
    def action(self) -> str:
        return self.readings[0].intent.action if self.readings else TALK


def read_clause(clause: Clause) -> Understood:
    found = _by_the_model(clause)
    evident = _evident_answer(clause, found)
    if evident and found.action in actions.REASONS_FOR_AN_ANSWER:
        found = Understood((), found.for_the_box)
    by_example = read_by_example(clause, clause.sentence.grammar.phrasebook)
    for other in (_bare_answer(clause), evident, _bare_target(clause), by_example):
        if other and other.confidence > found.confidence:
            found = Understood((other,), max(found.for_the_box, other.confidence))
    found = _named_power(clause, found) or found
    is_a_request = found.action in actions.RULINGS and "you" in clause.words[:3]
    if found.action in actions.MOVES | actions.RULINGS and _is_a_question(clause) and not is_a_request:
        capped = (replace(one, confidence=min(one.confidence, _ASKED_FIRST)) for one in found.readings)
        return replace(found, readings=tuple(capped))
    return found


def _by_the_model(clause: Clause) -> Understood:
    network = load_network()
    odds, chances = network.read(clause.words, state_of(clause.sentence.context))
    by_action: dict[str, list[tuple[float, Intent]]] = defaultdict(list)
    for at in np.argsort(-chances)[:_LABELS_TRIED]:
        if chances[at] > _FAINT:
            label = _intent_of(network.labels[at])
            by_action[label.action].append((float(chances[at]), label))
    weights: dict[str, float] = defaultdict(float)
    filled: dict[str, Filled] = {}
    for action, labels in by_action.items():
        for weight, one in _possible(clause, action, labels):
            key = f"{one.intent.action} {one.intent.slots.get('value', '')}".strip()
            weights[key] += weight
            filled.setdefault(key, one)
    for key in actions.TRUER_THAN_AN_IDEA.intersection(weights):
        if weights[key] > _SHARE_OF_AN_IDEA * weights.get(actions.IDEA, 1.0):
            weights[key] += weights.pop(actions.IDEA, 0.0)
    support = {key: sum(weights.get(other, 0.0) for other in actions.alike(key)) for key in weights}
    key = max(weights, key=lambda key: (support[key], weights[key]), default="")
    for_the_box = 1 / (1 + math.exp(-max(odds + prior(clause, key), _LEAST_ODDS)))
    if not key:
        return Understood((), for_the_box)
    best = filled[key]
    confidence = for_the_box * support[key] ** _SOFTENING * best.certainty
    signature = signatures(clause.sentence.grammar.phrasebook).get(key)
    only_tells = key in actions.ONLY_TELL or bool(signature and signature.entries[0].question)
    reading = Reading(
        best.intent, confidence, clause.text, best.then, is_literal=False, only_tells=only_tells
    )
    rivals = [replace(reading, intent=best.rival)] if best.rival else []
    return Understood((reading, *rivals), for_the_box)


def _possible(
    clause: Clause, action: str, labels: list[tuple[float, Intent]]
) -> Iterator[tuple[float, Filled]]:
    """The action as it can be done at this table now, with its probability."""
    context, total = clause.sentence.context, sum(weight for weight, _ in labels)
    if action == ANSWER and context.expects == "yes_no":
        yield from (
            (weight, yes_or_no(clause, label))
            for weight, label in labels
            if label.slots or is_a_player(clause)
        )
        return
    if context.expects and may_answer(action, clause) and (value := answer_in(clause)) is not None:
        yield total, Filled(Intent(ANSWER, {"value": value}), 1.0)
        return
    known = signatures(clause.sentence.grammar.phrasebook)
    for name in (action, *actions.stand_ins(action)):
        signature = known.get(name)
        if signature and _is_open(signature, context) and _fits_the_moment(name, context):
            fixed = _fixed_slots(labels, signature, clause)
            if name == "attack" and action in ("spell", "cantrip") and ("mode", "magical") in signature.fixed:
                fixed["mode"] = "magical"
            if filled := fill(clause, name, signature, fixed):
                yield total, filled
                return


def _fits_the_moment(action: str, context: Context) -> bool:
    return context.moment != "setup" or action in actions.WHILE_SETTING_UP


def _is_open(signature: Signature, context: Context) -> bool:
    return any(entry.is_open(context) for entry in signature.entries)


def _fixed_slots(
    labels: list[tuple[float, Intent]], signature: Signature, clause: Clause
) -> dict[str, SlotValue]:
    needed = [one for one in labels if not signature.required.isdisjoint(one[1].slots)]
    weight, label = (needed or labels)[0]
    if weight < _FIXED_SHARE * sum(weight for weight, _ in needed or labels):
        return {}
    lexicon = clause.sentence.lexicon
    return {
        slot: value
        for slot, value in label.slots.items()
        if (slot, value) in signature.fixed
        or any(value in lexicon.names(source).values for source in signature.sources.get(slot, ()))
    }


@cache
def _intent_of(label: str) -> Intent:
    action, *pairs = label.split()
    slots = (pair.split("=") for pair in pairs)
    return Intent(action, {slot: int(value) if value.isdecimal() else value for slot, value in slots})


def _bare_answer(clause: Clause) -> Reading | None:
    value = bare_answer(clause)
    if value is None:
        return None
    certainty = min(term.certainty for term in clause.terms)
    return Reading(Intent(ANSWER, {"value": value}), _BARE_ANSWER * certainty, clause.text, is_literal=False)


def _evident_answer(clause: Clause, by_the_model: Understood) -> Reading | None:
    """Only as the first thing said after the question, and only if it is not plainly talk."""
    if clause.sentence.context.unanswered or by_the_model.for_the_box < _NOT_PLAINLY_TALK:
        return None
    if _is_a_question(clause) and clause.sentence.context.expects == "yes_no":
        return None
    if (found := evident_answer(clause)) is None:
        return None
    return Reading(found.intent, _EVIDENT_ANSWER * found.certainty, clause.text, found.then, is_literal=False)


def _named_power(clause: Clause, found: Understood) -> Understood | None:
    """The model knows no hero's powers by name, and takes "I try a Mighty Shove" for a plain blow."""
    known = signatures(clause.sentence.grammar.phrasebook)
    if found.for_the_box < _NOT_PLAINLY_TALK or "use_power" not in known or not listed(clause, "power"):
        return None
    is_asked_about = clause.is_a_wh_question
    if not is_asked_about and (
        found.action not in actions.MOVES or found.for_the_box < _BARE_DESCRIPTION / 2
    ):
        return None
    action = "list_powers" if is_asked_about else "use_power"
    if (filled := fill(clause, action, known[action], {})) is None:
        return None
    sure = max(found.confidence, _EVIDENT_ANSWER)
    return Understood((Reading(filled.intent, sure, clause.text, is_literal=False),), sure)


def _bare_target(clause: Clause) -> Reading | None:
    """ "Goblin number three!", from a child who has just been told that it is their go."""
    context, named = clause.sentence.context, mentioned(clause)
    is_invited = context.moment == "hero" and context.just_invited and context.expects is None
    if not is_invited or context.only is not None or len(named) != 1:
        return None
    term, rest = clause.terms[named[0]], clause.words[: named[0]] + clause.words[named[0] + 1 :]
    value = value_at(clause, named[0])
    if term.word not in (FOE, ONE) or value in ("@it", "@any") or not roles.BEFORE_A_TARGET.issuperset(rest):
        return None
    if _is_a_question(clause):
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


def _is_a_question(clause: Clause) -> bool:
    talk = clause.sentence.talk
    opening = next((at for at, word in enumerate(clause.words) if word not in talk.harmless), 0)
    is_inverted = clause.words[opening] in roles.ASKING and clause.word_at(opening + 1) in roles.AFTER_ASKING
    return (
        is_inverted or clause.is_a_wh_question or clause.sentence.tokens[clause.span.stop - 1].ends_question
    )
