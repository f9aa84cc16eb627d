"""What Tales & Tails knows about a fighter and about the table. Saves hold these as JSON."""

from dataclasses import dataclass
from typing import Literal, get_args

from combat.core.play import Play
from combat.core.state import Fighter, Order, State, Who

StatName = Literal["might", "swift", "brave", "clever", "keen", "warm"]
Style = Literal["melee", "ranged", "magic"]
DamageType = Literal[
    "blunt", "sharp", "fire", "ice", "lightning", "water", "earth", "air", "radiant", "shadow"
]
Condition = Literal["stuck", "sleepy", "charmed", "frozen", "blinded", "inspired"]
Difficulty = Literal["easy", "normal", "hard", "heroic"]
Tier = Literal["easy", "normal", "boss"]
Terrain = Literal["plain", "honey", "mirrors", "wind"]
TurnOrder = Literal["initiative", "alternating"]

STATS: tuple[StatName, ...] = get_args(StatName)
GROWTH = dict(zip(("stronger", "faster", "braver", "cleverer", "sharper", "kinder"), STATS, strict=True))
STYLE_STATS: dict[Style, StatName] = {"melee": "might", "ranged": "swift", "magic": "clever"}
DIFFICULTIES: dict[str, int] = {"easy": 10, "normal": 12, "hard": 15, "heroic": 18}
BASE_DODGE = 10
DEFEND_BONUS = 2
MOST_HOPE = 5
SPARK_A_LEVEL = 250
USUAL_SPEED = 30


@dataclass(frozen=True, kw_only=True)
class Stats:
    might: int = 0
    swift: int = 0
    brave: int = 0
    clever: int = 0
    keen: int = 0
    warm: int = 0

    def __getitem__(self, stat: StatName) -> int:
        value: int = getattr(self, stat)
        return value


@dataclass(frozen=True, kw_only=True)
class Special:
    """A creature's special ability. Its victims make a defensive roll."""

    name: str = ""
    defence: StatName = "swift"
    difficulty: Difficulty = "normal"
    damage: str | None = None
    condition: Condition | None = None
    everyone: bool = False
    every: int | None = None
    """Rounds until it is ready again. None is once a fight."""


@dataclass(frozen=True, kw_only=True)
class Build:
    """The numbers that no fight changes."""

    style: Style = "melee"
    attack: int | None = None
    """None follows the stat of the attack's style."""
    damage: str = "1d6"
    damage_type: DamageType = "sharp"
    magic: DamageType = "lightning"
    dodge: int | None = None
    """None follows Swift."""
    mettle: int = 1
    speed: int = USUAL_SPEED
    weaknesses: tuple[DamageType, ...] = ()
    tier: Tier = "normal"
    special: Special = Special()
    calling: str = ""


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What a hero carries from fight to fight."""

    spark: int = 0
    stat_picks: int = 0
    """Levels whose stat has not been picked yet."""
    abilities: tuple[str, ...] = ()
    hope: int = 0
    specks: int = 0
    drops: int = 0
    spells_cast: int = 0
    hero_move_used: bool = False

    @property
    def level(self) -> int:
        return 1 + self.spark // SPARK_A_LEVEL


@dataclass(frozen=True, kw_only=True)
class Sheet:
    stats: Stats = Stats()
    build: Build = Build()
    progress: Progress = Progress()
    darkness: int = 0
    reached_by: tuple[Who, ...] = ()
    """The heroes who earn a Hope Token when this creature is freed."""
    is_freed: bool = False
    conditions: tuple[Condition, ...] = ()
    charmed_by: Who | None = None
    helped_by: Who | None = None
    defending: bool = False
    in_combo: bool = False
    special_used_in: int | None = None

    @property
    def dodge(self) -> int:
        score = BASE_DODGE + self.stats.swift if self.build.dodge is None else self.build.dodge
        return score + DEFEND_BONUS * self.defending

    @property
    def can_move(self) -> bool:
        return "stuck" not in self.conditions and "frozen" not in self.conditions


@dataclass(frozen=True, kw_only=True)
class Go:
    """The turn in hand."""

    name: Who
    feet_moved: int = 0
    quick_action_used: bool = False
    has_acted: bool = False


@dataclass(frozen=True, kw_only=True)
class Record:
    round: int = 1
    order: tuple[Who, ...] = ()
    acted: tuple[Who, ...] = ()
    go: Go | None = None
    last_go: Go | None = None
    """What is left of the last hero's, until another hero does something (TT-H24)."""
    plan: Order | None = None
    """The command that opened the fight, kept until its fighter's go."""
    melees: tuple[tuple[Who, Who], ...] = ()
    """Pairs who are already fighting at close quarters."""
    terrain: Terrain = "plain"
    turn_order: TurnOrder | None = None
    """Chosen aloud. None follows the house rules."""
    snack_breaks: int = 0
    purse: int = 0
    extras_found: int = 0


Character = Fighter[Sheet]
TalesPlay = Play[Sheet, Record]
TalesState = State[Sheet, Record]


def is_active(fighter: Character) -> bool:
    """A corrupted creature with no hit points stays in play until it is freed, but does nothing."""
    return fighter.is_standing and fighter.health > 0
