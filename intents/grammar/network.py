"""Templates as a deterministic automaton over words and slots, built as it is walked.

It knows no names, so one network serves a table however its fighters come and go.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from intents.grammar.template import Choice, Repeat, Series, Slot, Template

Symbol = str | Slot


class _Step:
    """What is left of a sentence: one template, then the rest. An ending has only its number."""

    __slots__ = ("_branches", "ending", "rest", "template")

    def __init__(self, template: Template | None, rest: "_Step | None" = None, ending: int = 0) -> None:
        self.template = template
        self.rest = rest or self
        self.ending = ending
        self._branches: list[_Step] | None = None

    def branches(self) -> list["_Step"]:
        """Where this step leads before any word is said."""
        if self._branches is None:
            self._branches = self._unfold()
        return self._branches

    def _unfold(self) -> list["_Step"]:
        template, rest = self.template, self.rest
        if isinstance(template, Choice):
            return [_Step(part, rest) for part in template.parts]
        if isinstance(template, Repeat):
            return [_Step(template.part, self), rest]
        if isinstance(template, Series):
            for part in reversed(template.parts):
                rest = _Step(part, rest)
            return [rest]
        return []


@dataclass(frozen=True, slots=True)
class Moves:
    words: dict[str, "State"]
    slots: dict[Slot, "State"]
    endings: tuple[int, ...]
    """Which of the network's templates are complete here."""


class State:
    def __init__(self, steps: frozenset[_Step], network: "Network") -> None:
        self._steps = steps
        self._network = network

    @cached_property
    def moves(self) -> Moves:
        words: dict[str, list[_Step]] = defaultdict(list)
        slots: dict[Slot, list[_Step]] = defaultdict(list)
        endings = []
        waiting, seen = list(self._steps), set(self._steps)
        while waiting:
            step = waiting.pop()
            if isinstance(step.template, str):
                words[step.template].append(step.rest)
            elif isinstance(step.template, Slot):
                slots[step.template].append(step.rest)
            elif step.template is None:
                endings.append(step.ending)
            else:
                waiting += [branch for branch in step.branches() if branch not in seen]
                seen.update(step.branches())
        state = self._network.state
        return Moves(
            {word: state(words[word]) for word in sorted(words)},
            {slot: state(slots[slot]) for slot in sorted(slots, key=repr)},
            tuple(sorted(endings)),
        )


class Network:
    """Two threads may both build a state. Either copy serves, so no lock is needed."""

    def __init__(self, templates: Iterable[Template]) -> None:
        self.templates = tuple(templates)
        self._states: dict[frozenset[_Step], State] = {}
        self.start = self.state(_Step(one, _Step(None, ending=at)) for at, one in enumerate(self.templates))

    def state(self, steps: Iterable[_Step]) -> State:
        key = frozenset(steps)
        return self._states.get(key) or self._states.setdefault(key, State(key, self))

    @cached_property
    def neighbours(self) -> dict[Symbol, set[Symbol]]:
        """For each word or slot, those that can follow it, with "" for a sentence's start and end."""
        finder = _Neighbours()
        whole = finder.edges(Choice(self.templates))
        finder.link({""}, whole.first)
        finder.link(whole.last, {""})
        return dict(finder.following)


@dataclass(frozen=True, slots=True)
class _Edges:
    first: set[Symbol]
    last: set[Symbol]
    can_be_empty: bool


class _Neighbours:
    def __init__(self) -> None:
        self.following: dict[Symbol, set[Symbol]] = defaultdict(set)
        self._known: dict[Template, _Edges] = {}

    def link(self, earlier: set[Symbol], later: set[Symbol]) -> None:
        for symbol in earlier:
            self.following[symbol] |= later

    def edges(self, template: Template) -> _Edges:
        if template not in self._known:
            self._known[template] = self._find(template)
        return self._known[template]

    def _find(self, template: Template) -> _Edges:
        if isinstance(template, str | Slot):
            return _Edges({template}, {template}, False)
        if isinstance(template, Repeat):
            inner = self.edges(template.part)
            self.link(inner.last, inner.first)
            return _Edges(inner.first, inner.last, True)
        parts = [self.edges(part) for part in template.parts] if isinstance(template, Series | Choice) else []
        if isinstance(template, Choice):
            first = {symbol for part in parts for symbol in part.first}
            last = {symbol for part in parts for symbol in part.last}
            return _Edges(first, last, any(part.can_be_empty for part in parts))
        whole = _Edges(set(), set(), True)
        for part in parts:
            self.link(whole.last, part.first)
            whole = _Edges(
                whole.first | part.first if whole.can_be_empty else whole.first,
                whole.last | part.last if part.can_be_empty else part.last,
                whole.can_be_empty and part.can_be_empty,
            )
        return whole
