"""What can happen in any game that is built on the frame."""

from combat.core.events import Event, LeftPlay
from combat.core.state import Side


class GoLost(Event, name="go_lost"):
    names: tuple[str, ...]
    side: Side

    @property
    def actor(self) -> str:
        return self.names[0]


class HeldBack(Event, name="held_back"):
    """A fighter of the box's has nobody that it can or will attack."""

    actor: str


class WokeUp(Event, name="woke_up"):
    names: tuple[str, ...]
    health: int


class ItemUsed(Event, name="item_used"):
    actor: str
    item: str
    target: str
    thrown: bool = False

    @property
    def on_self(self) -> bool:
        return self.actor == self.target

    own_self = on_self


class StoryChanged(Event, name="story_changed"):
    """A stunt worked, and changes nothing but the story."""

    actor: str


class EndingTold(Event, name="ending_told"):
    ending: str


class ConditionGained(Event, name="condition_gained"):
    target: str
    condition: str


class ConditionTimed(Event, name="condition_timed"):
    target: str
    condition: str
    goes: int


class ConditionEnded(Event, name="condition_ended"):
    target: str
    condition: str


class IdeaTried(Event, name="idea_tried"):
    actor: str
    idea: str
    """In the player's own words."""
    retold: str
    """As it is said back: "you give the goblin your sandwich"."""


class TalkedRound(LeftPlay, name="talked_round"):
    """A monster is talked or tricked into leaving."""


class Tempted(Event, name="tempted"):
    target: str


class Inspired(Event, name="inspired"):
    names: tuple[str, ...]
    amount: int


class PowerUsed(Event, name="power_used"):
    actor: str
    power: str
    about: str


class PowerHinted(Event, name="power_hinted"):
    """A good moment for something special."""

    actor: str
    power: str


class PowerTold(Event, name="power_told"):
    actor: str
    power: str
    effect: str
    is_ready: bool


class Befriended(Event, name="befriended"):
    target: str


class LeftToTheBox(Event, name="left_to_the_box"):
    names: tuple[str, ...]


class FullHealthSet(Event, name="full_health_set"):
    target: str
    amount: int


class CoinsFound(Event, name="coins_found"):
    amount: int
    coin: str
    each: bool


class CoinsHeld(Event, name="coins_held"):
    """With no `target`, the whole party's."""

    target: str | None
    amount: int
    coin: str


class ShopOpened(Event, name="shop_opened"):
    funds: int
    coin: str


class OnSale(Event, name="on_sale"):
    item: str
    price: int
    coin: str


class Bought(Event, name="bought"):
    actor: str
    item: str
    count: int
    price: int
    coin: str
    helped: bool
    """Friends chipped in."""


class TrophyWon(Event, name="trophy_won"):
    trophy: str


class TrophiesListed(Event, name="trophies_listed"):
    trophies: tuple[str, ...]


class CanGrow(Event, name="can_grow"):
    names: tuple[str, ...]


class Grew(Event, name="grew"):
    target: str
    way: str


class GrowthKept(Event, name="growth_kept"):
    target: str


class NobodyPlays(Event, name="nobody_plays"):
    names: tuple[str, ...]


class MonstersDozedOff(Event, name="monsters_dozed_off"):
    monsters: tuple[str, ...]
