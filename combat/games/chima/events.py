"""What can happen in CHIMA, beyond what can happen in any game."""

from typing import Literal

from combat.core.events import Attacked, Checked, Event, Invited
from combat.games.chima.sheet import Mode, Rush
from combat.shared.events import ItemUsed, StoryChanged

Epic = Literal["failure", "win", "none"]


class Blow(Attacked, name="blow", kw_only=True):
    mode: Mode
    epic: Epic
    rush: Rush | Literal["none"] = "none"
    damage_rolled: int = 0
    """The weapon's dice and their bonus."""
    critical_extra: int = 0
    multiplier: int = 1
    follow_up: bool = False
    """It comes straight after another by the same fighter."""

    @property
    def defense(self) -> int | None:
        return None if self.needed is None else self.needed - 1

    @property
    def secret(self) -> bool:
        return self.needed is None


class SkillChecked(Checked, name="skill_checked", kw_only=True):
    epic: Epic

    @property
    def difficulty(self) -> int:
        return self.needed - 1


class FlightChecked(SkillChecked, name="flight_checked", kw_only=True):
    pass


class RoundBegan(Event, name="round_began"):
    number: int


class RoundEnded(Event, name="round_ended"):
    number: int


class SpeedRolled(Event, name="speed_rolled"):
    actor: str
    die: int
    bonus: int

    @property
    def total(self) -> int:
        return self.die + self.bonus


class OrderSettled(Event, name="order_settled"):
    names: tuple[str, ...]
    totals: tuple[int, ...]
    """Of those who rolled, in the same order."""


class StillToGo(Event, name="still_to_go"):
    number: int
    names: tuple[str, ...]


class PlanHeld(Event, name="plan_held"):
    actor: str
    first: str


class Declared(Event, name="declared"):
    actor: str
    action: str
    target: str | None

    @property
    def aimed(self) -> bool:
        return self.target is not None


class RushBegan(Event, name="rush_began"):
    """The box's chargers set off. Their blows may then be summed up with others."""

    names: tuple[str, ...]
    rush: Rush


class PlanSpoiled(Event, name="plan_spoiled"):
    actor: str


class ChargesInvited(Invited, name="charges_invited"):
    pass


class DeclarationInvited(Invited, name="declaration_invited"):
    pass


class SpareAttackInvited(Invited, name="spare_attack_invited"):
    attacks: int


class TookOff(Event, name="took_off"):
    actor: str


class Landed(Event, name="landed"):
    actor: str


class EffectBegan(Event, name="effect_began"):
    target: str
    effect: str


class EffectEnded(Event, name="effect_ended"):
    target: str
    effect: str


class Dazed(Event, name="dazed"):
    target: str


class StoryTold(StoryChanged, name="story_told"):
    pass


class AbilityUsed(Event, name="ability_used"):
    actor: str
    ability: str
    description: str


class BelongingUsed(ItemUsed, name="belonging_used"):
    pass


class Hastened(Event, name="hastened"):
    target: str
    amount: int


class TreasureFound(Event, name="treasure_found"):
    pass


class TreasureTaken(Event, name="treasure_taken"):
    target: str
    item: str


class RuleSwitched(Event, name="rule_switched"):
    rule: str
    on: bool
    mid_round: bool


class AttributeRolled(Event, name="attribute_rolled"):
    attribute: str
    faces: tuple[int, ...]
    score: int


class HeroRolledUp(Event, name="hero_rolled_up"):
    target: str


class TribeJoined(Event, name="tribe_joined"):
    target: str
    tribe: str


class StatTold(Event, name="stat_told"):
    """An attribute, a skill or a total, whether asked for or just set."""

    target: str
    stat: str
    amount: int


class SecretNoted(Event, name="secret_noted"):
    target: str


class SumTold(Event, name="sum_told"):
    target: str
    stat: str
    mode: Mode
    total: int


class SumPart(Event, name="sum_part"):
    source: str
    amount: int


class DamageTold(Event, name="damage_told"):
    target: str
    dice: int
    sides: int
    bonus: int


class SheetRead(Event, name="sheet_read"):
    target: str
    tribe: str


class SkillRead(Event, name="skill_read"):
    skill: str
    level: int


class AbilityRead(Event, name="ability_read"):
    target: str
    ability: str
    round: int
