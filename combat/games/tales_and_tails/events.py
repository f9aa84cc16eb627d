"""What can happen in Tales & Tails beyond the common events."""

from dataclasses import dataclass
from typing import Literal

from combat.core.events import Attacked, Checked, Event, Hurt, LeftPlay
from combat.games.tales_and_tails.sheet import DamageType, StatName, Style, Terrain, TurnOrder
from combat.shared.events import ConditionGained

Casting = Literal["cantrip", "spell"]
Deed = Literal["fetch", "shout", "door", "other"]


@dataclass(frozen=True, kw_only=True)
class Struck(Attacked, name="struck"):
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
class StatRolled(Checked, name="stat_rolled"):
    stat: StatName
    spare_face: int | None = None


@dataclass(frozen=True, kw_only=True)
class DefenceRolled(StatRolled, name="defence_rolled"):
    reroll_offered: bool = False
    is_reroll: bool = False


@dataclass(frozen=True, kw_only=True)
class Comforted(StatRolled, name="comforted"):
    """A try at breaking a Darkness Point."""

    target: str


@dataclass(frozen=True, kw_only=True)
class CharmTried(StatRolled, name="charm_tried"):
    target: str


@dataclass(frozen=True, kw_only=True)
class Tugged(StatRolled, name="tugged"):
    """A try at freeing somebody who is Stuck."""

    target: str


@dataclass(frozen=True)
class MagicWorked(Event, name="magic_worked"):
    actor: str


@dataclass(frozen=True)
class InitiativeRolled(Event, name="initiative_rolled"):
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
class TurnOrderSet(Event, name="turn_order_set"):
    mode: TurnOrder


@dataclass(frozen=True)
class PlaceInOrder(Event, name="place_in_order"):
    actor: str
    place: int


@dataclass(frozen=True)
class PlanKept(Event, name="plan_kept"):
    actor: str


@dataclass(frozen=True)
class PlanBegun(Event, name="plan_begun"):
    """A move that was kept through other players' goes is made now."""

    actor: str


@dataclass(frozen=True)
class PlanDropped(Event, name="plan_dropped"):
    actor: str


@dataclass(frozen=True)
class Moved(Event, name="moved"):
    actor: str
    feet_left: int
    has_acted: bool = False


@dataclass(frozen=True)
class QuickActionTaken(Event, name="quick_action_taken"):
    actor: str
    deed: Deed


@dataclass(frozen=True)
class Defended(Event, name="defended"):
    actor: str
    dodge: int


@dataclass(frozen=True)
class FriendHelped(Event, name="friend_helped"):
    actor: str
    target: str


@dataclass(frozen=True)
class FriendHugged(Event, name="friend_hugged"):
    actor: str
    target: str


@dataclass(frozen=True)
class CaughtInHoney(ConditionGained, name="caught_in_honey"):
    pass


@dataclass(frozen=True)
class Dozed(Event, name="dozed"):
    actor: str


@dataclass(frozen=True)
class SpecialUsed(Event, name="special_used"):
    actor: str
    special: str
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Buffeted(Hurt, name="buffeted"):
    """Damage from a special ability."""


@dataclass(frozen=True)
class DarknessBroken(Event, name="darkness_broken"):
    target: str
    left: int


@dataclass(frozen=True)
class WornOut(Event, name="worn_out"):
    target: str


@dataclass(frozen=True)
class Freed(LeftPlay, name="freed"):
    pass


@dataclass(frozen=True)
class GaveUp(LeftPlay, name="gave_up"):
    pass


@dataclass(frozen=True)
class SatOut(LeftPlay, name="sat_out"):
    pass


@dataclass(frozen=True)
class SpeckGained(Event, name="speck_gained"):
    target: str
    specks: int
    health_left: int


@dataclass(frozen=True)
class SpeckRemoved(Event, name="speck_removed"):
    target: str
    specks: int


@dataclass(frozen=True)
class HopeGained(Event, name="hope_gained"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class HopeSpent(Event, name="hope_spent"):
    actor: str
    left: int


@dataclass(frozen=True)
class ComboAgreed(Event, name="combo_agreed"):
    actor: str
    partner: str


@dataclass(frozen=True)
class HeroMoveMade(Event, name="hero_move_made"):
    actor: str


@dataclass(frozen=True)
class IdeaDeclined(Event, name="idea_declined"):
    actor: str


@dataclass(frozen=True)
class TerrainSet(Event, name="terrain_set"):
    terrain: Terrain


@dataclass(frozen=True)
class SnackBreakTaken(Event, name="snack_break_taken"):
    left: int


@dataclass(frozen=True)
class Snacked(Event, name="snacked"):
    target: str
    amount: int
    health_left: int


@dataclass(frozen=True)
class Money(Event, name="money"):
    """An amount in the fewest coins."""

    gems: int
    shards: int
    drops: int


@dataclass(frozen=True)
class MoneyShared(Money, name="money_shared"):
    """What each hero gets."""

    purse: int


@dataclass(frozen=True)
class MoneyHeld(Money, name="money_held"):
    target: str


@dataclass(frozen=True)
class LootRolled(Event, name="loot_rolled"):
    die: int
    needed: int
    item: str | None
    target: str | None


@dataclass(frozen=True)
class SparkEarned(Event, name="spark_earned"):
    amount: int


@dataclass(frozen=True)
class LevelGained(Event, name="level_gained"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class StatRaised(Event, name="stat_raised"):
    target: str
    stat: StatName
    value: int


@dataclass(frozen=True)
class StatPickKept(Event, name="stat_pick_kept"):
    target: str


@dataclass(frozen=True)
class AbilityLearnt(Event, name="ability_learnt"):
    target: str


@dataclass(frozen=True)
class SheetRead(Event, name="sheet_read"):
    """The answer to a question about one part of a fighter's sheet."""

    target: str
    part: str
    number: int
    abilities: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class RestNeeded(Event, name="rest_needed"):
    """Every hero is sitting out."""


@dataclass(frozen=True)
class OrderUnsettled(Event, name="order_unsettled"):
    pass


@dataclass(frozen=True)
class TurnedAside(Event, name="turned_aside"):
    """By the crystal mirrors."""

    actor: str
    die: int
    """The d20 of the magic."""
