"""Playing on until a person must decide, and clearing up after a fight."""

from dataclasses import replace
from typing import Literal

from combat.games.mighty_quest import events, stats, tactics, turns
from combat.games.mighty_quest.sheet import Record
from combat.games.mighty_quest.table import Quest, QuestPlay
from combat.shared.companions import left_to_the_box

MOST_TURNS_UNASKED = 8
"""Sides' turns in a row in which nobody at the table had a go, before the heroes shake off their stun."""


def advance(game: Quest, play: QuestPlay) -> None:
    if play.phase == "escaped" and not play.standing("monsters"):
        play.phase = "between"
    unasked = 0
    while play.phase in ("ready", "fighting"):
        if result := _result(play):
            game.end_fight(play, result)
        elif play.phase == "ready" or _somebody_must_decide(play):
            return
        elif play.record.turn == "heroes" and unasked >= MOST_TURNS_UNASKED:
            _shake_off_stun(play)
            return
        else:
            unasked += 1
            _finish_turn(game, play)


def _result(play: QuestPlay) -> Literal["won", "lost"] | None:
    if not play.standing("monsters"):
        return "won"
    for hero in stats.party(play.side("heroes")):
        if hero.in_play:
            return None
    return "lost"


def _somebody_must_decide(play: QuestPlay) -> bool:
    if play.record.turn == "monsters":
        return play.options.monster_turns == "leader" and bool(turns.waiting(play))
    return any(not left_to_the_box(play, hero) for hero in turns.waiting(play))


def _finish_turn(game: Quest, play: QuestPlay) -> None:
    if turns.waiting(play) or (play.record.turn == "monsters" and play.options.monster_turns == "auto"):
        play_the_rest(game, play)
    else:
        turns.end_turn(play)


def play_the_rest(game: Quest, play: QuestPlay) -> None:
    """The box plays whoever has yet to go in this turn, including any that are summoned in it (MQ-58)."""
    with play.box_turn():
        while ready := turns.waiting(play):
            tactics.take_action(game, play, ready[0])
            if _result(play):
                return
        turns.end_turn(play)


def _shake_off_stun(play: QuestPlay) -> None:
    stunned = [hero for hero in play.standing("heroes") if hero.sheet.stun]
    for hero in stunned:
        play.change_sheet(hero.name, stun=0)
    if stunned:
        play.tell(events.StunShakenOff())


def forget_the_turn(play: QuestPlay) -> None:
    play.record = Record(hero_turns=play.record.hero_turns)


def tidy_up(game: Quest, play: QuestPlay) -> None:
    forget_the_turn(play)
    play.seat(one for one in play.fighters if one.side == "monsters" or one.sheet.summoner is None)
    for fighter in play.fighters:
        sheet = fighter.sheet
        if sheet.stun or sheet.venom or sheet.boosts or sheet.minor_heal_used or sheet.summons_made:
            play.change_sheet(
                fighter.name, stun=0, venom=0, fresh_venom=0, boosts=(), minor_heal_used=False, summons_made=0
            )
    fallen = [hero for hero in play.side("heroes") if not hero.in_play]
    for hero in fallen:
        health = hero.health or min(game.rules.hearts_on_waking, hero.max_health)
        play.put(replace(hero, health=health, in_play=True))
    if fallen:
        play.tell(events.WokeUp(tuple(hero.name for hero in fallen)))
