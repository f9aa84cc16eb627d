"""Combat potential, defense, Speed and damage, each as the parts that add up to it."""

from combat.core.dice import D6, TWO_D6, Dice, parse_dice
from combat.games.chima.sheet import ChimaFighter, Mode, Record, Sheet
from combat.games.chima.table import ChimaGame

Parts = dict[str, int]
TOTAL = "total"
"""The only part of a sum that was given whole."""

NO_BONUS_UP_TO = 10
LEVEL_TO_FIGHT = 3
LEVEL_TO_SWOOP = 4


def bonus(attribute: int) -> int:
    return max(0, attribute - NO_BONUS_UP_TO)


def potential(sheet: Sheet, mode: Mode, foe: Sheet | None) -> Parts:
    if sheet.potential is not None:
        return {TOTAL: sheet.potential}
    skills, gear = sheet.skills, sheet.gear
    own_weapon = mode == sheet.usual_mode
    weapon_skill = skills.weapon if own_weapon else 0
    if mode == "magical":
        return {
            "intellect": bonus(sheet.intellect),
            "spirit": bonus(sheet.spirit),
            "spells_skill": max(skills.spells, weapon_skill),
            "willpower_skill": skills.willpower,
            "staff": gear.staff,
        }
    in_hand = own_weapon and sheet.weapon_type != "unarmed"
    against_gear = {
        "armour_pierce_skill": skills.armour_pierce if foe and foe.gear.armour else 0,
        "shield_break_skill": skills.shield_break if foe and foe.gear.shield else 0,
    }
    if mode == "ranged":
        return {
            "agility": bonus(sheet.agility),
            "weapon_skill": max(skills.ranged, weapon_skill),
            **against_gear,
            "right_hand": gear.right_hand if in_hand else 0,
            "projectile": gear.projectile,
        }
    return {
        "strength": bonus(sheet.strength),
        "agility": bonus(sheet.agility),
        "weapon_skill": weapon_skill,
        "dual_wield_skill": skills.dual_wield if in_hand and gear.left_hand else 0,
        **against_gear,
        "right_hand": gear.right_hand if in_hand else 0,
        "left_hand": gear.left_hand,
    }


def defense(sheet: Sheet, mode: Mode, *, room_to_fly: bool) -> Parts:
    total = getattr(sheet, f"{mode}_defense")
    if total is not None:
        return {TOTAL: total}
    skills, gear = sheet.skills, sheet.gear
    if mode == "magical":
        return {
            "intellect": bonus(sheet.intellect),
            "spirit": bonus(sheet.spirit),
            "willpower_skill": skills.willpower,
        }
    against_either = {
        "agility": bonus(sheet.agility),
        "armour_skill": skills.armour if gear.armour else 0,
        "block_skill": skills.block if gear.shield else 0,
        "dodge_skill": skills.dodge,
        "flying_skill": skills.flying if sheet.airborne and room_to_fly else 0,
        "shield": gear.shield,
    }
    if mode == "ranged":
        return against_either
    return {
        "stamina": bonus(sheet.stamina),
        **against_either,
        "parry_skill": skills.parry if sheet.weapon_type in ("light", "heavy") or gear.left_hand else 0,
        "armour": gear.armour,
        "special_weapon": gear.special_weapon,
    }


def speed(sheet: Sheet) -> Parts:
    return {
        "agility": bonus(sheet.agility),
        "intellect": bonus(sheet.intellect),
        "quickness": sheet.speed,
        "potion": sheet.haste,
        "weapon_speed": sheet.gear.weapon_speed,
    }


def as_dice(amount: str | int) -> Dice:
    """A fixed amount is no dice and a bonus."""
    return Dice(0, D6.sides, amount) if isinstance(amount, int) else parse_dice(amount)


def damage(sheet: Sheet, mode: Mode) -> Dice:
    """The `damage` on a sheet is its own weapon's, or every attack's where the potential is a total."""
    heavy = mode == "melee" and sheet.weapon_type == "heavy"
    dice = TWO_D6 if heavy else D6
    if sheet.damage is not None and (mode == sheet.usual_mode or sheet.potential is not None):
        dice = as_dice(sheet.damage)
    if heavy or mode == "magical":
        return Dice(dice.count, dice.sides, dice.bonus + bonus(sheet.strength if heavy else sheet.intellect))
    return dice


def can_fly(sheet: Sheet, level: int) -> bool:
    return (sheet.wings or sheet.flying_gear) and sheet.skills.flying >= level


def reaches(game: ChimaGame, actor: ChimaFighter, target: ChimaFighter, mode: Mode) -> bool:
    if game.rules.melee_reaches_flyers or mode != "melee":
        return True
    return actor.sheet.airborne or not target.sheet.airborne


def _first_set(*choices: bool | None) -> bool:
    return next(choice for choice in choices if choice is not None)


def plays_full_rounds(game: ChimaGame, record: Record) -> bool:
    return _first_set(record.full_rounds, game.rules.rounds == "full")


def box_rolls_speed(game: ChimaGame, record: Record) -> bool:
    return _first_set(record.box_rolls_speed, game.rules.box_rolls_speed)


def defense_is_secret(game: ChimaGame, record: Record, fighter: ChimaFighter) -> bool:
    if fighter.side == "heroes":
        return False
    return _first_set(record.secret_defenses, fighter.sheet.secret, game.rules.secret_defenses)
