"""What can happen in any game. Narration finds its lines by an event's name and fields."""

from typing import ClassVar, Literal, dataclass_transform

from combat.core.state import Result
from combat.core.value import Value


@dataclass_transform(frozen_default=True)
class Event(Value):
    """Each kind is a frozen dataclass, declared with its name: `class Healed(Event, name="healed")`.

    Saves and lines files hold that name, so it stays the same when the class is renamed.
    """

    event_name: ClassVar[str] = "event"

    def __init_subclass__(cls, *, name: str, kw_only: bool = False) -> None:
        cls.event_name = name
        super().__init_subclass__(kw_only=kw_only)


class Attacked(Event, name="attacked", kw_only=True):
    """One attack roll and what came of it. A game may subclass it to add detail."""

    actor: str
    target: str
    faces: tuple[int, ...]
    """The dice that counted; none if no roll was needed."""
    bonus: int
    needed: int | None
    """The least total that hits; None when it is a secret."""
    hit: bool
    damage: int
    health_left: int
    weapon: str = ""
    critical: bool = False

    @property
    def die(self) -> int:
        return sum(self.faces)

    @property
    def total(self) -> int:
        return self.die + self.bonus

    @property
    def margin(self) -> int | None:
        """-1 is the nearest miss and 0 the narrowest hit."""
        return None if self.needed is None else self.total - self.needed


class Checked(Event, name="checked", kw_only=True):
    """A roll against a difficulty."""

    actor: str
    faces: tuple[int, ...]
    bonus: int
    needed: int
    passed: bool

    @property
    def die(self) -> int:
        return sum(self.faces)

    @property
    def total(self) -> int:
        return self.die + self.bonus


class CoinFlipped(Event, name="coin_flipped"):
    face: str


class DiceRolled(Event, name="dice_rolled"):
    faces: tuple[int, ...]
    bonus: int
    """Less any dice that are taken off."""
    dropped: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    """Of the die that showed each of `faces`."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


class LoadedFaceSkipped(Event, name="loaded_face_skipped"):
    """A face given in advance does not exist on the die whose turn it was."""

    face: int
    sides: int


class BoxTurnBegan(Event, name="box_turn_began"):
    """The box starts to play for somebody. What follows is summed up rather than told in full."""


class BoxTurnEnded(Event, name="box_turn_ended"):
    pass


class LeftPlay(Event, name="left_play"):
    """A monster flees or a hero is knocked out. `by` dealt the last blow."""

    target: str
    by: str | None = None


class CameBack(Event, name="came_back"):
    target: str


class Healed(Event, name="healed"):
    target: str
    amount: int
    health_left: int


class Hurt(Event, name="hurt"):
    """Damage with no attack roll."""

    target: str
    amount: int
    health_left: int


class Appeared(Event, name="appeared"):
    names: tuple[str, ...]
    row: int


class JoinedParty(Event, name="joined_party"):
    target: str


class LeftParty(Event, name="left_party"):
    target: str


class Renamed(Event, name="renamed"):
    target: str
    was: str = ""


class PlayerAssigned(Event, name="player_assigned"):
    target: str
    player: str


class PronounsSet(Event, name="pronouns_set"):
    target: str


class NameLearnt(Event, name="name_learnt"):
    target: str
    spellings: int


class ItemFound(Event, name="item_found"):
    target: str
    item: str


class ItemGiven(Event, name="item_given"):
    actor: str
    target: str
    item: str


class Skipped(Event, name="skipped"):
    actor: str


class FightSet(Event, name="fight_set"):
    """The monsters are placed: time to set the scene."""

    encounter: str | None
    monsters: tuple[str, ...]
    opening: str = ""
    """The encounter's own opening line, if its author wrote one."""


class FightEnded(Event, name="fight_ended"):
    result: Result


class Returned(Event, name="returned"):
    monsters: tuple[str, ...]


class Rested(Event, name="rested"):
    pass


class OptionSet(Event, name="option_set"):
    option: str
    mode: str


class Invited(Event, name="invited"):
    """Whose go it is."""

    actor: str


class NoFightYet(Event, name="no_fight_yet"):
    escaped: bool


class Status(Event, name="status"):
    target: str
    conditions: tuple[str, ...]


class Inventory(Event, name="inventory"):
    target: str
    items: tuple[str, ...]


class WhoIsLeft(Event, name="who_is_left"):
    heroes: tuple[str, ...]
    monsters: tuple[str, ...]


class EncountersListed(Event, name="encounters_listed"):
    names: tuple[str, ...]


class Forecast(Event, name="forecast"):
    """How a fight went when it was played out many times."""

    fights: int
    won_in_ten: int
    turns: int
    """Goes that the heroes took, in the middle fight by length."""
    minutes: int
    verdict: Literal["easy", "fair", "hard", "too_hard"]


class NearMiss(Event, name="near_miss"):
    """A table file's fighter got ordinary stats, and its name is a letter or two from a known one."""

    written: str
    likely: str


class WhoIsHurt(Event, name="who_is_hurt"):
    """Nobody, or one of those who are."""

    target: str | None


class ReachTold(Event, name="reach_told"):
    actor: str
    target: str | None
    can: bool
    within_reach: tuple[str, ...]


class GoesTold(Event, name="goes_told"):
    """Who goes when. Until the first move of a fight settles it, `names` is whoever is invited to make it."""

    names: tuple[str, ...]
    settled: bool


class PlayerUnassigned(Event, name="player_unassigned"):
    target: str
    player: str
