"""Everything about a game in progress, as one immutable value. Saves hold it as JSON."""

from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeVar

from combat.core.dice import DiceStream

MOST_FIGHTERS = 100

Side = Literal["heroes", "monsters"]
Pronouns = Literal["he", "she", "they", "it"]
Phase = Literal["between", "ready", "fighting", "escaped"]
"""No monsters; monsters placed but nobody has moved; under way; fled from monsters that are still there."""

Result = Literal["won", "escaped", "lost"]
""" "lost" is every hero out, after which the party gets away all the same."""
Working = Literal["loses_go", "hinders", "helps", "hides", "own"]
"""What a condition does. "own" leaves it to the game's own rule."""
FIGHT_PHASES: tuple[Phase, ...] = ("ready", "fighting")

Who = Annotated[str, "a fighter's name"]
"""Marks a stored name, so that it follows its fighter through a renaming."""

SheetT = TypeVar("SheetT")
RecordT = TypeVar("RecordT")


def other_side(side: Side) -> Side:
    return "monsters" if side == "heroes" else "heroes"


@dataclass(frozen=True)
class Lasting:
    """A condition with a count of the fighter's own goes that it has left."""

    condition: str
    goes: int
    effect: Working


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
    away: bool = False
    """Its player is not at the table. It has no go, cannot be attacked, and keeps everything."""
    spared: bool = False
    """The box's monsters leave it alone."""
    boost: int = 0
    """Added to its next attack or check."""
    sure: bool = False
    """Its next attack or check succeeds, whatever the dice show."""
    quiet_help: bool = False
    """Its rolls go better and monsters ease off, and nothing that is told shows it."""
    can_cheer: bool = False
    """It is down, and has not cheered yet in this round."""
    by_box: bool = False
    """A hero that nobody at the table plays."""
    lasting: tuple[Lasting, ...] = ()
    abilities: tuple[str, ...] = ()
    abilities_used: tuple[str, ...] = ()
    """A name for each use since the last fight ended."""
    reminded: bool = False
    """Of an ability, in this fight."""
    wins: int = 0
    grown: int = 0
    """How many times its player has chosen a way to grow."""
    coins: int = 0
    face: str = ""
    """The picture that its player chose."""
    noise: str = ""
    afraid_of: str = ""

    @property
    def is_standing(self) -> bool:
        return self.in_play and not self.away

    def is_under(self, effect: str) -> bool:
        return bool(self.lasting) and any(one.effect == effect for one in self.lasting)

    @property
    def wounds(self) -> int:
        return self.max_health - self.health


@dataclass(frozen=True, kw_only=True)
class Options:
    dice: Literal["box", "table"] = "box"
    monster_turns: Literal["auto", "leader"] = "auto"
    companions: Literal["auto", "players"] = "players"
    sums: Literal["by_level", "none", "told", "asked"] = "by_level"


@dataclass(frozen=True)
class StandIn:
    """A monster with `word` in its name or kind comes on with `name` in that word's place."""

    word: str
    name: str
    keeps_kind: bool = False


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
    result: Result | None = None
    """Of the last fight, until the next is set."""
    won: tuple[str, ...] = ()
    """Encounters that this party has won."""
    trophies: tuple[str, ...] = ()
    stand_ins: tuple[StandIn, ...] = ()
    last_goes: tuple[Who, ...] | None = None
    """In the last round before bed, the heroes who have yet to go."""

    @property
    def in_fight(self) -> bool:
        return self.phase in FIGHT_PHASES

    @property
    def fans(self) -> list[Fighter[SheetT]]:
        """The heroes who may cheer now."""
        return [hero for hero in self.side("heroes") if hero.can_cheer and not (hero.in_play or hero.away)]

    def find(self, name: str | None) -> Fighter[SheetT] | None:
        return next((fighter for fighter in self.fighters if fighter.name == name), None)

    def side(self, side: Side) -> list[Fighter[SheetT]]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def standing(self, side: Side) -> list[Fighter[SheetT]]:
        return [fighter for fighter in self.fighters if fighter.side == side and fighter.is_standing]
