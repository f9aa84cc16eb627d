"""What every command that belongs to a fighter's go has in common."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from combat.core.command import Command
from combat.core.refusals import NotYourGo
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.changes import change_record
from combat.games.tales_and_tails.goes import begin_go, end_go, may_go, wearing_off
from combat.games.tales_and_tails.harm import sits_out
from combat.games.tales_and_tails.initiative import alternates
from combat.games.tales_and_tails.sheet import TalesPlay
from combat.shared import checks

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails


@dataclass(frozen=True)
class TurnCommand(Command):
    """The first one of a fight rolls initiative, and is carried out when its fighter's go comes."""

    is_action: ClassVar[bool] = True
    """It ends the go."""
    needs_fight: ClassVar[bool] = True

    actor: str

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        """Every refusal, and no change: a kept plan is checked again when its go comes."""

    def is_agreed(self, play: TalesPlay) -> bool:
        """False costs nothing, not even the go."""
        return True

    @abstractmethod
    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None: ...

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if self.needs_fight:
            checks.require_fight(play)
        require_able(game, play, self.actor)
        if play.phase == "fighting":
            claim_go(game, play, self.actor)
        self.check(game, play)
        if play.phase == "ready":
            self._open_fight(game, play)
        else:
            self.take(game, play)

    def _open_fight(self, game: "TalesAndTails", play: TalesPlay) -> None:
        play.phase = "fighting"
        change_record(play, plan=play.order)
        if alternates(game.rules, play.record) and play[self.actor].side == "heroes":
            begin_go(play, self.actor)
        game.advance(play)
        if play.record.plan is not None:
            play.tell(events.PlanKept(self.actor))

    def take(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if not self.is_agreed(play):
            return
        worn_off = wearing_off(play[self.actor])
        self.perform(game, play)
        if self.is_action and play.phase == "fighting":
            end_go(play, self.actor, worn_off)


def require_able(game: "TalesAndTails", play: TalesPlay, name: str) -> None:
    fighter = play[name]
    if not fighter.in_play and sits_out(game.rules, fighter):
        play.refuse(refusals.SittingOut(name))
    checks.require_standing(play, name)
    if not fighter.health:
        play.refuse(refusals.TooTiredToAct(name))


def require_hero(play: TalesPlay, name: str) -> None:
    if play[name].side != "heroes":
        play.refuse(refusals.OnlyForHeroes(name))


def claim_go(game: "TalesAndTails", play: TalesPlay, name: str) -> None:
    """Whoever is allowed to go out of turn takes this round's go early."""
    record = play.record
    whose = record.go.name if record.go and record.go.name in play else None
    if whose == name:
        return
    if not may_go(game.rules, record, play[name], play[whose] if whose else None):
        planned = record.plan is not None and record.plan.slots["actor"] == name
        play.object_to(refusals.PlanIsWaiting(name, whose) if planned else NotYourGo(name, whose))
    elif "sleepy" in play[name].sheet.conditions:
        play.object_to(refusals.TooSleepy(name))
    begin_go(play, name)


def point_at(play: TalesPlay, actor: str, target: str) -> None:
    """ "It" means the creature that a player last dealt with."""
    if play[actor].side == "heroes" and not play.box_plays(actor):
        play.last_target = target
