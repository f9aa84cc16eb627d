"""What can happen only in Mighty Quest."""

from typing import Literal

from combat.core.events import Attacked, Checked, Event, Healed, Invited, ItemFound, LeftPlay, Returned
from combat.core.state import Side
from combat.games.mighty_quest.sheet import Attribute, Threat
from combat.shared.events import StoryChanged

Cure = Literal["item", "minor_heal", "brew", "life_drain", "regeneration"]


class Swung(Attacked, name="swung", kw_only=True):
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


class FeatRolled(Checked, name="feat_rolled", kw_only=True):
    attribute: Attribute
    venomed: bool
    by_hand: bool
    """A player rolled a real die for it, and so wants to hear how it went."""


class StuntRolled(FeatRolled, name="stunt_rolled", kw_only=True):
    pass


class SlamRolled(FeatRolled, name="slam_rolled", kw_only=True):
    target: str


class ResistRolled(FeatRolled, name="resist_rolled", kw_only=True):
    threat: Threat


class InitiativeRolled(Event, name="initiative_rolled"):
    heroes: int
    monsters: int

    @property
    def tied(self) -> bool:
        return self.heroes == self.monsters


class SideStarts(Event, name="side_starts"):
    side: Side
    by_story: bool


class InvitedAgain(Invited, name="invited_again"):
    """The fighter has acted, and has another action."""


class MonstersInvited(Invited, name="monsters_invited"):
    """The grown-up speaks for them."""

    first: bool


class TurnCutShort(Event, name="turn_cut_short"):
    side: Side


class StunShakenOff(Event, name="stun_shaken_off"):
    pass


class Stunned(Event, name="stunned"):
    target: str
    tokens: int
    """All that the target now holds."""


class Envenomed(Event, name="envenomed"):
    names: tuple[str, ...]


class VenomBlocked(Event, name="venom_blocked"):
    names: tuple[str, ...]


class VenomCured(Event, name="venom_cured"):
    target: str


class Mended(Healed, name="mended"):
    by: str
    cure: Cure


class Boosted(Event, name="boosted"):
    target: str
    stat: str
    amount: int
    turns: int


class LightShone(Event, name="light_shone"):
    actor: str
    item: str


class Banished(LeftPlay, name="banished"):
    """An ethereal monster is beaten, by a light or by a plan."""


class PlanFailed(Event, name="plan_failed"):
    pass


class JustAStory(StoryChanged, name="just_a_story"):
    pass


class Summoned(Event, name="summoned"):
    actor: str
    target: str


class HealerArrived(Event, name="healer_arrived"):
    actor: str
    names: tuple[str, ...]
    amount: int


class RingArrived(Event, name="ring_arrived"):
    target: str
    item: str
    giver: str | None


class CalledAway(Event, name="called_away"):
    names: tuple[str, ...]


class Scratched(Event, name="scratched"):
    names: tuple[str, ...]


class ReturnedToFullStrength(Returned, name="returned_to_full_strength"):
    pass


class TreasureFound(ItemFound, name="treasure_found"):
    first: bool


class StatsTold(Event, name="stats_told"):
    target: str
    attack: int
    armour: int
