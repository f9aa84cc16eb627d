"""Turns belong to sides, and a side's fighters go in any order."""

from dataclasses import replace

from combat.core.events import Event
from combat.core.state import Result, Side, other_side
from combat.games.mighty_quest import effects, events, refusals
from combat.games.mighty_quest.sheet import Boost, Record
from combat.games.mighty_quest.stats import from_items, has_a_go, is_defensive, party
from combat.games.mighty_quest.table import Character, Quest, QuestPlay, QuestState
from combat.shared.events import GoLost
from combat.shared.taking_part import left_to_the_box


class SideTurns(Quest):
    """A round of the frame's is one side's turn."""

    most_rounds_unasked = 8

    def forget_fight(self, play: QuestPlay) -> None:
        play.record = Record(hero_turns=play.record.hero_turns)

    def goes_to_come(self, state: QuestState | QuestPlay) -> list[str]:
        return [fighter.name for fighter in _in_line(state) if has_a_go(state.record, fighter)]

    def next_to_act(self, play: QuestPlay) -> str | None:
        for fighter in _in_line(play):
            if has_a_go(play.record, fighter):
                return fighter.name
        return None

    def whose_go(self, state: QuestState) -> str | None:
        standing = (fighter.name for fighter in _in_line(state) if fighter.is_standing)
        return (super().whose_go(state) or next(standing, None)) if state.in_fight else None

    def can_act(self, state: QuestState, fighter: Character) -> bool:
        return state.in_fight and has_a_go(state.record, fighter)

    def prompt(self, state: QuestState) -> Event:
        name = self.whose_go(state)
        if name and state.record.turn == "monsters":
            return events.MonstersInvited(name, first=not state.record.done)
        if name and name in state.record.acted:
            return events.InvitedAgain(name)
        return super().prompt(state)

    def result(self, play: QuestPlay) -> Result | None:
        """Companions do not fight on without the heroes."""
        for hero in play.standing("heroes"):
            if not hero.companion and hero.sheet.summoner is None:
                return None if play.standing("monsters") else "won"
        return super().result(play) or (None if any(hero.in_play for hero in party(play)) else "lost")

    def claim_go(self, play: QuestPlay, name: str) -> None:
        """The first action of a fight settles who starts."""
        begin(play, play[name].side)
        actor, record = play[name], play.record
        if has_a_go(record, actor):
            return
        whose = self.whose_go(play.state)
        if not actor.sheet.powers.attacks:
            play.object_to(refusals.NeverAttacks(name, whose))
        elif actor.sheet.stun:
            play.object_to(refusals.TooStunned(name, whose))
        elif record.turn != actor.side:
            play.object_to(refusals.OutOfTurn(other_side(actor.side), whose))
        else:
            play.object_to(refusals.HadAGo(name, whose))

    def spend_action(self, play: QuestPlay, name: str) -> None:
        """An action that the grown-up allowed out of turn costs nothing."""
        actor, record = play[name], play.record
        if record.turn != actor.side or name in record.done:
            return
        if record.acted.count(name) < from_items(actor.sheet, "actions"):
            play.change_record(acted=(*record.acted, name))
        else:
            self.end_go(play, name)

    def end_go(self, play: QuestPlay, name: str) -> None:
        acted = tuple(other for other in play.record.acted if other != name)
        play.change_record(done=(*play.record.done, name), acted=acted)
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
        super().end_go(play, name)

    def end_round(self, play: QuestPlay) -> None:
        """The stunned lose their go only now, so that they hold their token all through the turn (MQ-41)."""
        side = play.record.turn or "heroes"
        unfinished = [fighter for fighter in play.standing(side) if fighter.name not in play.record.done]
        if stunned := tuple(fighter.name for fighter in unfinished if fighter.sheet.stun):
            play.tell(GoLost(stunned, side))
        for fighter in unfinished:
            self.end_go(play, fighter.name)
        for foe in play.side(other_side(side)):
            if foe.sheet.boosts:
                play.change_sheet(foe.name, boosts=_counted_down(foe.sheet.boosts, defensive=True))
        play.record = Record(
            turn=other_side(side),
            monster_turns=play.record.monster_turns + (side == "monsters"),
            hero_turns=play.record.hero_turns + (side == "heroes"),
        )

    def rouse_heroes(self, play: QuestPlay) -> None:
        stunned = [hero for hero in play.standing("heroes") if hero.sheet.stun]
        if stunned and play.record.turn == "heroes":
            for hero in stunned:
                play.change_sheet(hero.name, stun=0)
            play.tell(events.StunShakenOff())


def begin(play: QuestPlay, side: Side) -> None:
    """Start the fight with `side`, unless it has started."""
    if play.phase != "ready":
        return
    play.phase = "fighting"
    play.record = Record(turn=side, hero_turns=play.record.hero_turns)
    for fighter in play.fighters:
        if fighter.in_play and (tokens := fighter.sheet.powers.opening_venom):
            effects.envenom(play, [foe.name for foe in play.foes_of(fighter.name)], tokens)


def _in_line(table: QuestPlay | QuestState) -> list[Character]:
    """The players take it in turns to be invited first, and the box's companions come last."""
    record = table.record
    line = table.side(record.turn or "heroes")
    if record.turn != "monsters":
        played = [hero for hero in line if hero.sheet.powers.attacks and not left_to_the_box(table, hero)]
        first = record.hero_turns % len(played) if played else 0
        names = {hero.name for hero in played}
        line = played[first:] + played[:first] + [hero for hero in line if hero.name not in names]
    return sorted(line, key=lambda fighter: fighter.name not in record.acted) if record.acted else line


def _counted_down(boosts: tuple[Boost, ...], *, defensive: bool) -> tuple[Boost, ...]:
    counted = (
        replace(boost, turns=boost.turns - 1) if is_defensive(boost) == defensive else boost
        for boost in boosts
    )
    return tuple(boost for boost in counted if boost.turns)
