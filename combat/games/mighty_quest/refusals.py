"""Why Mighty Quest says no, and what would work instead."""

from combat.core.refusals import Refusal
from combat.core.state import Side


class RowInTheWay(Refusal, name="row_in_the_way"):
    target: str
    blockers: tuple[str, ...]
    archer: str | None
    archer_is_ready: bool


class StuckBehind(Refusal, name="stuck_behind"):
    actor: str


class OutOfTurn(Refusal, name="out_of_turn"):
    turn: Side
    whose: str | None


class HadAGo(Refusal, name="had_a_go"):
    actor: str
    whose: str | None


class TooStunned(Refusal, name="too_stunned"):
    actor: str
    whose: str | None


class NeverAttacks(Refusal, name="never_attacks"):
    actor: str
    whose: str | None


class PassesThrough(Refusal, name="passes_through"):
    target: str
    holder: str | None
    item: str | None


class NeedsNoPlan(Refusal, name="needs_no_plan"):
    pass


class AlreadyBegun(Refusal, name="already_begun"):
    whose: str | None


class HandsAreStunned(Refusal, name="hands_are_stunned"):
    actor: str


class NeedsAFriend(Refusal, name="needs_a_friend"):
    """A hero who is out cannot use an item."""

    actor: str
    item: str


class AlwaysAtWork(Refusal, name="always_at_work"):
    item: str


class NoVenom(Refusal, name="no_venom"):
    target: str
    item: str


class TooSickToHeal(Refusal, name="too_sick_to_heal"):
    source: str


class OutUntilTheEnd(Refusal, name="out_until_the_end"):
    target: str


class CarriesNothing(Refusal, name="carries_nothing"):
    target: str


class NoTradingNow(Refusal, name="no_trading_now"):
    pass


class NeedsThatHeart(Refusal, name="needs_that_heart"):
    actor: str
    item: str


class NotAHealer(Refusal, name="not_a_healer"):
    actor: str
    healer: str | None


class HealIsSpent(Refusal, name="heal_is_spent"):
    actor: str


class NotASummoner(Refusal, name="not_a_summoner"):
    actor: str


class CannotSummonThat(Refusal, name="cannot_summon_that"):
    actor: str
    choices: tuple[str, ...]


class EnoughSummoned(Refusal, name="enough_summoned"):
    actor: str
    most: int


class NoSuchRescue(Refusal, name="no_such_rescue"):
    """The table file has taken away the creature or item that this rescue needs."""
