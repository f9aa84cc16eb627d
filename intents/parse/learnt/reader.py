"""One clause to its readings: the model proposes actions, and the table decides which can be meant."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from intents import actions
from intents.grammar.signatures import Signature, signatures
from intents.lang.en import roles
from intents.meaning import ANSWER, Context, Intent, SlotValue
from intents.parse.learnt.answers import (
    answer_in,
    is_a_player,
    may_answer,
    yes_or_no,
)
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.evident import (
    as_a_bare_answer,
    as_a_bare_correction,
    as_a_bare_target,
    as_a_named_power,
    as_a_new_name,
    as_an_evident_answer,
)
from intents.parse.learnt.examples import read_by_example
from intents.parse.learnt.network import load_network, state_of
from intents.parse.learnt.prior import for_the_box, is_lost_in_chat
from intents.parse.learnt.signs import Guess
from intents.parse.learnt.slots import Filled, fill, listed
from intents.parse.learnt.terms import ABSENT, FOES
from intents.parse.learnt.understood import Understood
from intents.parse.reading import Reading

_LABELS_TRIED = 10
_FAINT = 0.002
_FIXED_SHARE = 0.5
"""A fixed slot is set if its label has this share of its action's probability."""
_SHARE_OF_AN_IDEA = 0.2
_SOFTENING = 0.7
"""The network spreads some of an action's probability over others that the table would accept as well."""


def read_clause(clause: Clause) -> Understood:
    found = _by_the_model(clause)
    evident = as_an_evident_answer(clause, found)
    if evident and found.action in actions.REASONS_FOR_AN_ANSWER:
        found = Understood((), found.for_the_box)
    by_example = read_by_example(clause, clause.sentence.grammar.phrasebook)
    bare = as_a_bare_answer(clause), as_a_bare_correction(clause, found), as_a_bare_target(clause)
    for other in (*bare, evident, as_a_new_name(clause, found), by_example):
        if other and other.confidence > found.confidence:
            found = Understood((other,), max(found.for_the_box, other.confidence))
    found = as_a_named_power(clause, found) or found
    is_a_request = found.action in actions.RULINGS and "you" in clause.words[:3]
    is_in_doubt = (clause.is_a_question and not is_a_request) or is_lost_in_chat(clause)
    return found.asked_first() if found.action in actions.MOVES | actions.RULINGS and is_in_doubt else found


def _by_the_model(clause: Clause) -> Understood:
    guess = guess_at(clause)
    chance, best = for_the_box(clause, guess), guess.best
    if best is None:
        return Understood((), chance)
    signature = signatures(clause.sentence.grammar.phrasebook).get(guess.action)
    is_a_question = guess.action != ANSWER and bool(signature and signature.entries[0].question)
    only_tells = guess.action in actions.ONLY_TELL or is_a_question
    reading = Reading(
        best.intent, chance * guess.fit, clause.text, best.then, is_literal=False, only_tells=only_tells
    )
    rivals = [replace(reading, intent=best.rival)] if best.rival else []
    return Understood((reading, *rivals), chance)


def guess_at(clause: Clause) -> Guess:
    network = load_network()
    state = state_of(clause.sentence.context)
    odds, chances = network.read(clause.words, state)
    if clause.words[2:][-2:] in roles.THIS_GO:
        # It says when and not what, though the model met it mostly in skips: "I'll block this turn".
        chances = (chances + network.read(clause.words[:-2], state)[1]) / 2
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
    if not key:
        return Guess(odds)
    return Guess(odds, filled[key], support[key] ** _SOFTENING * filled[key].certainty)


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
    action = _as_said_of_a_newcomer(clause, action) if ABSENT in clause.words else action
    for name in (action, *actions.stand_ins(action)):
        signature = known.get(name)
        if signature and _is_open(signature, context) and _fits_the_moment(name, context):
            fixed = _fixed_slots(labels, signature, clause)
            if name == "attack" and action in ("spell", "cantrip") and ("mode", "magical") in signature.fixed:
                fixed["mode"] = "magical"
            if filled := fill(clause, name, signature, fixed):
                yield total, filled
                return


def _as_said_of_a_newcomer(clause: Clause, action: str) -> str:
    """ "I want to fight the troll" starts his fight, and an orc who comes "to help them" is no friend."""
    context = clause.sentence.context
    is_a_challenge = action == "attack" and context.moment == "between" and not context.offers
    if is_a_challenge and listed(clause, "encounter"):
        return "start_fight"
    return "appear" if action == "join_party" and clause.words[-1] in ("them", FOES) else action


def _fits_the_moment(action: str, context: Context) -> bool:
    if action == "wake" and context.only is None and context.moment == "between":
        return False
    if action == "search" and context.moment == "hero" and not context.offers:
        return False  # In a fight, looking around is an idea.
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
