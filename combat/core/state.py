"""Everything about a game in progress, as one immutable value. Saves hold it as JSON."""

from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeVar

from combat.core.dice import DiceStream

MOST_FIGHTERS = 100

Side = Literal["heroes", "monsters"]
Pronouns = Literal["he", "she", "they", "it"]
Phase = Literal["between", "ready", "fighting", "escaped"]
"""No monsters; monsters placed but nobody has moved; under way; fled from monsters that are still there."""

Who = Annotated[str, "a fighter's name"]
"""Marks a stored name, so that it follows its fighter through a renaming."""

SheetT = TypeVar("SheetT")
RecordT = TypeVar("RecordT")


def other_side(side: Side) -> Side:
    return "monsters" if side == "heroes" else "heroes"


@dataclass(frozen=True, kw_only=True)
class Fighter(Generic[SheetT]):
    name: str
    """Unique at the table: "Goblin 2"."""
    group: str
    """The name without its number: "Goblin"."""
    kind: str
    """The creature whose stats it started from."""
    side: Side
    health: int
    max_health: int
    sheet: SheetT
    """What only this game knows about a fighter."""
    in_play: bool = True
    row: int = 1
    companion: bool = False
    boss: bool = False
    takes_the: bool = False
    """ "The Knight", but not "the Zoë"."""
    pronouns: Pronouns = "they"
    weapon: str = ""
    items: tuple[str, ...] = ()
    player: str | None = None
    sounds_like: tuple[str, ...] = ()
    listed_as: str = ""
    """The name that a table file knows it by, once it has been renamed aloud."""
    looks: tuple[str, ...] = ()
    """Words that describe it, as in "the prickly one"."""
    attacker: Who | None = None
    """Who last hit it in this fight, or failing that, last tried to."""

    @property
    def wounds(self) -> int:
        return self.max_health - self.health


@dataclass(frozen=True, kw_only=True)
class Options:
    dice: Literal["box", "table"] = "box"
    monster_turns: Literal["auto", "leader"] = "auto"
    companions: Literal["auto", "players"] = "players"


@dataclass(frozen=True)
class Order:
    """A command as plain data: what to do, and the slots that say who and how."""

    action: str
    slots: dict[str, str | int] = field(default_factory=dict)

    def with_slot(self, slot: str, value: str | int) -> "Order":
        return Order(self.action, {**self.slots, slot: value})


@dataclass(frozen=True, kw_only=True)
class State(Generic[SheetT, RecordT]):
    fighters: tuple[Fighter[SheetT], ...]
    record: RecordT
    """What only this game keeps track of: turns, rounds, the party's purse."""
    dice: DiceStream
    phase: Phase = "between"
    options: Options = Options()
    encounter: str | None = None
    last_target: str | None = None
    """Whom "it" and "him" mean."""
    aside: tuple[Fighter[SheetT], ...] = ()
    """Heroes who have left the party, whole, the latest last."""

    def find(self, name: str | None) -> Fighter[SheetT] | None:
        return next((fighter for fighter in self.fighters if fighter.name == name), None)

    def side(self, side: Side) -> list[Fighter[SheetT]]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def standing(self, side: Side) -> list[Fighter[SheetT]]:
        return [fighter for fighter in self.fighters if fighter.side == side and fighter.in_play]
