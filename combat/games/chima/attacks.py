"""One attack: the Hit Roll, the Damage Roll and what follows from them."""

from dataclasses import dataclass, replace

from combat.core.dice import parse_dice
from combat.games.chima import stats
from combat.games.chima.effects import break_effect
from combat.games.chima.events import Blow, FlightChecked
from combat.games.chima.rolls import roll_amount, roll_check, roll_to_beat
from combat.games.chima.sheet import STEALTH, ChimaPlay, Mode, Rush
from combat.games.chima.stats import defense_is_secret
from combat.games.chima.table import ChimaGame
from combat.shared.moves import point_at

CRITICAL_MARGIN = 5
RUSH_MULTIPLIER = 2


@dataclass(frozen=True)
class Swing:
    actor: str
    target: str
    mode: Mode
    rush: Rush | None = None
    called: int | None = None
    follow_up: bool = False


def strike(game: ChimaGame, play: ChimaPlay, swing: Swing) -> None:
    blow = _hit_roll(game, play, swing)
    if blow.hit:
        blow = _damage_roll(game, play, blow)
    play.tell(blow)
    point_at(play, swing.actor, swing.target)
    break_effect(play, swing.actor, STEALTH)
    if not blow.hit:
        return
    game.wound(play, swing.target, blow.damage, swing.actor)
    if blow.health_left:
        break_effect(play, swing.target, STEALTH)
    if play[swing.target].sheet.airborne and not roll_check(
        play, swing.target, "flying", blow.damage, FlightChecked
    ):
        play.change_sheet(swing.target, airborne=False, downed=True)


def _hit_roll(game: ChimaGame, play: ChimaPlay, swing: Swing) -> Blow:
    actor, target = play[swing.actor], play[swing.target]
    potential = sum(stats.potential(actor.sheet, swing.mode, target.sheet).values())
    defense = sum(stats.defense(target.sheet, swing.mode, room_to_fly=play.record.room_to_fly).values())
    rolled, epic = roll_to_beat(play, swing.actor, "attack", potential, defense, swing.called)
    faces, potential, hit = rolled.faces, rolled.bonus, rolled.passed
    return Blow(
        actor=swing.actor,
        target=swing.target,
        faces=faces,
        bonus=potential,
        needed=None if defense_is_secret(game, play.record, target) else rolled.needed,
        hit=hit,
        critical=hit and (epic == "win" or sum(faces) + potential - defense >= CRITICAL_MARGIN),
        damage=0,
        health_left=target.health,
        weapon=actor.weapon if swing.mode == actor.sheet.usual_mode else "",
        mode=swing.mode,
        epic=epic,
        rush=swing.rush or "none",
        follow_up=swing.follow_up,
    )


def _damage_roll(game: ChimaGame, play: ChimaPlay, blow: Blow) -> Blow:
    rolled = roll_amount(play, stats.damage(play[blow.actor].sheet, blow.mode), blow.actor, "damage")
    extra = 0
    if blow.critical:
        extra = roll_amount(play, parse_dice(game.rules.critical_dice), blow.actor, "critical")
    multiplier = {"none": 1, "reckless_charge": game.rules.reckless_multiplier}.get(
        blow.rush, RUSH_MULTIPLIER
    )
    if play.record.round.rush_of(blow.target) in ("charge", "swoop"):
        multiplier *= RUSH_MULTIPLIER
    damage = (rolled + extra) * multiplier
    return replace(
        blow,
        damage_rolled=rolled,
        critical_extra=extra,
        multiplier=multiplier,
        damage=damage,
        health_left=max(0, blow.health_left - damage),
    )
