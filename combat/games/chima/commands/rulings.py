"""The StoryTeller's choices: rules that can be switched aloud, and ending an effect."""

from typing import Literal

from combat.core.command import Command
from combat.games.chima import events, refusals
from combat.games.chima.effects import break_effect
from combat.games.chima.sheet import ChimaPlay
from combat.games.chima.table import ChimaGame


class SwitchRule(Command, action="switch_rule"):
    for_grown_up = True

    rule: Literal["full_rounds", "secret_defenses", "box_rolls_speed", "room_to_fly"]
    mode: Literal["on", "off"]

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        on = self.mode == "on"
        play.change_record(**{self.rule: on})
        play.tell(events.RuleSwitched(self.rule, on, mid_round=play.phase == "fighting"))


class EndEffect(Command, action="end_effect"):
    """With no effect named, all of them."""

    for_grown_up = True

    target: str
    effect: str | None = None

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        ending = [effect for effect in play[self.target].sheet.effects if self.effect in (None, effect)]
        if not ending:
            play.refuse(refusals.NoEffectToEnd(self.target))
        for effect in ending:
            break_effect(play, self.target, effect)
