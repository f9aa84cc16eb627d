"""Picking one line out of all that fit. It has its own generator, so wording never touches the dice."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from combat.core.table import Level
from talebox.narration.facts import Facts, NoSuchFactError
from talebox.narration.levels import suits
from talebox.narration.script import POOLED_PARTS, Lines, Script
from talebox.narration.told import Told
from talebox.narration.wording import PLACEHOLDER, Wording

SPECIFIC_ODDS = 4
"""How many times likelier a story line becomes with each condition that it meets."""
RUNNING_JOKE_ODDS = 16
NOTABLE_ODDS = 10**9
CHILDRENS_WORDS = ("idea", "retold", "noise", "afraid_of")
"""Fields that hold what somebody at the table made up. They are said back only if they suit the level."""


@dataclass(frozen=True)
class Telling:
    level: Level
    sums: bool


class Chooser:
    def __init__(self, script: Script, seed: int, told: Told) -> None:
        self._script = script
        self._words = script.words
        self._familys_own = script.familys_own
        self._random = random.Random(seed)
        self._told = told
        self._fight_began = 0

    def begin_fight(self) -> None:
        self._fight_began = self._told.now()

    def choose(self, facts: Facts, part: str, telling: Telling) -> str | None:
        weights = self._fitting(facts, part, telling)
        if len(weights) <= 1 and part not in POOLED_PARTS:
            return next(iter(weights), None)
        if not weights:
            return None
        wording = Wording(self._words, facts)
        if new := [one for one in weights if self._is_new(one)]:
            template = self._random.choices(new, [weights[one] for one in new])[0]
        else:
            template = self._least_worn(list(weights), wording)
        self._told.note(template, wording.phrase(template))
        return template

    def _is_new(self, template: str) -> bool:
        """A family made up its own lines and noises to hear them, so they come round again in each fight."""
        when = self._told.when(template)
        if when is None:
            return True
        quotes_a_child = any(path.endswith(CHILDRENS_WORDS) for path, _ in PLACEHOLDER.findall(template))
        return when < self._fight_began and (quotes_a_child or template in self._familys_own)

    def _least_worn(self, templates: list[str], wording: Wording) -> str:
        """A line that has not been heard with these names in it, or else one from longest ago."""
        templates.sort(key=lambda one: self._told.when(one) or 0)
        staler = templates[: (len(templates) + 1) // 2]
        self._random.shuffle(staler)
        heard: dict[str, int] = {}
        for template in (*staler, *templates[len(staler) : -1]):
            if (when := self._told.when(wording.phrase(template))) is None:
                return template
            heard[template] = when
        return min(heard, key=heard.__getitem__)

    def _fitting(self, facts: Facts, part: str, telling: Telling) -> dict[str, int]:
        """Each line that could be said, with its weight."""
        weights: dict[str, int] = {}
        for group in self._script.entries(type(facts.event), part):
            for lines in group:
                if lines.sums in (None, telling.sums) and facts.fit(lines.when):
                    usable = (one for one in self._next_of(lines, telling) if _can_fill(one, facts, telling))
                    weights.update(dict.fromkeys(usable, _weight(lines)))
            if weights and part not in POOLED_PARTS:
                most = max(weights.values())
                return {template: 1 for template, weight in weights.items() if weight == most}
        return weights

    def _next_of(self, lines: Lines, telling: Telling) -> Iterator[str]:
        every = lines.at(telling.level)
        if not (lines.in_order and every):
            return iter(every)
        told = [
            (when, place) for place, one in enumerate(every) if (when := self._told.when(one)) is not None
        ]
        return iter([every[(max(told)[1] + 1) % len(every) if told else 0]])


def _weight(lines: Lines) -> int:
    if lines.notable:
        return NOTABLE_ODDS
    return int(SPECIFIC_ODDS ** min(len(lines.when), 9)) * (RUNNING_JOKE_ODDS if lines.in_order else 1)


def _can_fill(template: str, facts: Facts, telling: Telling) -> bool:
    try:
        values = {path: facts[path.strip().lower()] for path, _ in PLACEHOLDER.findall(template)}
    except NoSuchFactError:
        return False
    return all(
        value not in (None, "") and (not path.endswith(CHILDRENS_WORDS) or suits(str(value), telling.level))
        for path, value in values.items()
    )
