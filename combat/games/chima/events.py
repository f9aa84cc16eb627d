"""What can happen in CHIMA, beyond what can happen in any game."""

from dataclasses import dataclass
from typing import Literal

from combat.core.events import Attacked, Checked, Event, Invited
from combat.games.chima.sheet import Mode, Rush

Epic = Literal["failure", "win", "none"]


@dataclass(frozen=True, kw_only=True)
class Blow(Attacked):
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


@dataclass(frozen=True, kw_only=True)
class SkillChecked(Checked):
    epic: Epic

    @property
    def difficulty(self) -> int:
        return self.needed - 1


@dataclass(frozen=True, kw_only=True)
class FlightChecked(SkillChecked):
    pass


@dataclass(frozen=True)
class RoundBegan(Event):
    number: int


@dataclass(frozen=True)
class RoundEnded(Event):
    number: int


@dataclass(frozen=True)
class SpeedRolled(Event):
    actor: str
    die: int
    bonus: int

    @property
    def total(self) -> int:
        return self.die + self.bonus


@dataclass(frozen=True)
class OrderSettled(Event):
    names: tuple[str, ...]
    totals: tuple[int, ...]
    """Of those who rolled, in the same order."""


@dataclass(frozen=True)
class StillToGo(Event):
    number: int
    names: tuple[str, ...]


@dataclass(frozen=True)
class PlanHeld(Event):
    actor: str
    first: str


@dataclass(frozen=True)
class Declared(Event):
    actor: str
    action: str
    target: str | None

    @property
    def aimed(self) -> bool:
        return self.target is not None


@dataclass(frozen=True)
class RushBegan(Event):
    """The box's chargers set off. Their blows may then be summed up with others."""

    names: tuple[str, ...]
    rush: Rush


@dataclass(frozen=True)
class PlanSpoiled(Event):
    actor: str


@dataclass(frozen=True)
class ChargesInvited(Invited):
    pass


@dataclass(frozen=True)
class DeclarationInvited(Invited):
    pass


@dataclass(frozen=True)
class SpareAttackInvited(Invited):
    attacks: int


@dataclass(frozen=True)
class TookOff(Event):
    actor: str


@dataclass(frozen=True)
class Landed(Event):
    actor: str


@dataclass(frozen=True)
class EffectBegan(Event):
    target: str
    effect: str


@dataclass(frozen=True)
class EffectEnded(Event):
    target: str
    effect: str


@dataclass(frozen=True)
class Dazed(Event):
    target: str


@dataclass(frozen=True)
class GoLost(Event):
    actor: str


@dataclass(frozen=True)
class StoryTold(Event):
    actor: str


@dataclass(frozen=True)
class AbilityUsed(Event):
    actor: str
    ability: str
    description: str


@dataclass(frozen=True)
class BelongingUsed(Event):
    actor: str
    item: str
    target: str

    @property
    def on_self(self) -> bool:
        return self.actor == self.target


@dataclass(frozen=True)
class Hastened(Event):
    target: str
    amount: int


@dataclass(frozen=True)
class WokeUp(Event):
    names: tuple[str, ...]
    health: int


@dataclass(frozen=True)
class TreasureFound(Event):
    pass


@dataclass(frozen=True)
class TreasureTaken(Event):
    target: str
    item: str


@dataclass(frozen=True)
class RuleSwitched(Event):
    rule: str
    on: bool
    mid_round: bool


@dataclass(frozen=True)
class AttributeRolled(Event):
    attribute: str
    faces: tuple[int, ...]
    score: int


@dataclass(frozen=True)
class HeroRolledUp(Event):
    target: str


@dataclass(frozen=True)
class TribeJoined(Event):
    target: str
    tribe: str


@dataclass(frozen=True)
class StatTold(Event):
    """An attribute, a skill or a total, whether asked for or just set."""

    target: str
    stat: str
    amount: int


@dataclass(frozen=True)
class SecretNoted(Event):
    target: str


@dataclass(frozen=True)
class SumTold(Event):
    target: str
    stat: str
    mode: Mode
    total: int


@dataclass(frozen=True)
class SumPart(Event):
    source: str
    amount: int


@dataclass(frozen=True)
class DamageTold(Event):
    target: str
    dice: int
    sides: int
    bonus: int


@dataclass(frozen=True)
class SheetRead(Event):
    target: str
    tribe: str


@dataclass(frozen=True)
class SkillRead(Event):
    skill: str
    level: int


@dataclass(frozen=True)
class AbilityRead(Event):
    target: str
    ability: str
    round: int
