"""One attack, cantrip or spell, from the d20 to the hit points lost."""

from dataclasses import dataclass

from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.changes import catch_in_honey, close_in
from combat.games.tales_and_tails.darkness import credit
from combat.games.tales_and_tails.entries import HouseRules
from combat.games.tales_and_tails.harm import points_lost, roll_dice, set_hit_points
from combat.games.tales_and_tails.rolls import Attempt, Result, roll_d20
from combat.games.tales_and_tails.sheet import STYLE_STATS, Character, DamageType, Style, TalesPlay, is_active

HONEY_CATCHES_UP_TO = 5
"""Closing in across honey with a d20 this low leaves the attacker Stuck."""


@dataclass(frozen=True, kw_only=True)
class Blow:
    actor: str
    target: str
    style: Style
    damage: str
    damage_type: DamageType
    bonus: int | None = None
    casting: events.Casting | None = None


def weapon_blow(actor: Character, target: str, style: Style | None = None) -> Blow:
    build = actor.sheet.build
    return Blow(
        actor=actor.name,
        target=target,
        style=style or build.style,
        damage=build.damage,
        damage_type=build.damage_type,
        bonus=build.attack,
    )


def strike(play: TalesPlay, rules: HouseRules, blow: Blow, called: int | None = None) -> bool:
    """Roll to hit, and deal what follows."""
    sheet, terrain = play[blow.actor].sheet, play.record.terrain
    attempt = Attempt(
        actor=blow.actor,
        purpose=blow.casting or "attack",
        stat=STYLE_STATS[blow.style],
        dc=play[blow.target].sheet.dodge,
        bonus=blow.bonus,
        hindered="blinded" in sheet.conditions or (terrain == "mirrors" and blow.style == "magic"),
        called=called,
    )
    credit(play, blow.target, sheet.helped_by)
    result = roll_d20(play, rules, attempt)
    crossed = blow.style == "melee" and close_in(play, blow.actor, blow.target)
    land(play, rules, blow, result)
    if crossed and terrain == "honey" and result.face <= HONEY_CATCHES_UP_TO and is_active(play[blow.actor]):
        catch_in_honey(play, blow.actor)
    return result.passed


def land(play: TalesPlay, rules: HouseRules, blow: Blow, result: Result | None = None) -> None:
    """With no `result`, the blow needed no roll."""
    actor, target = play[blow.actor], play[blow.target]
    hit = result is None or result.passed
    damage_roll = lost = 0
    if hit or blow.casting == "spell":
        damage_roll = roll_dice(play, blow.damage, blow.actor, "damage")
        damage_roll += actor.sheet.stats[STYLE_STATS[blow.style]]
        damage_roll //= 1 if hit else 2
        lost = points_lost(rules, target, damage_roll, blow.damage_type)
    left = max(0, target.health - lost)
    usual = blow.casting is None and blow.style == actor.sheet.build.style
    play.tell(
        events.Struck(
            actor=blow.actor,
            target=blow.target,
            faces=(result.face,) if result else (),
            bonus=result.bonus if result else 0,
            needed=result.needed if result else None,
            hit=hit,
            damage=lost,
            health_left=left,
            weapon=actor.weapon if usual else "",
            style=blow.style,
            damage_type=blow.damage_type,
            casting=blow.casting,
            spare_face=result.spare_face if result else None,
            damage_roll=damage_roll,
            weak=lost > 0 and blow.damage_type in target.sheet.build.weaknesses,
            mettle=target.sheet.build.mettle,
        )
    )
    if lost:
        credit(play, blow.target, blow.actor)
        set_hit_points(play, rules, blow.target, left, blow.actor)
