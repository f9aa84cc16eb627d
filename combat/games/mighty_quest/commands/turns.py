"""What a whole side does: starting, ending its turn, running away and coming back."""

from dataclasses import replace

from combat.core.command import Command
from combat.core.dice import D6
from combat.core.events import Returned
from combat.core.refusals import NothingToReturnTo
from combat.core.state import Side, other_side
from combat.games.mighty_quest import events, refusals, stats, turns
from combat.games.mighty_quest.table import Quest, QuestPlay
from combat.shared import checks
from combat.shared.commands import fights


class Initiative(Command, action="initiative"):
    """The story's word on who starts, or with no side, a roll."""

    side: Side | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_fight(play)
        if play.phase == "fighting":
            play.object_to(refusals.AlreadyBegun(game.whose_go(play.state)))
        side = self.side or _roll_for_it(game, play)
        play.tell(events.SideStarts(side, by_story=self.side is not None))
        turns.begin(play, side)
        play.change_record(turn=side, acted=(), done=(), targeted=())


def _roll_for_it(game: Quest, play: QuestPlay) -> Side:
    hero, monster = stats.party(play)[0], play.standing("monsters")[0]
    while True:
        (ours,) = play.roll(D6, hero.name, "heroes_initiative")
        (theirs,) = play.roll(D6, monster.name, "monsters_initiative")
        play.tell(events.InitiativeRolled(ours, theirs))
        if ours != theirs:
            return "heroes" if ours > theirs else "monsters"
        if game.rules.initiative_ties != "reroll":
            return game.rules.initiative_ties


def _require_turn(game: Quest, play: QuestPlay, side: Side) -> None:
    checks.require_fight(play)
    turns.begin(play, side)
    if play.record.turn != side:
        play.refuse(refusals.OutOfTurn(other_side(side), game.whose_go(play.state)))


class Skip(fights.Skip, action="skip"):
    """It gives up the whole go, even one that is lost to a stun."""

    def run(self, game: Quest, play: QuestPlay) -> None:
        _require_turn(game, play, play[self.actor].side)
        checks.require_standing(play, self.actor)
        if self.actor in play.record.done:
            play.refuse(refusals.HadAGo(self.actor, game.whose_go(play.state)))
        self.perform(game, play)
        game.end_go(play, self.actor)


class EndTurn(Command, action="end_turn"):
    """Whoever has yet to go passes."""

    side: Side | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        side = self.side or play.record.turn or "heroes"
        _require_turn(game, play, side)
        play.tell(events.TurnCutShort(side))
        game.end_round(play)


class PlayMonsters(Command, action="play_monsters"):
    """The box plays what is left of this one turn of the monsters, and rolls for them."""

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_fight(play)
        turns.begin(play, "monsters")
        if play.record.turn == "heroes":
            play.object_to(refusals.OutOfTurn("heroes", game.whose_go(play.state)))
            game.end_round(play)
        options = play.options
        play.options = replace(options, monster_turns="auto")
        with play.box_turn():
            game.play_for_the_box(play)
        play.options = options


class Escape(Command, action="escape"):
    scratch: bool | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_fight(play)
        if game.rules.parting_scratch if self.scratch is None else self.scratch:
            heroes = [hero for hero in play.standing("heroes") if hero.health > 1 and not hero.sheet.summoner]
            for hero in heroes:
                play.change(hero.name, health=hero.health - 1)
            if heroes:
                play.tell(events.Scratched(tuple(hero.name for hero in heroes)))
        game.end_fight(play, "escaped")


class ReturnToFight(Command, action="return_to_fight"):
    recovered: bool | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        if play.phase != "escaped" or not play.standing("monsters"):
            play.refuse(NothingToReturnTo())
        recovered = game.rules.monsters_recover if self.recovered is None else self.recovered
        if recovered:
            play.seat(fighter for fighter in play.fighters if fighter.sheet.summoner is None)
            for monster in play.side("monsters"):
                play.put(replace(monster, health=monster.max_health, in_play=True))
        play.phase = "ready"
        names = tuple(monster.name for monster in play.standing("monsters"))
        play.tell(events.ReturnedToFullStrength(names) if recovered else Returned(names))
        game.prepare_fight(play)
