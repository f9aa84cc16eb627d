"""Reasons that a command changes nothing in Tales & Tails."""

from combat.core.refusals import Refusal


class SittingOut(Refusal, name="sitting_out"):
    actor: str


class TooTiredToAct(Refusal, name="too_tired_to_act"):
    actor: str


class PlanIsWaiting(Refusal, name="plan_is_waiting"):
    actor: str
    whose: str | None


class TooSleepy(Refusal, name="too_sleepy"):
    actor: str


class NeedsAHug(Refusal, name="needs_a_hug"):
    target: str


class NoDarkness(Refusal, name="no_darkness"):
    target: str
    corrupted: str | None


class CharmedByTarget(Refusal, name="charmed_by_target"):
    actor: str
    target: str


class CannotMove(Refusal, name="cannot_move"):
    actor: str
    stuck: bool
    """Otherwise Frozen."""


class TooFar(Refusal, name="too_far"):
    actor: str
    feet_left: int
    has_acted: bool = False


class QuickActionSpent(Refusal, name="quick_action_spent"):
    actor: str


class NoSpellsLeft(Refusal, name="no_spells_left"):
    actor: str


class NeedsAFriend(Refusal, name="needs_a_friend"):
    actor: str


class OnlyForHeroes(Refusal, name="only_for_heroes"):
    actor: str


class OnlyForCreatures(Refusal, name="only_for_creatures"):
    actor: str


class SpecialNotReady(Refusal, name="special_not_ready"):
    actor: str
    rounds: int | None


class NoHope(Refusal, name="no_hope"):
    actor: str


class FullOfHope(Refusal, name="full_of_hope"):
    target: str


class NoSpecks(Refusal, name="no_specks"):
    target: str


class NothingToReroll(Refusal, name="nothing_to_reroll"):
    pass


class NoSnacksLeft(Refusal, name="no_snacks_left"):
    pass


class PartyNeedsRest(Refusal, name="party_needs_rest"):
    pass


class HeroMoveSpent(Refusal, name="hero_move_spent"):
    actor: str


class NotACombo(Refusal, name="not_a_combo"):
    pass


class OptionIsOff(Refusal, name="option_is_off"):
    option: str


class NoStatToPick(Refusal, name="no_stat_to_pick"):
    actor: str
    spark_needed: int


class InitiativeIsSettled(Refusal, name="initiative_is_settled"):
    pass


class NothingToCure(Refusal, name="nothing_to_cure"):
    target: str
