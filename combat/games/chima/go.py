"""Actions that use up a fighter's go, and when each is carried out."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from combat.core.command import Command
from combat.core.refusals import NotYourGo
from combat.core.state import Order
from combat.games.chima import events, refusals, tactics, turns
from combat.games.chima.sheet import ChimaPlay, Plan, Round, Rush
from combat.games.chima.storyteller import plays_full_rounds
from combat.games.chima.table import ChimaGame
from combat.shared import checks
from combat.shared.companions import left_to_the_box


def open_round(game: ChimaGame, play: ChimaPlay) -> None:
    """The first round begins the battle. The box's chargers make up their minds before Speed is rolled."""
    this_round = Round(number=play.record.round.number + 1, full=plays_full_rounds(game, play.record))
    play.phase = "fighting"
    play.record = replace(play.record, round=this_round)
    play.tell(events.RoundBegan(this_round.number))
    for fighter in play.fighters:
        rush = tactics.opening_rush(play, fighter)
        if rush and fighter.in_play and left_to_the_box(play, fighter):
            turns.set_rush(play, fighter.name, rush)
            if this_round.full:
                turns.declare(play, Plan(fighter.name, tactics.take_aim(game, play, fighter.name)))


@dataclass(frozen=True)
class Go(Command):
    """It is done at once on its fighter's go. Before the Speed Roll, or while declaring, it is held."""

    rush: ClassVar[Rush | None] = None
    needs_no_battle: ClassVar[tuple[str, ...]] = ()
    """The phases in which it is simply done, at no cost."""
    any_time: ClassVar[bool] = False
    spends_spare_attacks: ClassVar[bool] = False

    actor: str

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        """Refuse what could not be done whoever's go it was. Changes nothing."""

    @abstractmethod
    def perform(self, game: ChimaGame, play: ChimaPlay) -> None: ...

    def to_hold(self, play: ChimaPlay) -> "Go":
        """The action with any doubt in it cleared up now, while the table remembers saying it."""
        return self

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        free = play.phase in self.needs_no_battle
        if not free:
            checks.require_fight(play)
        checks.require_standing(play, self.actor)
        self.check(game, play)
        if free:
            self.perform(game, play)
        elif play.record.round.stage == "opening":
            self._open_with(game, play)
        elif play.record.round.stage == "declaring":
            self._require_go(play, turns.next_to_declare(play.state))
            self._announce(play)
            if self.rush or self.actor not in play.record.round.waiting:
                turns.move_to_front(play, self.actor)
        else:
            self._require_go(play, game.whose_go(play.state))
            self.carry_out(game, play)

    def carry_out(self, game: ChimaGame, play: ChimaPlay) -> None:
        if self.rush:
            turns.set_rush(play, self.actor, self.rush)
        self.perform(game, play)
        if play[self.actor].sheet.spare_attacks:
            turns.drop_plan(play, self.actor)
            turns.move_to_front(play, self.actor)
        else:
            turns.end_go(play, self.actor)

    def _open_with(self, game: ChimaGame, play: ChimaPlay) -> None:
        if play.phase == "ready":
            open_round(game, play)
        self._announce(play)
        if self.rush and play.record.round.full:
            return
        turns.roll_speed(game, play)
        waiting = play.record.round.waiting
        ahead = [
            name for name in waiting[: waiting.index(self.actor)] if not left_to_the_box(play, play[name])
        ]
        if ahead and not play.record.round.full:
            play.tell(events.PlanHeld(self.actor, ahead[0]))

    def _announce(self, play: ChimaPlay) -> None:
        turns.set_rush(play, self.actor, self.rush)
        slots = {slot: value for slot, value in vars(self.to_hold(play)).items() if value is not None}
        plan = Plan(self.actor, Order(play.order.action, slots), play.given.allowed)
        (turns.declare if play.record.round.full else turns.hold)(play, plan)

    def _require_go(self, play: ChimaPlay, invited: str | None) -> None:
        this_round, sheet = play.record.round, play[self.actor].sheet
        if sheet.spare_attacks and not self.spends_spare_attacks:
            play.refuse(refusals.OnlySpareAttacks(self.actor))
        if self.actor not in this_round.waiting:
            play.object_to(refusals.NoGoLeft(self.actor))
        if self.any_time:
            return
        if sheet.stunned:
            play.object_to(refusals.TooDazed(self.actor))
            play.change_sheet(self.actor, stunned=False)
        if self.rush:
            if this_round.full and not this_round.rush_of(self.actor):
                play.object_to(refusals.TooLateToCharge(self.actor))
        elif self.actor != invited:
            out_of_turn = refusals.SlowestDeclaresFirst if this_round.stage == "declaring" else NotYourGo
            play.object_to(out_of_turn(self.actor, invited))


@dataclass(frozen=True)
class RollSpeed(Command):
    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_fight(play)
        if play.record.round.stage != "opening":
            play.refuse(refusals.SpeedAlreadyRolled())
        if play.phase == "ready":
            open_round(game, play)
        turns.roll_speed(game, play)
