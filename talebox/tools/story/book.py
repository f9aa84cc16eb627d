"""The parts of a picture book."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from combat.core.state import Fighter, State
from talebox.narration.wording import spoken_name
from talebox.screen.picture.portraits import Portrait, portraits_of

Happening = Mapping[str, Any]
"""An event as a save holds it."""
LONGEST_QUOTE = 140


@dataclass
class Spread:
    """A picture and the words beside it."""

    emoji: str = ""
    faces: list[Portrait] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    ideas: list[tuple[str, str]] = field(default_factory=list)
    """Who had each, and their own words."""
    ending: str = ""


@dataclass
class Chapter:
    title: str
    night: int
    spreads: list[Spread] = field(default_factory=list)
    deeds: tuple[str, ...] = ()
    is_finished: bool = False


@dataclass(frozen=True)
class Cast:
    """Everybody at the table at one step."""

    state: State[Any, Any]
    players: Mapping[str, str]
    """By hero, as they are now: a child is often named only after the first fight."""

    def is_hero(self, name: object) -> bool:
        return any(hero.name == name for hero in self.state.side("heroes"))

    def called(self, name: str) -> str:
        fighter = self.state.find(name)
        if fighter is None:
            return name
        return fighter.player or self.players.get(name) or spoken_name(fighter)

    def portraits(self, fighters: list[Fighter[Any]]) -> list[Portrait]:
        everyone = zip(self.state.fighters, portraits_of(self.state.fighters), strict=True)
        return [portrait for fighter, portrait in everyone if fighter in fighters]


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
