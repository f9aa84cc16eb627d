"""From a table file's entry to a sheet, and back."""

from dataclasses import asdict, dataclass
from typing import TypeVar

from combat.core.catalogue import ContentError
from combat.games.tales_and_tails.sheet import (
    STATS,
    STYLE_STATS,
    Build,
    Character,
    Progress,
    Sheet,
    Special,
    Stats,
    Tier,
)
from combat.games.tales_and_tails.table import Creature, HouseRules

HERO_STATS = Stats(might=2, swift=2, brave=1, clever=1, keen=0, warm=0)
HERO_HP = 12
HERO_METTLE = 1
WEAPON_DAMAGE = "1d6"

ValueT = TypeVar("ValueT")


@dataclass(frozen=True)
class StandIn:
    hp: int
    dodge: int
    mettle: int
    attack: int
    damage: str
    darkness: int
    drops: int


STAND_INS: dict[Tier, StandIn] = {
    "easy": StandIn(hp=6, dodge=10, mettle=0, attack=2, damage="1d4", darkness=1, drops=6),
    "normal": StandIn(hp=12, dodge=12, mettle=1, attack=3, damage="1d6", darkness=2, drops=15),
    "boss": StandIn(hp=24, dodge=14, mettle=2, attack=4, damage="2d6", darkness=4, drops=120),
}


def hero_sheet(entry: Creature, rules: HouseRules) -> tuple[int, Sheet]:
    if entry.specks >= rules.specks_to_sit_out:
        raise ContentError(f"{entry.name} would sit out with {entry.specks} specks; lower the number")
    stats = _stats(entry, HERO_STATS)
    build = Build(
        style=entry.style,
        attack=entry.attack,
        damage=entry.damage or WEAPON_DAMAGE,
        damage_type=entry.damage_type or (entry.magic if entry.style == "magic" else "sharp"),
        magic=entry.magic,
        dodge=entry.dodge,
        mettle=_given(entry.mettle, HERO_METTLE),
        speed=entry.speed,
        weaknesses=entry.weakness,
        calling=entry.calling or "",
    )
    progress = Progress(
        spark=entry.spark,
        abilities=entry.abilities,
        hope=entry.hope,
        specks=entry.specks,
        drops=entry.drops or entry.coins,
    )
    return entry.hp or max(1, HERO_HP + stats.brave), Sheet(stats=stats, build=build, progress=progress)


def creature_sheet(entry: Creature, rules: HouseRules) -> tuple[int, Sheet]:
    tier = entry.tier or ("boss" if entry.boss else "normal")
    usual = STAND_INS[tier]
    damage = entry.damage or usual.damage
    build = Build(
        style=entry.style,
        attack=_given(entry.attack, _given(getattr(entry, STYLE_STATS[entry.style]), usual.attack)),
        damage=damage,
        damage_type=entry.damage_type or (entry.magic if entry.style == "magic" else "blunt"),
        magic=entry.magic,
        dodge=_given(entry.dodge, usual.dodge),
        mettle=_given(entry.mettle, usual.mettle),
        speed=entry.speed,
        weaknesses=entry.weakness,
        tier=tier,
        special=_special(entry, damage, rules.boss_special_every if tier == "boss" else None),
    )
    darkness = 0 if entry.corrupted is False else _given(entry.dp, usual.darkness if entry.corrupted else 0)
    progress = Progress(drops=_given(entry.drops, usual.drops))
    sheet = Sheet(stats=_stats(entry, Stats()), build=build, progress=progress, darkness=darkness)
    return entry.hp or usual.hp, sheet


def hero_keys(hero: Character) -> dict[str, object]:
    """The table-file keys that make this hero again."""
    build, progress = hero.sheet.build, hero.sheet.progress
    optional = {
        "calling": build.calling,
        "abilities": list(progress.abilities),
        "weakness": list(build.weaknesses),
        "spark": progress.spark,
        "hope": progress.hope,
        "drops": progress.drops,
    }
    fixed = {"attack": build.attack, "dodge": build.dodge}
    return {
        **asdict(hero.sheet.stats),
        "hp": hero.max_health,
        **{
            key: getattr(build, key) for key in ("mettle", "style", "damage", "damage_type", "magic", "speed")
        },
        **{key: value for key, value in fixed.items() if value is not None},
        **{key: value for key, value in optional.items() if value},
    }


def _given(value: ValueT | None, otherwise: ValueT) -> ValueT:
    return otherwise if value is None else value


def _stats(entry: Creature, usual: Stats) -> Stats:
    return Stats(**{stat: _given(getattr(entry, stat), usual[stat]) for stat in STATS})


def _special(entry: Creature, damage: str, every: int | None) -> Special:
    """One that says nothing of its effect does the creature's usual damage."""
    if (own := entry.special) is None:
        return Special(damage=damage, every=every)
    return Special(
        name=own.name,
        defence=own.defence,
        difficulty=own.difficulty,
        damage=own.damage or (None if own.condition else damage),
        condition=own.condition,
        everyone=own.everyone,
        every=own.every or every,
    )
