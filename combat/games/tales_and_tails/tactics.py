"""How the box plays creatures and companions, and how a forecast plays the party. It rolls nothing."""

from typing import TYPE_CHECKING

from combat.core.state import Order
from combat.games.tales_and_tails.sheet import (
    STYLE_STATS,
    Character,
    Record,
    TalesPlay,
    is_active,
    melee_pair,
)

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails

LOW_SHARE = 1 / 3
ONE_OFF_SPECIAL_ROUND = 2
"""A special that works once a fight is kept back until the heroes have had a go."""


def can_attack(record: Record, actor: Character, target: Character) -> bool:
    if actor.sheet.charmed_by == target.name or not is_active(target):
        return False
    close = melee_pair(actor.name, target.name) in record.melees
    return close or actor.sheet.can_move or actor.sheet.build.style != "melee"


def special_is_ready(creature: Character, round_now: int) -> bool:
    used, every = creature.sheet.special_used_in, creature.sheet.build.special.every
    return used is None or (every is not None and round_now >= used + every)


def choose(game: "TalesAndTails", play: TalesPlay, fighter: Character) -> Order:
    order = _for_hero(game, play, fighter) if fighter.side == "heroes" else _for_creature(play, fighter)
    action = "break_free" if "stuck" in fighter.sheet.conditions else "skip"
    return order or Order(action, {"actor": fighter.name})


def _aimed(action: str, actor: Character, target: Character) -> Order:
    return Order(action, {"actor": actor.name, "target": target.name})


def _is_low(fighter: Character) -> bool:
    return fighter.health <= fighter.max_health * LOW_SHARE


def _for_creature(play: TalesPlay, creature: Character) -> Order | None:
    record, special = play.record, creature.sheet.build.special
    heroes = [hero for hero in play.standing("heroes") if hero.name != creature.sheet.charmed_by]
    due = special.name and (special.every or _is_time_for_a_one_off(play))
    if heroes and due and special_is_ready(creature, record.round):
        return _aimed("special", creature, _in_rotation(record, creature, heroes))
    heroes = [hero for hero in heroes if can_attack(record, creature, hero)]
    return _aimed("attack", creature, _in_rotation(record, creature, heroes)) if heroes else None


def _is_time_for_a_one_off(play: TalesPlay) -> bool:
    """One special a round is enough to follow, and a boss's comes first."""
    now = play.record.round
    bosses = (one for one in play.standing("monsters") if is_active(one) and one.sheet.build.special.every)
    if any(boss.sheet.build.special.name and special_is_ready(boss, now) for boss in bosses):
        return False
    return now >= ONE_OFF_SPECIAL_ROUND and all(one.sheet.special_used_in != now for one in play.fighters)


def _in_rotation(record: Record, creature: Character, heroes: list[Character]) -> Character:
    """A different hero each round, sparing those who are low while there are others."""
    heroes = [hero for hero in heroes if not _is_low(hero)] or heroes
    place = record.order.index(creature.name) if creature.name in record.order else 0
    return heroes[(record.round + place) % len(heroes)]


def _for_hero(game: "TalesAndTails", play: TalesPlay, hero: Character) -> Order | None:
    if _is_low(hero):
        for item in filter(None, map(game.catalogue.items.find, hero.items)):
            if item.heals and not item.is_for_foes and not item.reusable:
                return Order("use_item", {"actor": hero.name, "item": item.name})
    foes = sorted(play.standing("monsters"), key=lambda foe: foe.health)
    stats, build = hero.sheet.stats, hero.sheet.build
    corrupted = next((foe for foe in foes if foe.sheet.darkness), None)
    if corrupted and (
        corrupted.health * 2 <= corrupted.max_health or stats.warm >= stats[STYLE_STATS[build.style]]
    ):
        return _aimed("break_darkness", hero, corrupted)
    target = next((foe for foe in foes if can_attack(play.record, hero, foe)), None)
    if target is None:
        return _aimed("break_darkness", hero, corrupted) if corrupted else None
    casts = build.style == "magic" and hero.sheet.progress.spells_cast < game.rules.spells
    return _aimed("spell" if casts else "attack", hero, target)
