"""What can happen only in Mighty Quest."""

from dataclasses import dataclass
from typing import Literal

from combat.core.events import Attacked, Checked, Event, Healed, Invited, ItemFound, LeftPlay, Returned
from combat.core.state import Side
from combat.games.mighty_quest.sheet import Attribute, Threat
from combat.shared.events import StoryChanged

Cure = Literal["item", "minor_heal", "brew", "life_drain", "regeneration"]


@dataclass(frozen=True, kw_only=True)
class Swung(Attacked, name="swung"):
    stat: str
    """Where `base` comes from: "power", or the primary attribute."""
    base: int
    from_items: int
    venomed: bool
    charmed: bool = False

    @property
    def extra(self) -> int:
        """From a boost, or a condition that the book does not have."""
        return self.bonus - self.base - self.from_items + self.venomed


@dataclass(frozen=True, kw_only=True)
class FeatRolled(Checked, name="feat_rolled"):
    attribute: Attribute
    venomed: bool
    by_hand: bool
    """A player rolled a real die for it, and so wants to hear how it went."""


@dataclass(frozen=True, kw_only=True)
class StuntRolled(FeatRolled, name="stunt_rolled"):
    pass


@dataclass(frozen=True, kw_only=True)
class SlamRolled(FeatRolled, name="slam_rolled"):
    target: str


@dataclass(frozen=True, kw_only=True)
class ResistRolled(FeatRolled, name="resist_rolled"):
    threat: Threat


@dataclass(frozen=True)
class InitiativeRolled(Event, name="initiative_rolled"):
    heroes: int
    monsters: int

    @property
    def tied(self) -> bool:
        return self.heroes == self.monsters


@dataclass(frozen=True)
class SideStarts(Event, name="side_starts"):
    side: Side
    by_story: bool


@dataclass(frozen=True)
class InvitedAgain(Invited, name="invited_again"):
    """The fighter has acted, and has another action."""


@dataclass(frozen=True)
class MonstersInvited(Invited, name="monsters_invited"):
    """The grown-up speaks for them."""

    first: bool


@dataclass(frozen=True)
class TurnCutShort(Event, name="turn_cut_short"):
    side: Side


@dataclass(frozen=True)
class StunShakenOff(Event, name="stun_shaken_off"):
    pass


@dataclass(frozen=True)
class Stunned(Event, name="stunned"):
    target: str
    tokens: int
    """All that the target now holds."""


@dataclass(frozen=True)
class Envenomed(Event, name="envenomed"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class VenomBlocked(Event, name="venom_blocked"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class VenomCured(Event, name="venom_cured"):
    target: str


@dataclass(frozen=True)
class Mended(Healed, name="mended"):
    by: str
    cure: Cure


@dataclass(frozen=True)
class Boosted(Event, name="boosted"):
    target: str
    stat: str
    amount: int
    turns: int


@dataclass(frozen=True)
class LightShone(Event, name="light_shone"):
    actor: str
    item: str


@dataclass(frozen=True)
class Banished(LeftPlay, name="banished"):
    """An ethereal monster is beaten, by a light or by a plan."""


@dataclass(frozen=True)
class PlanFailed(Event, name="plan_failed"):
    pass


@dataclass(frozen=True)
class JustAStory(StoryChanged, name="just_a_story"):
    pass


@dataclass(frozen=True)
class Summoned(Event, name="summoned"):
    actor: str
    target: str


@dataclass(frozen=True)
class HealerArrived(Event, name="healer_arrived"):
    actor: str
    names: tuple[str, ...]
    amount: int


@dataclass(frozen=True)
class RingArrived(Event, name="ring_arrived"):
    target: str
    item: str
    giver: str | None


@dataclass(frozen=True)
class CalledAway(Event, name="called_away"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class Scratched(Event, name="scratched"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class ReturnedToFullStrength(Returned, name="returned_to_full_strength"):
    pass


@dataclass(frozen=True)
class TreasureFound(ItemFound, name="treasure_found"):
    first: bool


@dataclass(frozen=True)
class StatsTold(Event, name="stats_told"):
    target: str
    attack: int
    armour: int
