"""Why CHIMA's rules say no."""

from dataclasses import dataclass

from combat.core.refusals import Refusal


@dataclass(frozen=True)
class NoGoLeft(Refusal, name="no_go_left"):
    actor: str


@dataclass(frozen=True)
class SlowestDeclaresFirst(Refusal, name="slowest_declares_first"):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class OnlySpareAttacks(Refusal, name="only_spare_attacks"):
    actor: str


@dataclass(frozen=True)
class TooLateToCharge(Refusal, name="too_late_to_charge"):
    actor: str


@dataclass(frozen=True)
class TooDazed(Refusal, name="too_dazed"):
    actor: str


@dataclass(frozen=True)
class SpeedAlreadyRolled(Refusal, name="speed_already_rolled"):
    pass


@dataclass(frozen=True)
class NotReckless(Refusal, name="not_reckless"):
    actor: str


@dataclass(frozen=True)
class AbilitySpent(Refusal, name="ability_spent"):
    actor: str
    ability: str
    round: int


@dataclass(frozen=True)
class NoWings(Refusal, name="no_wings"):
    actor: str


@dataclass(frozen=True)
class FlyingTooLow(Refusal, name="flying_too_low"):
    actor: str
    level: int
    needed: int
    swooping: bool


@dataclass(frozen=True)
class NoRoomToFly(Refusal, name="no_room_to_fly"):
    pass


@dataclass(frozen=True)
class StillDowned(Refusal, name="still_downed"):
    actor: str


@dataclass(frozen=True)
class AlreadyThere(Refusal, name="already_there"):
    actor: str
    airborne: bool


@dataclass(frozen=True)
class FlyerOutOfReach(Refusal, name="flyer_out_of_reach"):
    actor: str
    target: str


@dataclass(frozen=True)
class BarredInBattle(Refusal, name="barred_in_battle"):
    skill: str


@dataclass(frozen=True)
class NoEffectToEnd(Refusal, name="no_effect_to_end"):
    target: str


@dataclass(frozen=True)
class WorksByItself(Refusal, name="works_by_itself"):
    item: str


@dataclass(frozen=True)
class WouldBeWasted(Refusal, name="would_be_wasted"):
    target: str
    item: str


@dataclass(frozen=True)
class DefenseIsSecret(Refusal, name="defense_is_secret"):
    target: str


@dataclass(frozen=True)
class TakesMagic(Refusal, name="takes_magic"):
    most: int
