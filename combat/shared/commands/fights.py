"""Starting, leaving and coming back to fights, and what happens between them."""

from dataclasses import replace
from typing import Any

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.dice import MOST_DICE, MOST_SIDES, DiceError, parse_roll
from combat.core.play import Play
from combat.core.questions import AbandonFight
from combat.core.roster import scene, set_fight
from combat.shared import checks
from combat.shared.frame import AnyFrame
from combat.shared.moves import NO_FIGHT, Move


class StartFight(Command, action="start_fight"):
    """With no encounter named: the next one, or the same one afresh if it is being abandoned."""

    encounter: str | None = None
    difficulty: str | None = None
    new: bool = False
    """ "A new fight" replaces monsters that are still waiting, where "a fight" only points them out."""

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        if play.phase == "ready" and self == type(self)():
            play.tell(scene(game, play.state))
            return
        if play.phase == "fighting":
            if play.ask(AbandonFight()) == "no":
                play.refuse(refusals.CalledOff())
            game.tidy_up(play)
        encounter = game.catalogue.encounters[self.encounter or self._chosen(game, play)]
        set_fight(game, play, encounter.monsters, encounter.name)

    def _chosen(self, game: AnyFrame, play: Play[Any, Any]) -> str:
        names = game.catalogue.rotation
        place = names.index(play.encounter) + (play.phase != "fighting") if play.encounter in names else 0
        in_turn = [game.catalogue.encounters[name] for name in names[place:] + names[:place]]
        fitting = (one for one in (*in_turn, *game.catalogue.encounters) if one.difficulty == self.difficulty)
        return next(fitting, in_turn[0]).name


class Escape(Command, action="escape"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        game.end_fight(play, "escaped")


class ReturnToFight(Command, action="return_to_fight"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        if play.phase != "escaped" or not play.standing("monsters"):
            play.refuse(refusals.NothingToReturnTo())
        play.phase = "ready"
        play.tell(events.Returned(tuple(monster.name for monster in play.standing("monsters"))))
        game.prepare_fight(play)


class Rest(Command, action="rest"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_peace(play)
        for hero in play.side("heroes"):
            play.put(replace(hero, health=hero.max_health, in_play=True))
        play.tell(events.Rested())


class NewSitting(Command, action="new_sitting"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        game.new_sitting(play)


class CarryOn(Command, action="carry_on"):
    """Does nothing itself, so that the game can catch up with a table that was changed from outside."""

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        return


class RollDice(Command, action="roll_dice"):
    dice: str = "1d6"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        try:
            roll = parse_roll(self.dice)
        except DiceError:
            play.refuse(refusals.BadDice(MOST_DICE, MOST_SIDES))
        added: list[int] = []
        sides: list[int] = []
        bonus = roll.bonus
        dropped: list[int] = []
        for term in roll.terms:
            kept, spare = term.split(tuple(play.box_die(term.sides) for _ in range(term.count)))
            if term.sign > 0:
                added += kept
                sides += [term.sides] * len(kept)
            else:
                bonus -= sum(kept)
            dropped += spare
        play.tell(events.DiceRolled(tuple(added), bonus, tuple(dropped), tuple(sides)))


class Skip(Move, action="skip"):
    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.Skipped(self.actor))


class SpendGo(Move, action="spend_go"):
    """For a deed of the story's, which the story tells."""

    free_in = NO_FIGHT

    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        return
