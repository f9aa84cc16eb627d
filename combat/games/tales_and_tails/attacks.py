"""One attack, cantrip or spell, from the d20 to the hit points lost."""

from dataclasses import dataclass

from combat.core.dice import D6, parse_dice
from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.effects import (
    add_condition,
    catch_in_honey,
    change_progress,
    close_in,
    credit,
)
from combat.games.tales_and_tails.rolls import Attempt, defence, defensive_roll, roll_d20
from combat.games.tales_and_tails.sheet import STYLE_STATS, Character, DamageType, Style, TalesPlay, is_active
from combat.games.tales_and_tails.stats import points_lost, sits_out
from combat.games.tales_and_tails.table import HouseRules, Tales
from combat.shared.rolls import Rolled, roll_amount

MIRRORS_CATCH_UP_TO = 2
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


def strike(game: Tales, play: TalesPlay, blow: Blow, called: int | None = None) -> bool:
    """Roll to hit, and deal what follows."""
    sheet, terrain = play[blow.actor].sheet, play.record.terrain
    attempt = Attempt(
        actor=blow.actor,
        purpose=blow.casting or "attack",
        stat=STYLE_STATS[blow.style],
        dc=play[blow.target].sheet.dodge,
        bonus=blow.bonus,
        hindered="blinded" in sheet.conditions,
        called=called,
    )
    credit(play, blow.target, sheet.helped_by)
    result = roll_d20(play, game.rules, attempt)
    if blow.style == "magic" and is_turned_aside(play, blow.actor, result):
        return False
    crossed = blow.style == "melee" and close_in(play, blow.actor, blow.target)
    land(game, play, blow, result)
    if (
        crossed
        and terrain == "honey"
        and result.faces[0] <= HONEY_CATCHES_UP_TO
        and is_active(play[blow.actor])
    ):
        catch_in_honey(play, blow.actor)
    return result.passed


def is_turned_aside(play: TalesPlay, actor: str, result: Rolled) -> bool:
    """Mirrors catch all magic that fails, and one in three of the rest (TT-40)."""
    if play.record.terrain != "mirrors" or (result.passed and play.box_die(D6.sides) > MIRRORS_CATCH_UP_TO):
        return False
    play.tell(events.TurnedAside(actor, result.faces[0]))
    return True


def land(game: Tales, play: TalesPlay, blow: Blow, result: Rolled | None = None) -> None:
    """With no `result`, the blow needed no roll."""
    actor, target = play[blow.actor], play[blow.target]
    hit = result is None or result.passed
    damage_roll = lost = 0
    if hit or blow.casting == "spell":
        damage_roll = roll_amount(play, parse_dice(blow.damage), blow.actor, "damage")
        damage_roll += actor.sheet.stats[STYLE_STATS[blow.style]]
        damage_roll //= 1 if hit else 2
        lost = points_lost(game.rules, target, damage_roll, blow.damage_type)
    left = max(0, target.health - lost)
    usual = blow.casting is None and blow.style == actor.sheet.build.style
    play.tell(
        events.Struck(
            actor=blow.actor,
            target=blow.target,
            faces=result.faces if result else (),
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
        game.wound(play, blow.target, lost, blow.actor)


def gain_speck(play: TalesPlay, rules: HouseRules, name: str, by: str | None) -> None:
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
