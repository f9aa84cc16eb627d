"""How the box plays creatures and companions, and how a forecast plays the party. It rolls nothing."""

from combat.core.state import Order
from combat.games.tales_and_tails.sheet import (
    STYLE_STATS,
    Character,
    Record,
    TalesPlay,
    is_active,
)
from combat.games.tales_and_tails.stats import can_attack, special_is_ready
from combat.games.tales_and_tails.table import Tales
from combat.shared.items import carried
from combat.shared.moves import aimed
from combat.shared.taking_part import fair_game

LOW_SHARE = 1 / 3
ONE_OFF_SPECIAL_ROUND = 2
"""A special that works once a fight is kept back until the heroes have had a go."""


def choose(game: Tales, play: TalesPlay, fighter: Character) -> Order:
    order = _for_hero(game, play, fighter) if fighter.side == "heroes" else _for_creature(play, fighter)
    action = "break_free" if "stuck" in fighter.sheet.conditions else "skip"
    return order or Order(action, {"actor": fighter.name})


def _is_low(fighter: Character) -> bool:
    return fighter.health <= fighter.max_health * LOW_SHARE


def _for_creature(play: TalesPlay, creature: Character) -> Order | None:
    record, special = play.record, creature.sheet.build.special
    heroes = [hero for hero in fair_game(play.standing("heroes")) if hero.name != creature.sheet.charmed_by]
    due = special.name and (special.every or _is_time_for_a_one_off(play))
    if heroes and due and special_is_ready(creature, record.round):
        return aimed("special", creature, _in_rotation(record, creature, heroes))
    heroes = [hero for hero in heroes if can_attack(record, creature, hero)]
    return aimed("attack", creature, _in_rotation(record, creature, heroes)) if heroes else None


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


def _for_hero(game: Tales, play: TalesPlay, hero: Character) -> Order | None:
    if _is_low(hero):
        for item in carried(game.catalogue, hero.items):
            if item.heals and not item.is_for_foes and not item.reusable:
                return Order("use_item", {"actor": hero.name, "item": item.name})
    foes = sorted(play.standing("monsters"), key=lambda foe: foe.health)
    stats, build = hero.sheet.stats, hero.sheet.build
    corrupted = next((foe for foe in foes if foe.sheet.darkness), None)
    if corrupted and (
        corrupted.health * 2 <= corrupted.max_health or stats.warm >= stats[STYLE_STATS[build.style]]
    ):
        return aimed("break_darkness", hero, corrupted)
    target = next((foe for foe in foes if can_attack(play.record, hero, foe)), None)
    if target is None:
        return aimed("break_darkness", hero, corrupted) if corrupted else None
    casts = build.style == "magic" and hero.sheet.progress.spells_cast < game.rules.spells
    return aimed("spell" if casts else "attack", hero, target)
