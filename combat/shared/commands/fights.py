"""Starting, leaving and coming back to fights, and what happens between them."""

from dataclasses import replace
from typing import Any

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.dice import MOST_DICE, MOST_SIDES, DiceError, parse_roll
from combat.core.play import Play
from combat.core.roster import scene, set_fight
from combat.shared import checks
from combat.shared.commands.new_fights import leave_any_fight, set_made_up_fight
from combat.shared.fight_making import Difficulty
from combat.shared.frame import AnyFrame
from combat.shared.moves import NO_FIGHT, Move

_MADE_UP: dict[str | None, Difficulty] = {"easy": "easy", "boss": "hard"}


class StartFight(Command, action="start_fight"):
    """With none named: the next that is not yet won, or the same one afresh if it is being abandoned."""

    encounter: str | None = None
    difficulty: str | None = None
    new: bool = False
    """ "A new fight" replaces monsters that are still waiting, where "a fight" only points them out."""

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        if play.phase == "ready" and self == type(self)():
            play.tell(scene(game, play.state))
            return
        leave_any_fight(game, play)
        if name := self.encounter or self._chosen(game, play):
            encounter = game.catalogue.encounters[name]
            set_fight(game, play, encounter.monsters, encounter.name)
        else:
            set_made_up_fight(game, play, _MADE_UP.get(self.difficulty, "normal"))

    def _chosen(self, game: AnyFrame, play: Play[Any, Any]) -> str | None:
        """The family's own come before the game's. None once all that fit have been won."""
        own = game.catalogue.rotation
        others = (one.name for one in game.catalogue.encounters if not game.catalogue.is_scary(one))
        names = list(dict.fromkeys([*own, *others]))
        # A save from before wins were counted still knows its last one.
        won = {*play.won, play.encounter} if play.phase == "between" else set(play.won)
        place = names.index(play.encounter) + (play.phase != "fighting") if play.encounter in names else 0
        in_turn = names[place:] + names[:place]
        if play.phase == "fighting" and play.encounter in names:
            won.discard(play.encounter)
        else:
            in_turn.sort(key=lambda name: name not in own or name == play.encounter)
        fitting = (
            name for name in in_turn if self.difficulty in (None, game.catalogue.encounters[name].difficulty)
        )
        return next((name for name in fitting if name not in won), None)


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
    actor: str | None = None
    """Whom it is rolled for, which changes nothing."""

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


class FlipCoin(Command, action="flip_coin"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.CoinFlipped("heads" if play.box_die(2) == 1 else "tails"))


class Skip(Move, action="skip"):
    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.Skipped(self.actor))


class SpendGo(Move, action="spend_go"):
    """For a deed of the story's, which the story tells."""

    free_in = NO_FIGHT

    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        return
