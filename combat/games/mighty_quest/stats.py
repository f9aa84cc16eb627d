"""A fighter's numbers as they stand, and who can reach whom."""

from collections.abc import Sequence

from combat.games.mighty_quest.sheet import ATTRIBUTES, Attribute, Boost, Record, Sheet
from combat.games.mighty_quest.table import Character, HouseRules, QuestPlay
from combat.shared import taking_part

VENOM_PENALTY = 1


def from_items(sheet: Sheet, stat: str) -> int:
    total: int = getattr(sheet.worn, stat)
    for boost in sheet.boosts:
        total += getattr(boost, stat)
    return total


def venom_penalty(sheet: Sheet) -> int:
    return VENOM_PENALTY if sheet.venom else 0


def check_bonus(sheet: Sheet, attribute: Attribute) -> int:
    own: int = getattr(sheet, attribute)
    return own + from_items(sheet, attribute) - venom_penalty(sheet)


def attack_stat(sheet: Sheet) -> tuple[str, int]:
    if sheet.power is None and sheet.primary:
        return sheet.primary, getattr(sheet, sheet.primary)
    return "power", sheet.power or 0


def attack_from_items(sheet: Sheet) -> int:
    return from_items(sheet, "power") + (from_items(sheet, sheet.primary) if sheet.primary else 0)


def attack_bonus(sheet: Sheet) -> int:
    return attack_stat(sheet)[1] + attack_from_items(sheet) - venom_penalty(sheet)


def armour(rules: HouseRules, fighter: Character, friends: Sequence[Character]) -> int:
    """`friends` are those standing on the fighter's side."""
    auras = {
        friend.name if rules.auras_stack else friend.sheet.powers.aura: friend.sheet.powers.aura_armour
        for friend in friends
        if friend.sheet.powers.aura
    }
    return fighter.sheet.armour + from_items(fighter.sheet, "armour") + sum(auras.values())


def front_row(monsters: Sequence[Character]) -> int:
    """The nearest row with something solid in it. With only ghosts left, no row is in the way."""
    solid = [monster.row for monster in monsters if not monster.sheet.powers.ethereal]
    return min(solid) if solid else max((monster.row for monster in monsters), default=1)


def open_to_attack(rules: HouseRules, actor: Character, foes: Sequence[Character]) -> list[Character]:
    solid = [foe for foe in foes if not foe.sheet.powers.ethereal]
    if actor.side == "monsters" or actor.sheet.powers.ranged or not rules.rows_block:
        return solid
    front = front_row(solid)
    return [foe for foe in solid if foe.row == front]


def stuck_behind(rules: HouseRules, actor: Character, friends: Sequence[Character]) -> bool:
    if rules.back_rows_attack or actor.side == "heroes" or actor.sheet.powers.ranged:
        return False
    return actor.row > front_row(friends)


def source_of_sickness(play: QuestPlay) -> str | None:
    if play.in_fight:
        for fighter in play.fighters:
            if fighter.in_play and fighter.sheet.powers.sickness:
                return fighter.name
    return None


def party(play: QuestPlay) -> list[Character]:
    """As in any game, but never what has been summoned."""
    return [hero for hero in taking_part.party(play) if hero.sheet.summoner is None] or play.side("heroes")


def is_defensive(boost: Boost) -> bool:
    """Armour is counted in the other side's turns, and all else in the drinker's own (MQ-H12)."""
    return bool(boost.armour)


def has_a_go(record: Record, fighter: Character) -> bool:
    return (
        fighter.name not in record.done
        and fighter.is_standing
        and record.turn in (None, fighter.side)
        and not fighter.sheet.stun
        and fighter.sheet.powers.attacks
    )


def best_attribute(sheet: Sheet) -> Attribute:
    return max(ATTRIBUTES, key=lambda attribute: check_bonus(sheet, attribute))
