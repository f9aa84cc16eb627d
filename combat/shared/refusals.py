"""Why any game that is built on the frame says no."""

from dataclasses import dataclass

from combat.core.refusals import Refusal


@dataclass(frozen=True)
class LacksCondition(Refusal, name="lacks_condition"):
    target: str
    condition: str


@dataclass(frozen=True)
class HasCondition(Refusal, name="has_condition"):
    target: str
    condition: str


@dataclass(frozen=True)
class NoSuchPower(Refusal, name="no_such_power"):
    actor: str
    powers: tuple[str, ...]
    owner: str | None


@dataclass(frozen=True)
class PowerIsSpent(Refusal, name="power_is_spent"):
    actor: str
    power: str


@dataclass(frozen=True)
class NoHealingPower(Refusal, name="no_healing_power"):
    actor: str
    healer: str | None


@dataclass(frozen=True)
class NotForSale(Refusal, name="not_for_sale"):
    item: str
    stock: tuple[str, ...]


@dataclass(frozen=True)
class CannotAfford(Refusal, name="cannot_afford"):
    item: str
    price: int
    funds: int
    coin: str
    cheaper: str | None


@dataclass(frozen=True)
class NotReadyToGrow(Refusal, name="not_ready_to_grow"):
    actor: str
    wins_needed: int | None


@dataclass(frozen=True)
class CannotGrowThatWay(Refusal, name="cannot_grow_that_way"):
    actor: str
    ways: tuple[str, ...]


@dataclass(frozen=True)
class AlreadyInParty(Refusal, name="already_in_party"):
    target: str


@dataclass(frozen=True)
class PowerCannotReach(Refusal, name="power_cannot_reach"):
    actor: str
    power: str
    instead: str | None
