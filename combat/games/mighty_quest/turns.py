"""Whose turn it is, and what ends with a fighter's go or a side's turn."""

from dataclasses import replace

from combat.core.state import Side, other_side
from combat.games.mighty_quest import effects, events, refusals
from combat.games.mighty_quest.sheet import Boost, Record
from combat.games.mighty_quest.stats import from_items
from combat.games.mighty_quest.table import Character, Quest, QuestPlay, QuestState
from combat.shared import checks
from combat.shared.companions import left_to_the_box


def begin(play: QuestPlay, side: Side) -> None:
    """Start the fight with `side`, unless it has started."""
    if play.phase != "ready":
        return
    play.phase = "fighting"
    play.record = Record(turn=side, hero_turns=play.record.hero_turns)
    for fighter in play.fighters:
        if fighter.in_play and (tokens := fighter.sheet.powers.opening_venom):
            effects.envenom(play, [foe.name for foe in play.standing(other_side(fighter.side))], tokens)


def has_a_go(record: Record, fighter: Character) -> bool:
    return (
        fighter.in_play
        and fighter.name not in record.done
        and record.turn in (None, fighter.side)
        and not fighter.sheet.stun
        and fighter.sheet.powers.attacks
    )


def waiting(play: QuestPlay) -> list[Character]:
    record = play.record
    return [fighter for fighter in play.side(record.turn or "heroes") if has_a_go(record, fighter)]


def invited(table: QuestPlay | QuestState) -> Character | None:
    if table.phase not in ("ready", "fighting"):
        return None
    record = table.record
    line = table.side(record.turn or "heroes")
    if record.turn != "monsters":
        played = [hero for hero in line if not left_to_the_box(table, hero) and hero.sheet.powers.attacks]
        first = record.hero_turns % len(played) if played else 0
        line = played[first:] + played[:first] + line
    if record.acted:
        line = sorted(line, key=lambda fighter: fighter.name not in record.acted)
    for fighter in line:
        if has_a_go(record, fighter):
            return fighter
    return next((fighter for fighter in line if fighter.in_play), None)


def claim_go(game: Quest, play: QuestPlay, name: str) -> None:
    """Refuse an action that the fighter does not have. The first action of a fight settles who starts."""
    checks.require_fight(play)
    checks.require_standing(play, name)
    begin(play, play[name].side)
    actor, record = play[name], play.record
    if has_a_go(record, actor):
        return
    whose = game.whose_go(play.state)
    if not actor.sheet.powers.attacks:
        play.object_to(refusals.NeverAttacks(name, whose))
    elif actor.sheet.stun:
        play.object_to(refusals.TooStunned(name, whose))
    elif record.turn != actor.side:
        play.object_to(refusals.OutOfTurn(other_side(actor.side), whose))
    else:
        play.object_to(refusals.HadAGo(name, whose))


def spend_action(play: QuestPlay, name: str) -> None:
    """An action that the grown-up allowed out of turn costs nothing."""
    actor, record = play[name], play.record
    if record.turn != actor.side or name in record.done:
        return
    if record.acted.count(name) < from_items(actor.sheet, "actions"):
        play.record = replace(record, acted=(*record.acted, name))
    else:
        end_go(play, name)


def end_go(play: QuestPlay, name: str) -> None:
    record = play.record
    acted = tuple(other for other in record.acted if other != name) if record.acted else ()
    play.record = replace(record, done=(*record.done, name), acted=acted)
    sheet = play[name].sheet
    if sheet.stun or sheet.venom or sheet.boosts:
        play.change_sheet(
            name,
            stun=max(sheet.stun - 1, 0),
            venom=sheet.venom - (sheet.venom > sheet.fresh_venom),
            fresh_venom=0,
            boosts=_counted_down(sheet.boosts, defensive=False),
        )
    if play[name].health <= sheet.powers.regenerate:
        effects.heal_self(play, name, 1, "regeneration")


def end_turn(play: QuestPlay) -> None:
    """The stunned lose their go only now, so that they hold their token all through the turn (MQ-41)."""
    side = play.record.turn or "heroes"
    unfinished = [fighter for fighter in play.standing(side) if fighter.name not in play.record.done]
    if stunned := tuple(fighter.name for fighter in unfinished if fighter.sheet.stun):
        play.tell(events.GoLost(stunned, side))
    for fighter in unfinished:
        end_go(play, fighter.name)
    for foe in play.side(other_side(side)):
        if foe.sheet.boosts:
            play.change_sheet(foe.name, boosts=_counted_down(foe.sheet.boosts, defensive=True))
    play.record = Record(
        turn=other_side(side),
        monster_turns=play.record.monster_turns + (side == "monsters"),
        hero_turns=play.record.hero_turns + (side == "heroes"),
    )


def is_defensive(boost: Boost) -> bool:
    """Armour is counted in the other side's turns, and all else in the drinker's own (MQ-H12)."""
    return bool(boost.armour)


def _counted_down(boosts: tuple[Boost, ...], *, defensive: bool) -> tuple[Boost, ...]:
    counted = (
        replace(boost, turns=boost.turns - 1) if is_defensive(boost) == defensive else boost
        for boost in boosts
    )
    return tuple(boost for boost in counted if boost.turns)
