"""Defending, passing, the Move and the Quick Action."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from combat.core.command import Command
from combat.core.events import Skipped
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.changes import catch_in_honey, change_record, close_in
from combat.games.tales_and_tails.commands.base import TurnCommand, require_able
from combat.games.tales_and_tails.goes import end_go, wearing_off
from combat.games.tales_and_tails.rolls import defence, defensive_roll
from combat.games.tales_and_tails.sheet import DIFFICULTIES, TalesPlay
from combat.shared import checks

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails


@dataclass(frozen=True)
class RollInitiative(Command):
    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        checks.require_fight(play)
        if play.phase == "fighting":
            play.object_to(refusals.InitiativeIsSettled())
            change_record(play, order=(), go=None)
        play.phase = "fighting"


@dataclass(frozen=True)
class Defend(TurnCommand):
    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        play.change_sheet(self.actor, defending=True)
        play.tell(events.Defended(self.actor, play[self.actor].sheet.dodge))


@dataclass(frozen=True)
class Skip(TurnCommand):
    """Anybody who has yet to go this round can be skipped ahead of their go."""

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        go = play.record.go
        if go is None or go.name == self.actor or self.actor in play.record.acted:
            super().run(game, play)
            return
        require_able(game, play, self.actor)
        self.perform(game, play)
        end_go(play, self.actor, wearing_off(play[self.actor]))
        change_record(play, go=go)

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        play.tell(Skipped(self.actor))


@dataclass(frozen=True)
class Move(TurnCommand):
    """With no distance given, all that is left of the Move."""

    is_action = False
    aims_at = "foe"

    target: str | None = None
    feet: int | None = None

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        sheet = play[self.actor].sheet
        if not sheet.can_move:
            play.object_to(refusals.CannotMove(self.actor, stuck="stuck" in sheet.conditions))
        if (self.feet or 1) > self._feet_left(play):
            play.object_to(refusals.TooFar(self.actor, self._feet_left(play)))

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        left = max(0, self._feet_left(play) - self.feet) if self.feet else 0
        if go := play.record.go:
            change_record(play, go=replace(go, feet_moved=play[self.actor].sheet.build.speed - left))
        play.tell(events.Moved(self.actor, left))
        dodge = defence(self.actor, "swift", DIFFICULTIES["easy"])
        if play.record.terrain == "honey" and not defensive_roll(play, game.rules, dodge):
            catch_in_honey(play, self.actor)
        elif self.target:
            close_in(play, self.actor, self.target)

    def _feet_left(self, play: TalesPlay) -> int:
        return play[self.actor].sheet.build.speed - (play.record.go.feet_moved if play.record.go else 0)


def require_quick_action(play: TalesPlay, actor: str) -> None:
    if play.record.go and play.record.go.quick_action_used:
        play.object_to(refusals.QuickActionSpent(actor))


def use_quick_action(play: TalesPlay) -> None:
    if go := play.record.go:
        change_record(play, go=replace(go, quick_action_used=True))


@dataclass(frozen=True)
class QuickAction(TurnCommand):
    is_action = False

    deed: events.Deed = "other"

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_quick_action(play, self.actor)

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        use_quick_action(play)
        play.tell(events.QuickActionTaken(self.actor, self.deed))
