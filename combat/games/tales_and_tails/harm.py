"""Losing hit points, and what happens at none."""

from combat.core.dice import D6, parse_dice
from combat.core.events import CameBack
from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.changes import add_condition, change_progress
from combat.games.tales_and_tails.entries import HouseRules
from combat.games.tales_and_tails.rolls import defence, defensive_roll
from combat.games.tales_and_tails.sheet import Character, DamageType, TalesPlay

LEAST_DAMAGE = 1
WEAKNESS_FACTOR = 2


def roll_dice(play: TalesPlay, written: str, by: str, purpose: str) -> int:
    dice = parse_dice(written)
    return sum(play.roll(dice, by, purpose)) + dice.bonus


def points_lost(rules: HouseRules, target: Character, damage_roll: int, damage_type: DamageType) -> int:
    build = target.sheet.build
    factor = WEAKNESS_FACTOR if damage_type in build.weaknesses else 1
    if rules.weakness_before_mettle:
        return max(LEAST_DAMAGE, damage_roll * factor - build.mettle)
    return max(LEAST_DAMAGE, (damage_roll - build.mettle) * factor)


def set_hit_points(play: TalesPlay, rules: HouseRules, name: str, health: int, by: str | None) -> None:
    play.change(name, health=health)
    if health:
        return
    if play[name].side == "heroes":
        _gain_speck(play, rules, name, by)
    elif play[name].sheet.darkness:
        play.tell(events.WornOut(name))
    else:
        play.change(name, in_play=False)
        play.tell(events.GaveUp(name, by))


def sits_out(rules: HouseRules, hero: Character) -> bool:
    return hero.sheet.progress.specks >= rules.specks_to_sit_out


def set_specks(play: TalesPlay, rules: HouseRules, name: str, specks: int) -> None:
    """Fewer than before. A hero who was sitting out may come back."""
    was_out = sits_out(rules, play[name])
    change_progress(play, name, specks=specks)
    if was_out and not sits_out(rules, play[name]):
        play.change(name, in_play=True)
        play.tell(CameBack(name))


def _gain_speck(play: TalesPlay, rules: HouseRules, name: str, by: str | None) -> None:
    specks = play[name].sheet.progress.specks + 1
    health = min(sum(play.roll(D6, name, "recovery")), play[name].max_health)
    change_progress(play, name, specks=specks)
    play.change(name, health=health)
    play.tell(events.SpeckGained(name, specks, health))
    out = sits_out(rules, play[name])
    held = defensive_roll(play, rules, defence(name, "warm", rules.hold_fast_dc), matters=not out)
    if out:
        play.change(name, in_play=False)
        play.tell(events.SatOut(name, by))
    elif not held:
        add_condition(play, name, "sleepy")
