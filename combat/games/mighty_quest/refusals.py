"""Why Mighty Quest says no, and what would work instead."""

from dataclasses import dataclass

from combat.core.refusals import Refusal
from combat.core.state import Side


@dataclass(frozen=True)
class RowInTheWay(Refusal):
    target: str
    blockers: tuple[str, ...]
    archer: str | None
    archer_is_ready: bool


@dataclass(frozen=True)
class StuckBehind(Refusal):
    actor: str


@dataclass(frozen=True)
class OutOfTurn(Refusal):
    turn: Side
    whose: str | None


@dataclass(frozen=True)
class HadAGo(Refusal):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class TooStunned(Refusal):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class NeverAttacks(Refusal):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class PassesThrough(Refusal):
    target: str
    holder: str | None
    item: str | None


@dataclass(frozen=True)
class NeedsNoPlan(Refusal):
    pass


@dataclass(frozen=True)
class AlreadyBegun(Refusal):
    whose: str | None


@dataclass(frozen=True)
class HandsAreStunned(Refusal):
    actor: str


@dataclass(frozen=True)
class NeedsAFriend(Refusal):
    """A hero who is out cannot use an item."""

    actor: str
    item: str


@dataclass(frozen=True)
class AlwaysAtWork(Refusal):
    item: str


@dataclass(frozen=True)
class NoVenom(Refusal):
    target: str
    item: str


@dataclass(frozen=True)
class TooSickToHeal(Refusal):
    source: str


@dataclass(frozen=True)
class OutUntilTheEnd(Refusal):
    target: str


@dataclass(frozen=True)
class CarriesNothing(Refusal):
    target: str


@dataclass(frozen=True)
class NoTradingNow(Refusal):
    pass


@dataclass(frozen=True)
class NeedsThatHeart(Refusal):
    actor: str
    item: str


@dataclass(frozen=True)
class NotAHealer(Refusal):
    actor: str
    healer: str | None


@dataclass(frozen=True)
class HealIsSpent(Refusal):
    actor: str


@dataclass(frozen=True)
class NotASummoner(Refusal):
    actor: str


@dataclass(frozen=True)
class CannotSummonThat(Refusal):
    actor: str
    choices: tuple[str, ...]


@dataclass(frozen=True)
class EnoughSummoned(Refusal):
    actor: str
    most: int


@dataclass(frozen=True)
class NoSuchRescue(Refusal):
    """The table file has taken away the creature or item that this rescue needs."""
