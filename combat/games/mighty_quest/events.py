"""What can happen only in Mighty Quest."""

from dataclasses import dataclass
from typing import Literal

from combat.core.events import Attacked, Checked, Event, Healed, Invited, ItemFound, LeftPlay, Returned
from combat.core.state import Side
from combat.games.mighty_quest.sheet import Attribute, Threat

Cure = Literal["item", "minor_heal", "brew", "life_drain", "regeneration"]


@dataclass(frozen=True, kw_only=True)
class Swung(Attacked):
    stat: str
    """Where `base` comes from: "power", or the primary attribute."""
    base: int
    from_items: int
    venomed: bool
    charmed: bool = False


@dataclass(frozen=True, kw_only=True)
class FeatRolled(Checked):
    attribute: Attribute
    venomed: bool
    by_hand: bool
    """A player rolled a real die for it, and so wants to hear how it went."""


@dataclass(frozen=True, kw_only=True)
class StuntRolled(FeatRolled):
    pass


@dataclass(frozen=True, kw_only=True)
class SlamRolled(FeatRolled):
    target: str


@dataclass(frozen=True, kw_only=True)
class ResistRolled(FeatRolled):
    threat: Threat


@dataclass(frozen=True)
class InitiativeRolled(Event):
    heroes: int
    monsters: int

    @property
    def tied(self) -> bool:
        return self.heroes == self.monsters


@dataclass(frozen=True)
class SideStarts(Event):
    side: Side
    by_story: bool


@dataclass(frozen=True)
class InvitedAgain(Invited):
    """The fighter has acted, and has another action."""


@dataclass(frozen=True)
class MonstersInvited(Invited):
    """The grown-up speaks for them."""

    first: bool


@dataclass(frozen=True)
class TurnCutShort(Event):
    side: Side


@dataclass(frozen=True)
class GoLost(Event):
    names: tuple[str, ...]
    side: Side


@dataclass(frozen=True)
class StunShakenOff(Event):
    pass


@dataclass(frozen=True)
class Stunned(Event):
    target: str
    tokens: int
    """All that the target now holds."""


@dataclass(frozen=True)
class Envenomed(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class VenomBlocked(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class VenomCured(Event):
    target: str


@dataclass(frozen=True)
class Mended(Healed):
    by: str
    cure: Cure


@dataclass(frozen=True)
class ItemUsed(Event):
    actor: str
    item: str
    target: str
    thrown: bool

    @property
    def own_self(self) -> bool:
        return self.actor == self.target


@dataclass(frozen=True)
class Boosted(Event):
    target: str
    stat: str
    amount: int
    turns: int


@dataclass(frozen=True)
class LightShone(Event):
    actor: str
    item: str


@dataclass(frozen=True)
class Banished(LeftPlay):
    """An ethereal monster is beaten, by a light or by a plan."""


@dataclass(frozen=True)
class PlanFailed(Event):
    pass


@dataclass(frozen=True)
class JustAStory(Event):
    actor: str


@dataclass(frozen=True)
class Summoned(Event):
    actor: str
    target: str


@dataclass(frozen=True)
class HealerArrived(Event):
    actor: str
    names: tuple[str, ...]
    amount: int


@dataclass(frozen=True)
class RingArrived(Event):
    target: str
    item: str
    giver: str | None


@dataclass(frozen=True)
class CalledAway(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class Scratched(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class ReturnedToFullStrength(Returned):
    pass


@dataclass(frozen=True)
class WokeUp(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class TreasureFound(ItemFound):
    first: bool


@dataclass(frozen=True)
class StatsTold(Event):
    target: str
    attack: int
    armour: int
