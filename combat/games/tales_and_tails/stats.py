"""What follows from the sheets and the record as they stand."""

from combat.games.tales_and_tails.sheet import Character, DamageType, Record, is_active
from combat.games.tales_and_tails.table import HouseRules

LEAST_DAMAGE = 1
WEAKNESS_FACTOR = 2
EASIER_WHEN_TIRED = 2


def points_lost(rules: HouseRules, target: Character, damage_roll: int, damage_type: DamageType) -> int:
    build = target.sheet.build
    factor = WEAKNESS_FACTOR if damage_type in build.weaknesses else 1
    if rules.weakness_before_mettle:
        return max(LEAST_DAMAGE, damage_roll * factor - build.mettle)
    return max(LEAST_DAMAGE, (damage_roll - build.mettle) * factor)


def sits_out(rules: HouseRules, hero: Character) -> bool:
    return hero.sheet.progress.specks >= rules.specks_to_sit_out


def darkness_dc(rules: HouseRules, creature: Character) -> int:
    return rules.darkness_dc - EASIER_WHEN_TIRED * (creature.health * 2 <= creature.max_health)


def alternates(rules: HouseRules, record: Record) -> bool:
    return (record.turn_order or rules.turn_order) == "alternating"


def are_close(record: Record, one: str, other: str) -> bool:
    return (one, other) in record.melees or (other, one) in record.melees


def can_attack(record: Record, actor: Character, target: Character) -> bool:
    if actor.sheet.charmed_by == target.name or not is_active(target):
        return False
    close = are_close(record, actor.name, target.name)
    return close or actor.sheet.can_move or actor.sheet.build.style != "melee"


def special_is_ready(creature: Character, round_now: int) -> bool:
    used, every = creature.sheet.special_used_in, creature.sheet.build.special.every
    return used is None or (every is not None and round_now >= used + every)
