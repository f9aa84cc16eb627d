"""Why CHIMA's rules say no."""

from combat.core.refusals import Refusal


class NoGoLeft(Refusal, name="no_go_left"):
    actor: str


class SlowestDeclaresFirst(Refusal, name="slowest_declares_first"):
    actor: str
    whose: str | None


class OnlySpareAttacks(Refusal, name="only_spare_attacks"):
    actor: str


class TooLateToCharge(Refusal, name="too_late_to_charge"):
    actor: str


class TooDazed(Refusal, name="too_dazed"):
    actor: str


class SpeedAlreadyRolled(Refusal, name="speed_already_rolled"):
    pass


class NotReckless(Refusal, name="not_reckless"):
    actor: str


class AbilitySpent(Refusal, name="ability_spent"):
    actor: str
    ability: str
    round: int


class NoWings(Refusal, name="no_wings"):
    actor: str


class FlyingTooLow(Refusal, name="flying_too_low"):
    actor: str
    level: int
    needed: int
    swooping: bool


class NoRoomToFly(Refusal, name="no_room_to_fly"):
    pass


class StillDowned(Refusal, name="still_downed"):
    actor: str


class AlreadyThere(Refusal, name="already_there"):
    actor: str
    airborne: bool


class FlyerOutOfReach(Refusal, name="flyer_out_of_reach"):
    actor: str
    target: str


class BarredInBattle(Refusal, name="barred_in_battle"):
    skill: str


class NoEffectToEnd(Refusal, name="no_effect_to_end"):
    target: str


class WorksByItself(Refusal, name="works_by_itself"):
    item: str


class WouldBeWasted(Refusal, name="would_be_wasted"):
    target: str
    item: str


class DefenseIsSecret(Refusal, name="defense_is_secret"):
    target: str


class TakesMagic(Refusal, name="takes_magic"):
    most: int
