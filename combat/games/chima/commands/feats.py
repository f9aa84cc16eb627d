"""Skill checks, hiding, and the abilities that the StoryTeller rules on."""

from typing import Literal

from combat.core.refusals import Incomplete
from combat.core.state import Phase
from combat.games.chima import events, refusals
from combat.games.chima.commands.attacks import note_use, require_unspent
from combat.games.chima.effects import begin_effect
from combat.games.chima.questions import HowHard
from combat.games.chima.rolls import roll_check
from combat.games.chima.sheet import SKILLS, STEALTH, ChimaPlay
from combat.games.chima.table import MOST_POINTS, ChimaGame
from combat.shared import checks
from combat.shared.commands.abilities import UsePower
from combat.shared.commands.ideas import rule_on
from combat.shared.moves import NO_FIGHT, Move

BEFORE_BATTLE: tuple[Phase, ...] = (*NO_FIGHT, "ready")


def _require_usable(game: ChimaGame, play: ChimaPlay, skill: str) -> None:
    if play.phase == "fighting" and skill in game.rules.barred_skills:
        play.object_to(refusals.BarredInBattle(skill))


class SkillCheck(Move, action="skill_check"):
    free_in = BEFORE_BATTLE

    skill: str | None = None
    difficulty: int | None = None

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        if self.skill not in (None, *SKILLS):
            play.refuse(Incomplete("skill"))
        if self.difficulty is not None:
            checks.require_between(play, self.difficulty, 1, MOST_POINTS)
        _require_usable(game, play, self.skill or "")

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        difficulty = self.difficulty
        while difficulty is None:
            answer = play.ask(HowHard(fallback=str(game.rules.usual_difficulty)))
            difficulty = int(answer) if answer.isdecimal() else None
        if roll_check(play, self.actor, self.skill, difficulty) and self.skill == STEALTH:
            begin_effect(play, self.actor, STEALTH)


class Hide(Move, action="hide"):
    free_in = BEFORE_BATTLE

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        _require_usable(game, play, STEALTH)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        begin_effect(play, self.actor, STEALTH)


class UseAbility(Move, action="use_ability"):
    ability: Literal["heroic_strike", "tribal_ability"]

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        """A tribal ability that has a name and an effect needs no ruling."""
        if self.ability == "tribal_ability" and game.ability_names(play[self.actor]):
            UsePower(self.actor).run(game, play)
        else:
            super().run(game, play)

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        require_unspent(play, self.actor, self.ability)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        note_use(play, self.actor, self.ability)
        description = play[self.actor].sheet.ability if self.ability == "tribal_ability" else ""
        play.tell(events.AbilityUsed(self.actor, self.ability, description))
        rule_on(game, play, self.actor)
