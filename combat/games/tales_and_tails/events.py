"""What can happen in Tales & Tails beyond the common events."""

from dataclasses import dataclass
from typing import Literal

from combat.core.events import Attacked, Checked, Event, Hurt, LeftPlay
from combat.games.tales_and_tails.sheet import Condition, DamageType, StatName, Style, Terrain, TurnOrder

Casting = Literal["cantrip", "spell"]
Deed = Literal["fetch", "shout", "door", "other"]


@dataclass(frozen=True, kw_only=True)
class Struck(Attacked):
    """`damage` is the hit points lost, after weakness and Mettle. A failed spell can still do some."""

    style: Style
    damage_type: DamageType
    casting: Casting | None = None
    spare_face: int | None = None
    """The die that did not count, under Advantage or Disadvantage."""
    damage_roll: int = 0
    weak: bool = False
    mettle: int = 0


@dataclass(frozen=True, kw_only=True)
class StatRolled(Checked):
    stat: StatName
    spare_face: int | None = None


@dataclass(frozen=True, kw_only=True)
class DefenceRolled(StatRolled):
    reroll_offered: bool = False
    is_reroll: bool = False


@dataclass(frozen=True, kw_only=True)
class Comforted(StatRolled):
    """A try at breaking a Darkness Point."""

    target: str


@dataclass(frozen=True, kw_only=True)
class CharmTried(StatRolled):
    target: str


@dataclass(frozen=True, kw_only=True)
class Tugged(StatRolled):
    """A try at freeing somebody who is Stuck."""

    target: str


@dataclass(frozen=True)
class MagicWorked(Event):
    actor: str


@dataclass(frozen=True)
class InitiativeRolled(Event):
    names: tuple[str, ...]
    totals: tuple[int, ...]
    """Both from first to last, with ties settled."""

    @property
    def first(self) -> str:
        return self.names[0]

    @property
    def best(self) -> int:
        return self.totals[0]


@dataclass(frozen=True)
class TurnOrderSet(Event):
    mode: TurnOrder


@dataclass(frozen=True)
class PlaceInOrder(Event):
    actor: str
    place: int


@dataclass(frozen=True)
class PlanKept(Event):
    actor: str


@dataclass(frozen=True)
class PlanBegun(Event):
    """A move that was kept through other players' goes is made now."""

    actor: str


@dataclass(frozen=True)
class PlanDropped(Event):
    actor: str


@dataclass(frozen=True)
class Moved(Event):
    actor: str
    feet_left: int


@dataclass(frozen=True)
class QuickActionTaken(Event):
    actor: str
    deed: Deed


@dataclass(frozen=True)
class Defended(Event):
    actor: str
    dodge: int


@dataclass(frozen=True)
class FriendHelped(Event):
    actor: str
    target: str


@dataclass(frozen=True)
class FriendHugged(Event):
    actor: str
    target: str


@dataclass(frozen=True)
class ConditionGained(Event):
    target: str
    condition: Condition


@dataclass(frozen=True)
class CaughtInHoney(ConditionGained):
    pass


@dataclass(frozen=True)
class ConditionEnded(Event):
    target: str
    condition: Condition


@dataclass(frozen=True)
class Dozed(Event):
    actor: str


@dataclass(frozen=True)
class HeldBack(Event):
    """A creature has nobody that it can or will attack."""

    actor: str


@dataclass(frozen=True)
class SpecialUsed(Event):
    actor: str
    special: str
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Buffeted(Hurt):
    """Damage from a special ability."""


@dataclass(frozen=True)
class DarknessBroken(Event):
    target: str
    left: int


@dataclass(frozen=True)
class WornOut(Event):
    target: str


@dataclass(frozen=True)
class Freed(LeftPlay):
    pass


@dataclass(frozen=True)
class GaveUp(LeftPlay):
    pass


@dataclass(frozen=True)
class SatOut(LeftPlay):
    pass


@dataclass(frozen=True)
class SpeckGained(Event):
    target: str
    specks: int
    health_left: int


@dataclass(frozen=True)
class SpeckRemoved(Event):
    target: str
    specks: int


@dataclass(frozen=True)
class HopeGained(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class HopeSpent(Event):
    actor: str
    left: int


@dataclass(frozen=True)
class ItemUsed(Event):
    actor: str
    item: str
    target: str

    @property
    def on_self(self) -> bool:
        return self.actor == self.target


@dataclass(frozen=True)
class ComboAgreed(Event):
    actor: str
    partner: str


@dataclass(frozen=True)
class HeroMoveMade(Event):
    actor: str


@dataclass(frozen=True)
class IdeaDeclined(Event):
    actor: str


@dataclass(frozen=True)
class StoryChanged(Event):
    """A stunt worked, and changes nothing but the story."""

    actor: str


@dataclass(frozen=True)
class TerrainSet(Event):
    terrain: Terrain


@dataclass(frozen=True)
class SnackBreakTaken(Event):
    left: int


@dataclass(frozen=True)
class Snacked(Event):
    target: str
    amount: int
    health_left: int


@dataclass(frozen=True)
class Money(Event):
    """An amount in the fewest coins."""

    gems: int
    shards: int
    drops: int


@dataclass(frozen=True)
class MoneyShared(Money):
    """What each hero gets."""

    purse: int


@dataclass(frozen=True)
class MoneyHeld(Money):
    target: str


@dataclass(frozen=True)
class LootRolled(Event):
    die: int
    needed: int
    item: str | None
    target: str | None


@dataclass(frozen=True)
class SparkEarned(Event):
    amount: int


@dataclass(frozen=True)
class LevelGained(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class StatRaised(Event):
    target: str
    stat: StatName
    value: int


@dataclass(frozen=True)
class StatPickKept(Event):
    target: str


@dataclass(frozen=True)
class AbilityLearnt(Event):
    target: str


@dataclass(frozen=True)
class SheetRead(Event):
    """The answer to a question about one part of a fighter's sheet."""

    target: str
    part: str
    number: int
    abilities: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class RestNeeded(Event):
    """Every hero is sitting out."""


@dataclass(frozen=True)
class OrderUnsettled(Event):
    pass
