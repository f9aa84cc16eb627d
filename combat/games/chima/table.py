"""What a table file may say about CHIMA's fighters, items and house rules."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field, PlainValidator, model_validator

from combat.core.dice import parse_dice
from combat.core.table import (
    KEYWORD,
    MOST_HEALTH,
    ONE_OR_MORE,
    DiceText,
    Entry,
    Health,
    Item,
    Name,
    Names,
    Number,
    Section,
    Sentence,
    Stat,
    also_called,
)
from combat.games.chima.sheet import Record, Sheet, WeaponType
from combat.shared.frame import Frame

MOST_POINTS = 99
MOST_ATTACKS = 6


def _dice_or_amount(value: object) -> str | int:
    text = str(value).strip()
    if not text.isdecimal():
        return str(parse_dice(text))
    if len(text) > len(str(MOST_HEALTH)) or not int(text):
        raise ValueError(f"write dice like 1d6, or a number from 1 to {MOST_HEALTH}")
    return int(text)


Points = Annotated[Number, Field(ge=0, le=MOST_POINTS)]
Amount = Annotated[str | int, PlainValidator(_dice_or_amount)]
AdventureSkill = Annotated[
    Literal["stealth", "climbing", "jumping", "swimming", "tracking", "talking"], KEYWORD
]


class SkillLevels(Section):
    weapon: Points = also_called(
        "weapon",
        "weapon_skill",
        "swords",
        "sword",
        "axes",
        "hammers",
        "spears",
        "clubs",
        "daggers",
        default=0,
    )
    ranged: Points = also_called("ranged", "bows", "bow", "archery", "slings", default=0)
    spells: Points = also_called("spells", "spell", "spell_skill", "magic", default=0)
    dual_wield: Points = 0
    armour_pierce: Points = also_called("armour_pierce", "armor_pierce", default=0)
    shield_break: Points = 0
    willpower: Points = 0
    armour: Points = also_called("armour", "armor", default=0)
    parry: Points = 0
    block: Points = 0
    dodge: Points = 0
    flying: Points = 0
    stealth: Points = 0
    climbing: Points = 0
    jumping: Points = 0
    swimming: Points = 0
    tracking: Points = 0
    talking: Points = 0


class GearPoints(Section):
    right_hand: Points = also_called("right_hand", "weapon", default=0)
    left_hand: Points = 0
    projectile: Points = 0
    staff: Points = 0
    armour: Points = also_called("armour", "armor", default=0)
    special_weapon: Points = 0
    shield: Points = 0
    weapon_speed: Points = 0


_PARTS: dict[str, type[Section]] = {"skills": SkillLevels, "gear": GearPoints}


def _keys_of(section: type[Section]) -> set[object]:
    aliases = (field.validation_alias for field in section.model_fields.values())
    return {
        *section.model_fields,
        *(key for one in aliases if isinstance(one, AliasChoices) for key in one.choices),
    }


class ChimaEntry(Entry):
    strength: Points | None = None
    agility: Points | None = None
    stamina: Points | None = None
    intellect: Points | None = None
    spirit: Points | None = None
    health: Health | None = also_called("health", "hp", "health_points", "hearts")
    tribe: Name | None = None
    ability: Sentence = ""
    skills: SkillLevels | None = None
    flying: Points | None = None
    gear: GearPoints = Field(default={}, validate_default=True)
    weapon_type: Annotated[WeaponType, KEYWORD] = "light"
    damage: Amount | None = None
    attacks: Annotated[Number, Field(ge=1, le=MOST_ATTACKS)] = 1
    speed: Stat = 0
    potential: Stat | None = also_called("potential", "combat_potential", "attack")
    defense: Stat | None = also_called("defense", "defence")
    melee_defense: Stat | None = also_called("melee_defense", "melee_defence")
    ranged_defense: Stat | None = also_called("ranged_defense", "ranged_defence")
    magical_defense: Stat | None = also_called("magical_defense", "magical_defence")
    secret: bool | None = also_called("secret", "secret_defense", "secret_defence")
    charger: bool = also_called("charger", "charges", default=False)
    reckless: bool | None = also_called("reckless", "reckless_charge")
    wings: bool | None = None
    effects: Names = ()
    treasure: Names = ()

    @model_validator(mode="before")
    @classmethod
    def _skills_go_together(cls, keys: Any) -> Any:
        """A skill or a piece of gear is easily written beside the attributes."""
        strays = [key for key in keys if key not in _keys_of(cls)] if isinstance(keys, dict) else []
        for key in strays:
            homes = [f"{home} = {{ {key} = ... }}" for home, kind in _PARTS.items() if key in _keys_of(kind)]
            if homes:
                raise ValueError(f'write "{key}" as {" or ".join(homes)}')
        return keys


class ChimaItem(Item):
    heals: Amount | None = None
    speed: Points = 0
    effect: Name | None = None
    gear: GearPoints = Field(default={}, validate_default=True)
    flight: bool = False

    @property
    def is_healing(self) -> bool:
        return bool(self.heals)

    @property
    def used_up(self) -> bool:
        return bool(self.heals or self.speed or self.effect)


class HouseRules(Section):
    rounds: Annotated[Literal["quick", "full"], KEYWORD] = "quick"
    box_rolls_speed: bool = False
    speed_ties: Annotated[Literal["agility", "heroes"], KEYWORD] = "agility"
    secret_defenses: bool = also_called("secret_defenses", "secret_defences", default=True)
    health_per_stamina: Annotated[Number, Field(ge=1, le=10)] = 2
    wake_with: Health = 1
    critical_dice: DiceText = "1d6"
    reckless_multiplier: Annotated[Number, Field(ge=2, le=10)] = 3
    redirect_attacks: bool = True
    melee_reaches_flyers: bool = True
    usual_difficulty: Points = 7
    barred_skills: Annotated[tuple[AdventureSkill, ...], ONE_OR_MORE] = ("stealth", "tracking")
    treasure: Names = ("Healing Potion",)


ChimaGame = Frame[Sheet, Record, ChimaEntry, ChimaItem, HouseRules]
