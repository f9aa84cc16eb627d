"""What can happen in Tales & Tails beyond the common events."""

from typing import Literal

from combat.core.events import Attacked, Checked, Event, Hurt, LeftPlay
from combat.games.tales_and_tails.sheet import DamageType, StatName, Style, Terrain, TurnOrder
from combat.shared.events import ConditionGained

Casting = Literal["cantrip", "spell"]
Deed = Literal["fetch", "shout", "door", "other"]


class Struck(Attacked, name="struck", kw_only=True):
    """`damage` is the hit points lost, after weakness and Mettle. A failed spell can still do some."""

    style: Style
    damage_type: DamageType
    casting: Casting | None = None
    spare_face: int | None = None
    """The die that did not count, under Advantage or Disadvantage."""
    damage_roll: int = 0
    weak: bool = False
    mettle: int = 0


class StatRolled(Checked, name="stat_rolled", kw_only=True):
    stat: StatName
    spare_face: int | None = None


class DefenceRolled(StatRolled, name="defence_rolled", kw_only=True):
    reroll_offered: bool = False
    is_reroll: bool = False


class Comforted(StatRolled, name="comforted", kw_only=True):
    """A try at breaking a Darkness Point."""

    target: str


class CharmTried(StatRolled, name="charm_tried", kw_only=True):
    target: str


class Tugged(StatRolled, name="tugged", kw_only=True):
    """A try at freeing somebody who is Stuck."""

    target: str


class MagicWorked(Event, name="magic_worked"):
    actor: str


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


class TurnOrderSet(Event, name="turn_order_set"):
    mode: TurnOrder


class PlaceInOrder(Event, name="place_in_order"):
    actor: str
    place: int


class PlanKept(Event, name="plan_kept"):
    actor: str


class PlanBegun(Event, name="plan_begun"):
    """A move that was kept through other players' goes is made now."""

    actor: str


class PlanDropped(Event, name="plan_dropped"):
    actor: str


class Moved(Event, name="moved"):
    actor: str
    feet_left: int
    has_acted: bool = False


class QuickActionTaken(Event, name="quick_action_taken"):
    actor: str
    deed: Deed


class Defended(Event, name="defended"):
    actor: str
    dodge: int


class FriendHelped(Event, name="friend_helped"):
    actor: str
    target: str


class FriendHugged(Event, name="friend_hugged"):
    actor: str
    target: str


class CaughtInHoney(ConditionGained, name="caught_in_honey"):
    pass


class Dozed(Event, name="dozed"):
    actor: str


class SpecialUsed(Event, name="special_used"):
    actor: str
    special: str
    targets: tuple[str, ...]


class Buffeted(Hurt, name="buffeted"):
    """Damage from a special ability."""


class DarknessBroken(Event, name="darkness_broken"):
    target: str
    left: int


class WornOut(Event, name="worn_out"):
    target: str


class Freed(LeftPlay, name="freed"):
    pass


class GaveUp(LeftPlay, name="gave_up"):
    pass


class SatOut(LeftPlay, name="sat_out"):
    pass


class SpeckGained(Event, name="speck_gained"):
    target: str
    specks: int
    health_left: int


class SpeckRemoved(Event, name="speck_removed"):
    target: str
    specks: int


class HopeGained(Event, name="hope_gained"):
    names: tuple[str, ...]


class HopeSpent(Event, name="hope_spent"):
    actor: str
    left: int


class ComboAgreed(Event, name="combo_agreed"):
    actor: str
    partner: str


class HeroMoveMade(Event, name="hero_move_made"):
    actor: str


class IdeaDeclined(Event, name="idea_declined"):
    actor: str


class TerrainSet(Event, name="terrain_set"):
    terrain: Terrain


class SnackBreakTaken(Event, name="snack_break_taken"):
    left: int


class Snacked(Event, name="snacked"):
    target: str
    amount: int
    health_left: int


class Money(Event, name="money"):
    """An amount in the fewest coins."""

    gems: int
    shards: int
    drops: int


class MoneyShared(Money, name="money_shared"):
    """What each hero gets."""

    purse: int


class MoneyHeld(Money, name="money_held"):
    target: str


class LootRolled(Event, name="loot_rolled"):
    die: int
    needed: int
    item: str | None
    target: str | None


class SparkEarned(Event, name="spark_earned"):
    amount: int


class LevelGained(Event, name="level_gained"):
    names: tuple[str, ...]


class StatRaised(Event, name="stat_raised"):
    target: str
    stat: StatName
    value: int


class StatPickKept(Event, name="stat_pick_kept"):
    target: str


class AbilityLearnt(Event, name="ability_learnt"):
    target: str


class SheetRead(Event, name="sheet_read"):
    """The answer to a question about one part of a fighter's sheet."""

    target: str
    part: str
    number: int
    abilities: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()


class RestNeeded(Event, name="rest_needed"):
    """Every hero is sitting out."""


class OrderUnsettled(Event, name="order_unsettled"):
    pass


class TurnedAside(Event, name="turned_aside"):
    """By the crystal mirrors."""

    actor: str
    die: int
    """The d20 of the magic."""
