"""What can happen in any game that is built on the frame."""

from dataclasses import dataclass

from combat.core.events import Event
from combat.core.state import Side


@dataclass(frozen=True)
class GoLost(Event, name="go_lost"):
    names: tuple[str, ...]
    side: Side

    @property
    def actor(self) -> str:
        return self.names[0]


@dataclass(frozen=True)
class HeldBack(Event, name="held_back"):
    """A fighter of the box's has nobody that it can or will attack."""

    actor: str


@dataclass(frozen=True)
class WokeUp(Event, name="woke_up"):
    names: tuple[str, ...]
    health: int


@dataclass(frozen=True)
class ItemUsed(Event, name="item_used"):
    actor: str
    item: str
    target: str
    thrown: bool = False

    @property
    def on_self(self) -> bool:
        return self.actor == self.target

    own_self = on_self


@dataclass(frozen=True)
class StoryChanged(Event, name="story_changed"):
    """A stunt worked, and changes nothing but the story."""

    actor: str


@dataclass(frozen=True)
class EndingTold(Event, name="ending_told"):
    ending: str
