"""Where a party stands in an adventure, and what is open to it there."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from combat.core.state import Fighter, State
from talebox.adventures.journey import Journey, Visit
from talebox.adventures.model import Adventure, Choice, Fight, Scene, Ware, key_of
from talebox.adventures.pacing import minutes_to_the_end
from talebox.narration.wording import joined, spoken_name

MINUTES_TO_DAWDLE = 3
GO_ON = "go on with the story"

_PLACEHOLDER = re.compile(r"""((?:^|[.!?]["']?\s+)["']?)?\{\s*(hero|heroes)\s*\}""", re.IGNORECASE)


@dataclass(frozen=True)
class Standing:
    adventure: Adventure
    journey: Journey
    state: State[Any, Any]

    @classmethod
    def nearest(cls, adventure: Adventure, journey: Journey, state: State[Any, Any]) -> Self:
        """If the party's scene has been edited away, it is at the furthest one that it has seen."""
        if adventure.find(journey.scene):
            return cls(adventure, journey, state)
        seen = (scene for scene in reversed(adventure.scenes) if scene.key in journey.flags)
        scene = next(seen, adventure.scenes[0])
        return cls(adventure, replace(journey, scene=scene.name, visit=Visit()), state)

    @property
    def scene(self) -> Scene:
        return self.adventure[self.journey.scene]

    @property
    def is_fighting(self) -> bool:
        """In the scene's fight, or in one that the grown-up has started on the side."""
        return self.state.in_fight

    @property
    def fight(self) -> Fight | None:
        return self.scene.fight if self.is_fighting else None

    @property
    def is_choosing(self) -> bool:
        return not (self.is_fighting or self.journey.ended)

    @property
    def open_choices(self) -> list[Choice]:
        """There is always a way on, even when an edit or an odd mix of earlier flags has shut every one."""
        scene = self.scene
        if not self.is_choosing:
            return []
        if (choices := scene.open_choices(self.journey.flags)) or scene.riddle:
            return choices
        onward = scene.fight.won.to if scene.fight else scene.name
        return list(scene.choices) or [Choice(say=GO_ON, to=onward)]

    @property
    def offered(self) -> list[Choice]:
        """When time is short, the box keeps quiet about the long ways round."""
        choices, left = self.open_choices, self.journey.minutes_left
        if left is None or self.journey.visit.is_return:
            return choices
        ahead = minutes_to_the_end(self.adventure)
        needed = {one.say: ahead.get(key_of(one.to), left) for one in choices if one.to}
        if not needed or left >= max(needed.values()) + MINUTES_TO_DAWDLE:
            return choices
        enough = max(left, min(needed.values()) + 1)
        return [one for one in choices if one.to and needed[one.say] <= enough]

    @property
    def wares(self) -> list[Ware]:
        """A keepsake is sold only to a party that has none."""
        held = set(self.keepsakes)
        shop = self.scene.shop if self.is_choosing else ()
        return [ware for ware in shop if self.adventure.keepsake(ware.item) not in held]

    @property
    def keepsakes(self) -> tuple[str, ...]:
        return tuple(one for one in self.adventure.keepsakes if key_of(one) in self.journey.flags)

    @property
    def players(self) -> list[Fighter[Any]]:
        """A hero for each child. A companion counts only if somebody plays it."""
        heroes = present(self.state)
        played = [hero for hero in heroes if hero.player or not hero.companion] or heroes
        by_child: dict[str, Fighter[Any]] = {}
        for hero in played:
            by_child.setdefault(child_of(hero), hero)
        return list(by_child.values())

    @property
    def chooser(self) -> str:
        """Whoever has waited longest for a choice."""
        waited = {child: place for place, child in enumerate(self.journey.choosers)}
        return min(self.players, key=lambda hero: waited.get(child_of(hero), -1)).name

    @property
    def hero(self) -> Fighter[Any]:
        """Whom {hero} means."""
        found = self.state.find(self.journey.hero) or self.state.find(self.chooser)
        assert found
        return found

    def worded(self, text: str) -> str:
        def name(match: re.Match[str]) -> str:
            heroes = self.players if match[2].lower() == "heroes" else [self.hero]
            words = joined([hero.player or spoken_name(hero) for hero in heroes])
            return words if match[1] is None else match[1] + words[0].upper() + words[1:]

        return _PLACEHOLDER.sub(name, text)


def present(state: State[Any, Any]) -> list[Fighter[Any]]:
    heroes = state.side("heroes")
    return [hero for hero in heroes if not hero.away] or heroes


def child_of(hero: Fighter[Any]) -> str:
    return hero.player or hero.name
