"""Why CHIMA's rules say no."""

from dataclasses import dataclass

from combat.core.refusals import Refusal


@dataclass(frozen=True)
class NoGoLeft(Refusal):
    actor: str


@dataclass(frozen=True)
class SlowestDeclaresFirst(Refusal):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class OnlySpareAttacks(Refusal):
    actor: str


@dataclass(frozen=True)
class TooLateToCharge(Refusal):
    actor: str


@dataclass(frozen=True)
class TooDazed(Refusal):
    actor: str


@dataclass(frozen=True)
class SpeedAlreadyRolled(Refusal):
    pass


@dataclass(frozen=True)
class NotReckless(Refusal):
    actor: str


@dataclass(frozen=True)
class AbilitySpent(Refusal):
    actor: str
    ability: str
    round: int


@dataclass(frozen=True)
class NoWings(Refusal):
    actor: str


@dataclass(frozen=True)
class FlyingTooLow(Refusal):
    actor: str
    level: int
    needed: int
    swooping: bool


@dataclass(frozen=True)
class NoRoomToFly(Refusal):
    pass


@dataclass(frozen=True)
class StillDowned(Refusal):
    actor: str


@dataclass(frozen=True)
class AlreadyThere(Refusal):
    actor: str
    airborne: bool


@dataclass(frozen=True)
class FlyerOutOfReach(Refusal):
    actor: str
    target: str


@dataclass(frozen=True)
class BarredInBattle(Refusal):
    skill: str


@dataclass(frozen=True)
class NoEffectToEnd(Refusal):
    target: str


@dataclass(frozen=True)
class WorksByItself(Refusal):
    item: str


@dataclass(frozen=True)
class WouldBeWasted(Refusal):
    target: str
    item: str


@dataclass(frozen=True)
class DefenseIsSecret(Refusal):
    target: str


@dataclass(frozen=True)
class TakesMagic(Refusal):
    most: int
