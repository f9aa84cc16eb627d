"""What can happen in any game that is built on the frame."""

from dataclasses import dataclass

from combat.core.events import Event, LeftPlay
from combat.core.state import Side


@dataclass(frozen=True)
class GoLost(Event, name="go_lost"):
    names: tuple[str, ...]
    side: Side

    @property
    def actor(self) -> str:
        return self.names[0]


@dataclass(frozen=True)
class HeldBack(Event, name="held_back"):
    """A fighter of the box's has nobody that it can or will attack."""

    actor: str


@dataclass(frozen=True)
class WokeUp(Event, name="woke_up"):
    names: tuple[str, ...]
    health: int


@dataclass(frozen=True)
class ItemUsed(Event, name="item_used"):
    actor: str
    item: str
    target: str
    thrown: bool = False

    @property
    def on_self(self) -> bool:
        return self.actor == self.target

    own_self = on_self


@dataclass(frozen=True)
class StoryChanged(Event, name="story_changed"):
    """A stunt worked, and changes nothing but the story."""

    actor: str


@dataclass(frozen=True)
class EndingTold(Event, name="ending_told"):
    ending: str


@dataclass(frozen=True)
class ConditionGained(Event, name="condition_gained"):
    target: str
    condition: str


@dataclass(frozen=True)
class ConditionTimed(Event, name="condition_timed"):
    target: str
    condition: str
    goes: int


@dataclass(frozen=True)
class ConditionEnded(Event, name="condition_ended"):
    target: str
    condition: str


@dataclass(frozen=True)
class IdeaTried(Event, name="idea_tried"):
    actor: str
    idea: str
    """In the player's own words."""
    retold: str
    """As it is said back: "you give the goblin your sandwich"."""


@dataclass(frozen=True)
class TalkedRound(LeftPlay, name="talked_round"):
    """A monster is talked or tricked into leaving."""


@dataclass(frozen=True)
class Tempted(Event, name="tempted"):
    target: str


@dataclass(frozen=True)
class Inspired(Event, name="inspired"):
    names: tuple[str, ...]
    amount: int


@dataclass(frozen=True)
class PowerUsed(Event, name="power_used"):
    actor: str
    power: str
    about: str


@dataclass(frozen=True)
class PowerHinted(Event, name="power_hinted"):
    """A good moment for something special."""

    actor: str
    power: str


@dataclass(frozen=True)
class PowerTold(Event, name="power_told"):
    actor: str
    power: str
    effect: str
    is_ready: bool


@dataclass(frozen=True)
class Befriended(Event, name="befriended"):
    target: str


@dataclass(frozen=True)
class LeftToTheBox(Event, name="left_to_the_box"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class FullHealthSet(Event, name="full_health_set"):
    target: str
    amount: int


@dataclass(frozen=True)
class CoinsFound(Event, name="coins_found"):
    amount: int
    coin: str
    each: bool


@dataclass(frozen=True)
class CoinsHeld(Event, name="coins_held"):
    """With no `target`, the whole party's."""

    target: str | None
    amount: int
    coin: str


@dataclass(frozen=True)
class ShopOpened(Event, name="shop_opened"):
    funds: int
    coin: str


@dataclass(frozen=True)
class OnSale(Event, name="on_sale"):
    item: str
    price: int
    coin: str


@dataclass(frozen=True)
class Bought(Event, name="bought"):
    actor: str
    item: str
    count: int
    price: int
    coin: str
    helped: bool
    """Friends chipped in."""


@dataclass(frozen=True)
class TrophyWon(Event, name="trophy_won"):
    trophy: str


@dataclass(frozen=True)
class TrophiesListed(Event, name="trophies_listed"):
    trophies: tuple[str, ...]


@dataclass(frozen=True)
class CanGrow(Event, name="can_grow"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class Grew(Event, name="grew"):
    target: str
    way: str


@dataclass(frozen=True)
class GrowthKept(Event, name="growth_kept"):
    target: str


@dataclass(frozen=True)
class NobodyPlays(Event, name="nobody_plays"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class MonstersDozedOff(Event, name="monsters_dozed_off"):
    monsters: tuple[str, ...]
