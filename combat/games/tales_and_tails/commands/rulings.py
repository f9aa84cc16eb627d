"""What the grown-up calls for or declares. None of it costs a go."""

from combat.core.command import Command
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.effects import break_darkness
from combat.games.tales_and_tails.rolls import Attempt, check, defence, defensive_roll
from combat.games.tales_and_tails.sheet import (
    DIFFICULTIES,
    Difficulty,
    StatName,
    TalesPlay,
    Terrain,
    TurnOrder,
)
from combat.games.tales_and_tails.stats import alternates
from combat.games.tales_and_tails.table import MOST_DARKNESS, Tales
from combat.shared import checks
from combat.shared.commands.grown_up import GrownUpCommand


class Check(Command, action="check"):
    actor: str
    stat: StatName
    difficulty: Difficulty = "normal"
    jump: bool = False
    roll: int | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        game.require_able(play, self.actor)
        attempt = Attempt(
            actor=self.actor,
            purpose="check",
            stat=self.stat,
            dc=DIFFICULTIES[self.difficulty],
            hindered=self.jump and play.record.terrain == "wind",
            is_action=False,
            called=self.roll,
        )
        check(play, game.rules, attempt)


class DefensiveRoll(Command, action="defensive_roll"):
    actor: str
    stat: StatName
    difficulty: Difficulty = "normal"
    roll: int | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        game.require_able(play, self.actor)
        defensive_roll(
            play, game.rules, defence(self.actor, self.stat, DIFFICULTIES[self.difficulty], self.roll)
        )


class SetDarkness(GrownUpCommand, action="set_darkness"):
    aims_at = "foe"

    target: str
    amount: int

    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_fight(play)
        checks.require_between(play, self.amount, 0, MOST_DARKNESS)
        checks.require_standing(play, self.target)
        creature = play[self.target]
        if creature.side != "monsters":
            play.refuse(refusals.OnlyForCreatures(self.target))
        if self.amount:
            play.change_sheet(self.target, darkness=self.amount)
            play.tell(events.SheetRead(self.target, "darkness", self.amount))
        else:
            break_darkness(play, None, self.target, creature.sheet.darkness)


class SetTerrain(GrownUpCommand, action="set_terrain"):
    terrain: Terrain

    def run(self, game: Tales, play: TalesPlay) -> None:
        if not game.rules.terrain:
            play.object_to(refusals.OptionIsOff("terrain"))
        play.change_record(terrain=self.terrain)
        play.tell(events.TerrainSet(self.terrain))


class SetTurnOrder(GrownUpCommand, action="set_turn_order"):
    mode: TurnOrder

    def run(self, game: Tales, play: TalesPlay) -> None:
        if alternates(game.rules, play.record) != (self.mode == "alternating"):
            play.change_record(order=())
        play.change_record(turn_order=self.mode)
        play.tell(events.TurnOrderSet(self.mode))
