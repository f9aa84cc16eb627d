"""Reasons that a command changes nothing in Tales & Tails."""

from dataclasses import dataclass

from combat.core.refusals import Refusal


@dataclass(frozen=True)
class SittingOut(Refusal, name="sitting_out"):
    actor: str


@dataclass(frozen=True)
class TooTiredToAct(Refusal, name="too_tired_to_act"):
    actor: str


@dataclass(frozen=True)
class PlanIsWaiting(Refusal, name="plan_is_waiting"):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class TooSleepy(Refusal, name="too_sleepy"):
    actor: str


@dataclass(frozen=True)
class NeedsAHug(Refusal, name="needs_a_hug"):
    target: str


@dataclass(frozen=True)
class NoDarkness(Refusal, name="no_darkness"):
    target: str
    corrupted: str | None


@dataclass(frozen=True)
class CharmedByTarget(Refusal, name="charmed_by_target"):
    actor: str
    target: str


@dataclass(frozen=True)
class CannotMove(Refusal, name="cannot_move"):
    actor: str
    stuck: bool
    """Otherwise Frozen."""


@dataclass(frozen=True)
class TooFar(Refusal, name="too_far"):
    actor: str
    feet_left: int
    has_acted: bool = False


@dataclass(frozen=True)
class QuickActionSpent(Refusal, name="quick_action_spent"):
    actor: str


@dataclass(frozen=True)
class NoSpellsLeft(Refusal, name="no_spells_left"):
    actor: str


@dataclass(frozen=True)
class NeedsAFriend(Refusal, name="needs_a_friend"):
    actor: str


@dataclass(frozen=True)
class OnlyForHeroes(Refusal, name="only_for_heroes"):
    actor: str


@dataclass(frozen=True)
class OnlyForCreatures(Refusal, name="only_for_creatures"):
    actor: str


@dataclass(frozen=True)
class SpecialNotReady(Refusal, name="special_not_ready"):
    actor: str
    rounds: int | None


@dataclass(frozen=True)
class NoHope(Refusal, name="no_hope"):
    actor: str


@dataclass(frozen=True)
class FullOfHope(Refusal, name="full_of_hope"):
    target: str


@dataclass(frozen=True)
class NoSpecks(Refusal, name="no_specks"):
    target: str


@dataclass(frozen=True)
class NothingToReroll(Refusal, name="nothing_to_reroll"):
    pass


@dataclass(frozen=True)
class NoSnacksLeft(Refusal, name="no_snacks_left"):
    pass


@dataclass(frozen=True)
class PartyNeedsRest(Refusal, name="party_needs_rest"):
    pass


@dataclass(frozen=True)
class HeroMoveSpent(Refusal, name="hero_move_spent"):
    actor: str


@dataclass(frozen=True)
class NotACombo(Refusal, name="not_a_combo"):
    pass


@dataclass(frozen=True)
class OptionIsOff(Refusal, name="option_is_off"):
    option: str


@dataclass(frozen=True)
class NoStatToPick(Refusal, name="no_stat_to_pick"):
    actor: str
    spark_needed: int


@dataclass(frozen=True)
class InitiativeIsSettled(Refusal, name="initiative_is_settled"):
    pass


@dataclass(frozen=True)
class NothingToCure(Refusal, name="nothing_to_cure"):
    target: str
