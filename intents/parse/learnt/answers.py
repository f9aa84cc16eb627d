"""The answer to an open question, in whatever words it comes."""

from intents.grammar.entries import FIGHTER
from intents.lang.en import roles
from intents.meaning import ANYTHING, SlotValue
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.fighters import mentioned, value_at
from intents.parse.learnt.slots import items_in, listed, names_in
from intents.parse.learnt.terms import HERO


def answer_in(clause: Clause) -> SlotValue | None:
    """The one value that the clause gives for the list that the question expects."""
    expects = clause.sentence.context.expects
    if expects in ("number", "numbers"):
        numbers = _numbers(clause)
        return (numbers if expects == "numbers" else numbers[-1]) if numbers else None
    if expects == FIGHTER:
        return _fighter(clause)
    if expects == ANYTHING:
        return " and ".join(names_in(clause)) or None
    values = items_in(clause) if expects == "item" else listed(clause, expects or "")
    offered = [value for value in values if value in clause.sentence.context.choices]
    return next(iter(offered or values), None)


def _numbers(clause: Clause) -> tuple[int, ...]:
    """ "A six, I got a six" is one die, and "a four and a four" is two."""
    numbers: list[int] = []
    last = 0
    for at, term in enumerate(clause.terms):
        if not isinstance(term.value, int) or roles.NOT.intersection(clause.words[max(at - 2, 0) : at]):
            continue
        between, last = clause.words[last:at], at
        if roles.REPAIRS.intersection(between):
            numbers.clear()
        if numbers[-1:] != [term.value] or {"and", "plus", "another"}.intersection(between):
            numbers.append(term.value)
    return tuple(numbers)


def _fighter(clause: Clause) -> str | None:
    named = mentioned(clause)
    foes = [at for at in named if clause.words[at] != HERO]
    if named:
        value = value_at(clause, (foes or named)[-1])
        return {"@described:first": "@first", "@described:second": "@second"}.get(value, value)
    return "@me" if roles.SPEAKER_AS_OBJECT.intersection(clause.words) else None
