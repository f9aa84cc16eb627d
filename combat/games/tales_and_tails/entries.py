"""What a table file can say about Tales & Tails."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from combat.core.table import (
    KEYWORD,
    ONE_OR_MORE,
    DiceText,
    Encounter,
    Entry,
    Health,
    Item,
    Name,
    Names,
    Number,
    Section,
    Stat,
    Table,
)
from combat.games.tales_and_tails.sheet import (
    MOST_HOPE,
    USUAL_SPEED,
    Condition,
    DamageType,
    Difficulty,
    StatName,
    Style,
    Terrain,
    Tier,
    TurnOrder,
)

MOST_DARKNESS = 99
MOST_DROPS = 999_999
MOST_SPARK = 999_999


def _also(**synonyms: str) -> BeforeValidator:
    return BeforeValidator(lambda word: synonyms.get(word, word) if isinstance(word, str) else word)


def _called(*names: str, default: Any = None) -> Any:
    return Field(default=default, validation_alias=AliasChoices(*names))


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
    defence: DefenceWord = _called("defence", "defense", default="swift")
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
    hp: Health | None = _called("hp", "health", "hit_points", "hearts")
    dodge: Stat | None = None
    mettle: Small | None = None
    attack: Stat | None = _called("attack", "attack_bonus")
    damage: DiceText | None = None
    damage_type: Type | None = _called("damage_type", "type")
    style: Annotated[Style, _also(spell="magic", magical="magic"), KEYWORD] = "melee"
    magic: Type = "lightning"
    weakness: Annotated[tuple[Type, ...], ONE_OR_MORE] = _called(
        "weakness", "weaknesses", "weak_to", default=()
    )
    speed: Annotated[Number, Field(ge=1, le=999)] = USUAL_SPEED
    tier: Annotated[Tier, KEYWORD] | None = None
    dp: Annotated[Number, Field(ge=0, le=MOST_DARKNESS)] | None = _called("dp", "darkness", "darkness_points")
    corrupted: bool | None = None
    special: Annotated[SpecialEntry, BeforeValidator(_named)] | None = None
    calling: Name | None = None
    abilities: Names = ()
    spark: Annotated[Number, Field(ge=0, le=MOST_SPARK)] = _called("spark", "spark_points", default=0)
    hope: Annotated[Number, Field(ge=0, le=MOST_HOPE)] = _called("hope", "hope_tokens", default=0)
    specks: Small = _called("specks", "shadow_specks", default=0)
    drops: Drops | None = _called("drops", "money")


class Gear(Item):
    heals: DiceText | None = None
    cures: bool = False
    condition: ConditionWord | None = None
    calms: Annotated[Number, Field(ge=0, le=MOST_DARKNESS)] = 0
    magical: bool = False
    reusable: bool = False
    loot: bool = False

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
