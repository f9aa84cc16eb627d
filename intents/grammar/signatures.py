"""The slots that each action takes, as its templates show them."""

from dataclasses import dataclass, field
from functools import lru_cache

from intents.grammar.entries import Entry, Phrasebook
from intents.grammar.template import Choice, Series, Slot, Template
from intents.meaning import SlotValue


@dataclass
class Signature:
    required: frozenset[str]
    """No sentence for the action leaves these out."""
    entries: list[Entry] = field(default_factory=list)
    sources: dict[str, list[str]] = field(default_factory=dict)
    """The lists that each slot draws from."""
    fixed: set[tuple[str, SlotValue]] = field(default_factory=set)


@lru_cache(4)
def signatures(phrasebook: Phrasebook) -> dict[str, Signature]:
    """Of this game's actions. Another game's are known only so that they can be refused."""
    found: dict[str, Signature] = {}
    known: dict[Template, tuple[frozenset[Slot], frozenset[str]]] = {}
    for entry in phrasebook.entries:
        if entry.answers or entry.is_guest:
            continue
        slots, always = _slots(entry.template, known)
        always |= frozenset(entry.fixed)
        signature = found.setdefault(entry.action, Signature(always))
        if entry.template.parts if isinstance(entry.template, Choice) else True:
            signature.required &= always
        signature.entries.append(entry)
        signature.fixed.update(entry.fixed.items())
        for slot in sorted(slots, key=repr):
            sources = signature.sources.setdefault(slot.name, [])
            sources += [slot.source] * (slot.source not in sources)
    return found


def _slots(
    template: Template, known: dict[Template, tuple[frozenset[Slot], frozenset[str]]]
) -> tuple[frozenset[Slot], frozenset[str]]:
    """Every slot of the template, and the names of those that each of its sentences has."""
    if isinstance(template, Slot):
        return frozenset({template}), frozenset({template.name})
    if not isinstance(template, Series | Choice) or not template.parts:
        return frozenset(), frozenset()
    if template not in known:
        every, always = zip(*(_slots(part, known) for part in template.parts), strict=True)
        join = frozenset.union if isinstance(template, Series) else frozenset.intersection
        known[template] = frozenset.union(*every), join(*always)
    return known[template]
