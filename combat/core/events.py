"""What can happen in any game. Narration finds its lines by an event's name and fields."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from combat.core.state import Result


@dataclass(frozen=True)
class Event:
    """Each kind is declared with its name: `class Healed(Event, name="healed")`.

    Saves and lines files hold that name, so it stays the same when the class is renamed.
    """

    event_name: ClassVar[str] = "event"

    def __init_subclass__(cls, *, name: str) -> None:
        cls.event_name = name


@dataclass(frozen=True, kw_only=True)
class Attacked(Event, name="attacked"):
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


@dataclass(frozen=True, kw_only=True)
class Checked(Event, name="checked"):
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class LoadedFaceSkipped(Event, name="loaded_face_skipped"):
    """A face given in advance does not exist on the die whose turn it was."""

    face: int
    sides: int


@dataclass(frozen=True)
class BoxTurnBegan(Event, name="box_turn_began"):
    """The box starts to play for somebody. What follows is summed up rather than told in full."""


@dataclass(frozen=True)
class BoxTurnEnded(Event, name="box_turn_ended"):
    pass


@dataclass(frozen=True)
class LeftPlay(Event, name="left_play"):
    """A monster flees or a hero is knocked out. `by` dealt the last blow."""

    target: str
    by: str | None = None


@dataclass(frozen=True)
class CameBack(Event, name="came_back"):
    target: str


@dataclass(frozen=True)
class Healed(Event, name="healed"):
    target: str
    amount: int
    health_left: int


@dataclass(frozen=True)
class Hurt(Event, name="hurt"):
    """Damage with no attack roll."""

    target: str
    amount: int
    health_left: int


@dataclass(frozen=True)
class Appeared(Event, name="appeared"):
    names: tuple[str, ...]
    row: int


@dataclass(frozen=True)
class JoinedParty(Event, name="joined_party"):
    target: str


@dataclass(frozen=True)
class LeftParty(Event, name="left_party"):
    target: str


@dataclass(frozen=True)
class Renamed(Event, name="renamed"):
    target: str
    was: str = ""


@dataclass(frozen=True)
class PlayerAssigned(Event, name="player_assigned"):
    target: str
    player: str


@dataclass(frozen=True)
class PronounsSet(Event, name="pronouns_set"):
    target: str


@dataclass(frozen=True)
class NameLearnt(Event, name="name_learnt"):
    target: str
    spellings: int


@dataclass(frozen=True)
class ItemFound(Event, name="item_found"):
    target: str
    item: str


@dataclass(frozen=True)
class ItemGiven(Event, name="item_given"):
    actor: str
    target: str
    item: str


@dataclass(frozen=True)
class Skipped(Event, name="skipped"):
    actor: str


@dataclass(frozen=True)
class FightSet(Event, name="fight_set"):
    """The monsters are placed: time to set the scene."""

    encounter: str | None
    monsters: tuple[str, ...]
    opening: str = ""
    """The encounter's own opening line, if its author wrote one."""


@dataclass(frozen=True)
class FightEnded(Event, name="fight_ended"):
    result: Result


@dataclass(frozen=True)
class Returned(Event, name="returned"):
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class Rested(Event, name="rested"):
    pass


@dataclass(frozen=True)
class OptionSet(Event, name="option_set"):
    option: str
    mode: str


@dataclass(frozen=True)
class Invited(Event, name="invited"):
    """Whose go it is."""

    actor: str


@dataclass(frozen=True)
class NoFightYet(Event, name="no_fight_yet"):
    escaped: bool


@dataclass(frozen=True)
class Status(Event, name="status"):
    target: str
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Inventory(Event, name="inventory"):
    target: str
    items: tuple[str, ...]


@dataclass(frozen=True)
class WhoIsLeft(Event, name="who_is_left"):
    heroes: tuple[str, ...]
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class EncountersListed(Event, name="encounters_listed"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class Forecast(Event, name="forecast"):
    """How a fight went when it was played out many times."""

    fights: int
    won_in_ten: int
    turns: int
    """Goes that the heroes took, in the middle fight by length."""
    minutes: int
    verdict: Literal["easy", "fair", "hard", "too_hard"]


@dataclass(frozen=True)
class NearMiss(Event, name="near_miss"):
    """A table file's fighter got ordinary stats, and its name is a letter or two from a known one."""

    written: str
    likely: str


@dataclass(frozen=True)
class WhoIsHurt(Event, name="who_is_hurt"):
    """Nobody, or one of those who are."""

    target: str | None


@dataclass(frozen=True)
class ReachTold(Event, name="reach_told"):
    actor: str
    target: str | None
    can: bool
    within_reach: tuple[str, ...]


@dataclass(frozen=True)
class GoesTold(Event, name="goes_told"):
    """Who goes when. Until the first move of a fight settles it, `names` is whoever is invited to make it."""

    names: tuple[str, ...]
    settled: bool


@dataclass(frozen=True)
class PlayerUnassigned(Event, name="player_unassigned"):
    target: str
    player: str
