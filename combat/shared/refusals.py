"""Why any game that is built on the frame says no."""

from combat.core.refusals import Refusal


class LacksCondition(Refusal, name="lacks_condition"):
    target: str
    condition: str


class HasCondition(Refusal, name="has_condition"):
    target: str
    condition: str


class NoSuchPower(Refusal, name="no_such_power"):
    actor: str
    powers: tuple[str, ...]
    owner: str | None


class PowerIsSpent(Refusal, name="power_is_spent"):
    actor: str
    power: str


class NoHealingPower(Refusal, name="no_healing_power"):
    actor: str
    healer: str | None


class NotForSale(Refusal, name="not_for_sale"):
    item: str
    stock: tuple[str, ...]


class CannotAfford(Refusal, name="cannot_afford"):
    item: str
    price: int
    funds: int
    coin: str
    cheaper: str | None


class NotReadyToGrow(Refusal, name="not_ready_to_grow"):
    actor: str
    wins_needed: int | None


class CannotGrowThatWay(Refusal, name="cannot_grow_that_way"):
    actor: str
    ways: tuple[str, ...]


class AlreadyInParty(Refusal, name="already_in_party"):
    target: str


class PowerCannotReach(Refusal, name="power_cannot_reach"):
    actor: str
    power: str
    instead: str | None
