"""Reasons that a command changes nothing in Tales & Tails."""

from dataclasses import dataclass

from combat.core.refusals import Refusal


@dataclass(frozen=True)
class SittingOut(Refusal):
    actor: str


@dataclass(frozen=True)
class TooTiredToAct(Refusal):
    actor: str


@dataclass(frozen=True)
class PlanIsWaiting(Refusal):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class TooSleepy(Refusal):
    actor: str


@dataclass(frozen=True)
class NeedsAHug(Refusal):
    target: str


@dataclass(frozen=True)
class NoDarkness(Refusal):
    target: str
    corrupted: str | None


@dataclass(frozen=True)
class CharmedByTarget(Refusal):
    actor: str
    target: str


@dataclass(frozen=True)
class CannotMove(Refusal):
    actor: str
    stuck: bool
    """Otherwise Frozen."""


@dataclass(frozen=True)
class TooFar(Refusal):
    actor: str
    feet_left: int


@dataclass(frozen=True)
class QuickActionSpent(Refusal):
    actor: str


@dataclass(frozen=True)
class NoSpellsLeft(Refusal):
    actor: str


@dataclass(frozen=True)
class NeedsAFriend(Refusal):
    actor: str


@dataclass(frozen=True)
class OnlyForHeroes(Refusal):
    actor: str


@dataclass(frozen=True)
class OnlyForCreatures(Refusal):
    actor: str


@dataclass(frozen=True)
class SpecialNotReady(Refusal):
    actor: str
    rounds: int | None


@dataclass(frozen=True)
class LacksCondition(Refusal):
    target: str
    condition: str


@dataclass(frozen=True)
class HasCondition(Refusal):
    target: str
    condition: str


@dataclass(frozen=True)
class NoHope(Refusal):
    actor: str


@dataclass(frozen=True)
class FullOfHope(Refusal):
    target: str


@dataclass(frozen=True)
class NoSpecks(Refusal):
    target: str


@dataclass(frozen=True)
class NothingToReroll(Refusal):
    pass


@dataclass(frozen=True)
class NoSnacksLeft(Refusal):
    pass


@dataclass(frozen=True)
class PartyNeedsRest(Refusal):
    pass


@dataclass(frozen=True)
class HeroMoveSpent(Refusal):
    actor: str


@dataclass(frozen=True)
class NotACombo(Refusal):
    pass


@dataclass(frozen=True)
class OptionIsOff(Refusal):
    option: str


@dataclass(frozen=True)
class NoStatToPick(Refusal):
    actor: str
    spark_needed: int


@dataclass(frozen=True)
class InitiativeIsSettled(Refusal):
    pass


@dataclass(frozen=True)
class NothingToCure(Refusal):
    target: str
