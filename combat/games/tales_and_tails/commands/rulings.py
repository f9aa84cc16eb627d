"""What the grown-up calls for or declares. None of it costs a go."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from combat.core.command import Command
from combat.core.state import other_side
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.changes import add_condition, change_record, remove_conditions
from combat.games.tales_and_tails.commands.base import require_able
from combat.games.tales_and_tails.darkness import break_darkness
from combat.games.tales_and_tails.entries import MOST_DARKNESS
from combat.games.tales_and_tails.initiative import alternates
from combat.games.tales_and_tails.rolls import Attempt, check, defence, defensive_roll
from combat.games.tales_and_tails.sheet import (
    DIFFICULTIES,
    Condition,
    Difficulty,
    StatName,
    TalesPlay,
    Terrain,
    TurnOrder,
)
from combat.shared import checks
from combat.shared.commands.grown_up import GrownUpCommand

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails


@dataclass(frozen=True)
class Check(Command):
    actor: str
    stat: StatName
    difficulty: Difficulty = "normal"
    jump: bool = False
    roll: int | None = None

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_able(game, play, self.actor)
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


@dataclass(frozen=True)
class DefensiveRoll(Command):
    actor: str
    stat: StatName
    difficulty: Difficulty = "normal"
    roll: int | None = None

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_able(game, play, self.actor)
        defensive_roll(
            play, game.rules, defence(self.actor, self.stat, DIFFICULTIES[self.difficulty], self.roll)
        )


@dataclass(frozen=True)
class SetCondition(GrownUpCommand):
    """`partner` is the charmer. With none named, the first foe is."""

    target: str
    condition: Condition
    partner: str | None = None

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_able(game, play, self.target)
        if self.condition not in ("stuck", "inspired"):
            checks.require_fight(play)
        if self.condition in play[self.target].sheet.conditions:
            play.refuse(refusals.HasCondition(self.target, self.condition))
        foes = (foe.name for foe in play.standing(other_side(play[self.target].side)))
        add_condition(play, self.target, self.condition, by=self.partner or next(foes, None))


@dataclass(frozen=True)
class EndCondition(GrownUpCommand):
    target: str
    condition: Condition

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if self.condition not in play[self.target].sheet.conditions:
            play.refuse(refusals.LacksCondition(self.target, self.condition))
        remove_conditions(play, self.target, self.condition)
        play.tell(events.ConditionEnded(self.target, self.condition))


@dataclass(frozen=True)
class SetDarkness(GrownUpCommand):
    aims_at = "foe"

    target: str
    amount: int

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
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


@dataclass(frozen=True)
class SetTerrain(GrownUpCommand):
    terrain: Terrain

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if not game.rules.terrain:
            play.object_to(refusals.OptionIsOff("terrain"))
        change_record(play, terrain=self.terrain)
        play.tell(events.TerrainSet(self.terrain))


@dataclass(frozen=True)
class SetTurnOrder(GrownUpCommand):
    mode: TurnOrder

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if alternates(game.rules, play.record) != (self.mode == "alternating"):
            change_record(play, order=())
        change_record(play, turn_order=self.mode)
        play.tell(events.TurnOrderSet(self.mode))
