"""Fills an action's slots from a clause, by rule."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from intents import actions
from intents.grammar.entries import CREATURE, FIGHTER, NAMED
from intents.grammar.lexicon import STRANGER_MARK
from intents.grammar.signatures import Signature
from intents.grammar.template import Slot
from intents.lang.en import roles
from intents.meaning import ANYTHING, Intent, SlotValue
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.fighters import cast_of
from intents.parse.learnt.mentions import is_a_whole_group
from intents.parse.learnt.terms import ABSENT, ITEM, ROLES

_ASKED_FOR = frozenset({"actor", "target", "partner", "item"})
"""The game asks for these when they are missing."""
_CONTRACTION = re.compile("['\u2019]s$")
LONGEST_NAME = 3


@dataclass(frozen=True)
class Filled:
    intent: Intent
    certainty: float
    then: tuple[Intent, ...] = ()
    rival: Intent | None = None


def fill(clause: Clause, action: str, signature: Signature, fixed: Mapping[str, SlotValue]) -> Filled | None:
    """None if the clause lacks something that the action cannot do without."""
    if action == "use_item" and roles.PARTING_WITH.intersection(clause.words):
        return None
    cast = cast_of(clause, action, signature)
    slots, rival = {**fixed, **cast.slots}, None
    if action == actions.IDEA:
        slots["idea"] = clause.text
    elif action not in actions.STUNTS:
        for slot, sources in signature.sources.items():
            values = [value for source in sources for value in _values(clause, slot, source, signature)]
            if values and slot not in cast.slots:
                slots[slot] = values[0]
                rival = {slot: values[1]} if slot == "item" and values[1:] else rival
    if "creature" in slots and "target" in slots:
        del slots["target" if str(slots["target"]).startswith(("@", STRANGER_MARK)) else "creature"]
    if ("all", 1) in signature.fixed:
        slots = {slot: value for slot, value in slots.items() if slot != "all"}
        slots |= {"all": 1} if is_a_whole_group(clause) and not cast.more_targets else {}
    if not signature.required - _ASKED_FOR <= slots.keys() or not cast.certainty:
        return None
    more = [{"actor": actor} for actor in cast.more_actors] + [{"target": one} for one in cast.more_targets]
    then = tuple(Intent(action, slots | change) for change in more)
    return Filled(
        Intent(action, slots), cast.certainty, then, Intent(action, slots | rival) if rival else None
    )


def _values(clause: Clause, slot: str, source: str, signature: Signature) -> list[SlotValue]:
    if source in (FIGHTER, NAMED):
        return []
    if source in ("number", "numbers"):
        return [*_numbers(clause, slot, is_required=slot in signature.required)]
    if source == "dice":
        return [_dice(clause)]
    if source == ANYTHING:
        return [
            *_free_words(
                clause, slot, may_guess=slot in signature.required and len(signature.sources[slot]) == 1
            )
        ]
    if source == "item":
        return [*items_in(clause)]
    return [*listed(clause, source)]


def listed(clause: Clause, source: str) -> list[str]:
    """The values of a list that the clause names, the longest name first."""
    sentence, span = clause.sentence, clause.span
    names = sentence.lexicon.names(source)
    found = [
        one
        for at in span
        for one in sentence.exact_names(names, at, at)
        if one.end <= span.stop
        and not sentence.talk.small_words.issuperset(one.words)
        and not roles.NOT.intersection(sentence.words[max(at - 2, 0) : at])
    ]
    values = [str(one.value) for one in sorted(found, key=lambda one: one.start - one.end)]
    if source == CREATURE and not values:
        values = [name.value for at in span for name in names.with_part(sentence.words[at])[:1]]
    if source == "encounter" and not values:
        creatures = [clause.said(term)[-1] for term in clause.terms if term.word == ABSENT]
        values = [name.value for word in creatures for name in names.with_part(word)[:1]]
    return list(dict.fromkeys(values))


def items_in(clause: Clause) -> list[str]:
    """The items that fit best. "My potion" is one that the hero has, or else one that the party has."""
    sentence, things = clause.sentence, [term for term in clause.terms if term.word == ITEM and term.value]
    spoken = sentence.words[clause.span.start : clause.span.stop]
    effects = {word for word, others in roles.WORDS_FOR_ITEMS.items() if others.intersection(spoken)}
    is_just_a_potion = things and {*clause.said(things[0])} - roles.DETERMINERS == {roles.POTION}
    if things and not (is_just_a_potion and effects):
        return [str(things[-1 if roles.REPAIRS.intersection(clause.words) else 0].value)]
    said = {
        roles.POTION if word in roles.WORDS_FOR_A_POTION or word == ITEM else word for word in clause.words
    }
    said |= effects if roles.POTION in said else set()
    stems = {word[:4] for word in said - sentence.talk.small_words}
    fits = {
        name.value: sum(word[:4] in stems for word in name.words if word != "of")
        for name in sentence.lexicon.names("item").names
        if said.intersection(name.words) - sentence.talk.small_words
    }
    best = [item for item, fit in fits.items() if fit == max(fits.values())]
    held = ([item for item in best if item in carried] for carried in sentence.context.carried)
    is_a_weapon = not roles.GEAR_AND_BODY.isdisjoint(said) and roles.POTION not in said
    return next(filter(None, held), [] if is_a_weapon else best)


def _numbers(clause: Clause, slot: str, *, is_required: bool) -> Iterator[SlotValue]:
    """A number that stands by the slot's own name, or else the one that is left for it."""
    words = clause.words
    places = [at for at, term in enumerate(clause.terms) if term.is_number]
    places = [at for at in places if not roles.NOT.intersection(words[max(at - 2, 0) : at])]
    places = [at for at in places if not _is_put_right(clause, at, places)]
    stem = slot.removesuffix("s")
    beside = [
        at for at in places if stem in (clause.word_at(at - 1), clause.word_at(at + 1).removesuffix("s"))
    ]
    if slot == "roll" and is_required:
        beside = places[::-1]
    elif slot == "roll":
        before = {at: words[max(at - 2, 0) : at] for at in places}
        beside = [
            at for at in places if roles.ROLLED.intersection(before[at]) or before[at] in roles.ROLLED_WITH
        ]
        beside = [at for at in beside if clause.word_at(at + 1) not in roles.COUNTED]
    elif slot in ("amount", "count") or is_required:
        beside += [at for at in places if clause.word_at(at - 1) != "row"]
    yield from (clause.terms[at].value or 0 for at in beside)
    if slot in ("amount", "count"):
        yield from (
            roles.SOME[word] for word in words if word in roles.SOME and (slot, word) != ("amount", "some")
        )


def _is_put_right(clause: Clause, at: int, numbers: list[int]) -> bool:
    """As the two is in "take two hearts, no, three"."""
    between = set(clause.words[at + 1 : min((one for one in numbers if one > at), default=0)])
    return bool(between & roles.REPAIRS) and (roles.IN_A_REPAIR | roles.COUNTED).issuperset(between)


def _dice(clause: Clause) -> SlotValue:
    found = [one for at in clause.span for one in clause.sentence.fillings(Slot("", "dice"), at)]
    return max(found, key=lambda one: one.end - one.start).value if found else "1d6"


def _free_words(clause: Clause, slot: str, *, may_guess: bool) -> Iterator[str]:
    """A name: what follows "called", or else the only words that can be one."""
    words = clause.words
    if slot not in ("name", "player"):
        return
    starts = [at + 1 for at, word in enumerate(words[:-1]) if word in roles.NAMING]
    starts += [at + 2 for at in range(len(words) - 2) if words[at : at + 2] == ("name", "is")]
    if starts:
        ends = (at for at in range(starts[-1] + 1, len(words)) if words[at] in roles.NAME_ENDS)
        yield clause.part(starts[-1], next(ends, None)).text
    elif may_guess and len(names := names_in(clause)) == 1:
        yield names[0]


def names_in(clause: Clause) -> list[str]:
    """Each run of words that could be somebody's name. A capital in mid-sentence vouches for "Will"."""
    runs: list[list[int]] = []
    for at, term in enumerate(clause.terms):
        written = clause.sentence.text[clause.sentence.tokens[term.start].start]
        is_vouched_for = at > 0 and written.isupper() and not clause.pauses_after(at - 1)
        is_plain = term.word in roles.NEVER_A_PLAYER and (not is_vouched_for or term.word in roles.SPEAKER)
        if term.word in ROLES or is_plain:
            continue
        if runs and runs[-1][-1] == at - 1 and not clause.pauses_after(at - 1):
            runs[-1].append(at)
        else:
            runs.append([at])
    if any(len(run) > LONGEST_NAME for run in runs) or "don't" in clause.words:
        return []
    return list(dict.fromkeys(_CONTRACTION.sub("", clause.part(run[0], run[-1] + 1).text) for run in runs))
