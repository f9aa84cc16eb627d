"""What can happen in any game. Narration finds its lines by an event's class and fields."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True, kw_only=True)
class Attacked(Event):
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
class Checked(Event):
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
class DiceRolled(Event):
    faces: tuple[int, ...]
    bonus: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


@dataclass(frozen=True)
class LoadedFaceSkipped(Event):
    """A face given in advance does not exist on the die whose turn it was."""

    face: int
    sides: int


@dataclass(frozen=True)
class BoxTurnBegan(Event):
    """The box starts to play for somebody. What follows is summed up rather than told in full."""


@dataclass(frozen=True)
class BoxTurnEnded(Event):
    pass


@dataclass(frozen=True)
class LeftPlay(Event):
    """A monster flees or a hero is knocked out. `by` dealt the last blow."""

    target: str
    by: str | None = None


@dataclass(frozen=True)
class CameBack(Event):
    target: str


@dataclass(frozen=True)
class Healed(Event):
    target: str
    amount: int
    health_left: int


@dataclass(frozen=True)
class Hurt(Event):
    """Damage with no attack roll."""

    target: str
    amount: int
    health_left: int


@dataclass(frozen=True)
class Appeared(Event):
    names: tuple[str, ...]
    row: int


@dataclass(frozen=True)
class JoinedParty(Event):
    target: str


@dataclass(frozen=True)
class LeftParty(Event):
    target: str


@dataclass(frozen=True)
class Renamed(Event):
    target: str


@dataclass(frozen=True)
class PlayerAssigned(Event):
    target: str
    player: str


@dataclass(frozen=True)
class PronounsSet(Event):
    target: str


@dataclass(frozen=True)
class NameLearnt(Event):
    target: str
    spellings: int


@dataclass(frozen=True)
class ItemFound(Event):
    target: str
    item: str


@dataclass(frozen=True)
class ItemGiven(Event):
    actor: str
    target: str
    item: str


@dataclass(frozen=True)
class Skipped(Event):
    actor: str


@dataclass(frozen=True)
class FightSet(Event):
    """The monsters are placed: time to set the scene."""

    encounter: str | None
    monsters: tuple[str, ...]
    opening: str = ""
    """The encounter's own opening line, if its author wrote one."""


@dataclass(frozen=True)
class FightEnded(Event):
    result: Literal["won", "escaped", "lost"]
    """ "lost" is every hero out, after which the party gets away all the same."""


@dataclass(frozen=True)
class Returned(Event):
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class Rested(Event):
    pass


@dataclass(frozen=True)
class OptionSet(Event):
    option: str
    mode: str


@dataclass(frozen=True)
class Invited(Event):
    """Whose go it is."""

    actor: str


@dataclass(frozen=True)
class NoFightYet(Event):
    escaped: bool


@dataclass(frozen=True)
class Status(Event):
    target: str
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Inventory(Event):
    target: str
    items: tuple[str, ...]


@dataclass(frozen=True)
class WhoIsLeft(Event):
    heroes: tuple[str, ...]
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class EncountersListed(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class Forecast(Event):
    """How a fight went when it was played out many times."""

    fights: int
    won_in_ten: int
    turns: int
    """Goes that the heroes took, in the middle fight by length."""
    minutes: int
    verdict: Literal["easy", "fair", "hard", "too_hard"]
