"""What a table file can say about Tales & Tails."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from combat.core.table import (
    KEYWORD,
    ONE_OR_MORE,
    DiceText,
    Encounter,
    Entry,
    Health,
    Item,
    Name,
    Number,
    Section,
    Stat,
    Table,
    also_called,
)
from combat.games.tales_and_tails.sheet import (
    MOST_HOPE,
    USUAL_SPEED,
    Condition,
    DamageType,
    Difficulty,
    Record,
    Sheet,
    StatName,
    Style,
    Terrain,
    Tier,
    TurnOrder,
)
from combat.shared.frame import Frame

MOST_DARKNESS = 99
MOST_DROPS = 999_999
MOST_SPARK = 999_999


def _also(**synonyms: str) -> BeforeValidator:
    return BeforeValidator(lambda word: synonyms.get(word, word) if isinstance(word, str) else word)


Type = Annotated[DamageType, _also(holy="radiant"), KEYWORD]
ConditionWord = Annotated[Condition, KEYWORD]
Drops = Annotated[Number, Field(ge=0, le=MOST_DROPS)]
Small = Annotated[Number, Field(ge=0, le=99)]
Dc = Annotated[Number, Field(ge=1, le=20)]
Rounds = Annotated[Number, Field(ge=2, le=99)]
DefenceWord = Annotated[
    StatName,
    _also(brace="might", dodge="swift", endure="brave", see_through="clever", sense="keen", hold_fast="warm"),
    KEYWORD,
]


class SpecialEntry(Section):
    name: Name
    defence: DefenceWord = also_called("defence", "defense", default="swift")
    difficulty: Annotated[Difficulty, KEYWORD] = "normal"
    damage: DiceText | None = None
    condition: ConditionWord | None = None
    everyone: bool = False
    every: Rounds | None = None


def _named(value: object) -> object:
    return {"name": value} if isinstance(value, str) else value


class Creature(Entry):
    might: Stat | None = None
    swift: Stat | None = None
    brave: Stat | None = None
    clever: Stat | None = None
    keen: Stat | None = None
    warm: Stat | None = None
    hp: Health | None = also_called("hp", "health", "hit_points", "hearts")
    dodge: Stat | None = None
    mettle: Small | None = None
    attack: Stat | None = also_called("attack", "attack_bonus")
    damage: DiceText | None = None
    damage_type: Type | None = also_called("damage_type", "type")
    style: Annotated[Style, _also(spell="magic", magical="magic"), KEYWORD] = "melee"
    magic: Type = "lightning"
    weakness: Annotated[tuple[Type, ...], ONE_OR_MORE] = also_called(
        "weakness", "weaknesses", "weak_to", default=()
    )
    speed: Annotated[Number, Field(ge=1, le=999)] = USUAL_SPEED
    tier: Annotated[Tier, KEYWORD] | None = None
    dp: Annotated[Number, Field(ge=0, le=MOST_DARKNESS)] | None = also_called(
        "dp", "darkness", "darkness_points"
    )
    corrupted: bool | None = None
    special: Annotated[SpecialEntry, BeforeValidator(_named)] | None = None
    calling: Name | None = None
    spark: Annotated[Number, Field(ge=0, le=MOST_SPARK)] = also_called("spark", "spark_points", default=0)
    hope: Annotated[Number, Field(ge=0, le=MOST_HOPE)] = also_called("hope", "hope_tokens", default=0)
    specks: Small = also_called("specks", "shadow_specks", default=0)
    drops: Drops | None = also_called("drops", "money")


class Gear(Item):
    heals: DiceText | None = None
    cures: bool = False
    condition: ConditionWord | None = None
    calms: Annotated[Number, Field(ge=0, le=MOST_DARKNESS)] = 0
    magical: bool = False
    reusable: bool = False
    loot: bool = False

    @property
    def is_healing(self) -> bool:
        return bool(self.heals) and not self.is_for_foes

    @property
    def is_for_foes(self) -> bool:
        return bool(self.calms) or self.condition not in (None, "inspired")


class HouseRules(Section):
    turn_order: Annotated[TurnOrder, _also(alternate="alternating", sides="alternating"), KEYWORD] = (
        "initiative"
    )
    ties: Annotated[Literal["ask", "heroes_first"], KEYWORD] = "ask"
    equal_succeeds: bool = True
    natural_rolls: bool = True
    weakness_before_mettle: bool = True
    darkness_dc: Dc = 12
    hold_fast_dc: Dc = 12
    specks_to_sit_out: Annotated[Number, Field(ge=1, le=99)] = 3
    rests_clear_specks: bool = True
    spells: Small = 2
    boss_special_every: Rounds = 3
    terrain: bool = True
    team_combos: bool = True
    hero_moves: bool = True


class Scene(Encounter[Creature]):
    terrain: Annotated[Terrain, KEYWORD] = "plain"


class TalesTable(Table[Creature, Gear, HouseRules]):
    encounters: Annotated[tuple[Scene, ...], ONE_OR_MORE] = ()


Tales = Frame[Sheet, Record, Creature, Gear, HouseRules]
