"""Defending, passing, the Move and the Quick Action."""

from dataclasses import replace

from combat.core.command import Command
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.effects import catch_in_honey, close_in
from combat.games.tales_and_tails.rolls import defence, defensive_roll
from combat.games.tales_and_tails.sheet import DIFFICULTIES, TalesPlay
from combat.games.tales_and_tails.table import Tales
from combat.shared import checks
from combat.shared.commands import fights
from combat.shared.moves import Move


class RollInitiative(Command, action="roll_initiative"):
    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_fight(play)
        if play.phase == "fighting":
            play.object_to(refusals.InitiativeIsSettled())
            play.change_record(order=(), go=None)
        play.phase = "fighting"


class Defend(Move, action="defend"):
    def perform(self, game: Tales, play: TalesPlay) -> None:
        play.change_sheet(self.actor, defending=True)
        play.tell(events.Defended(self.actor, play[self.actor].sheet.dodge))


class Skip(fights.Skip, action="skip"):
    """Anybody who has yet to go this round can be skipped ahead of their go."""

    def run(self, game: Tales, play: TalesPlay) -> None:
        if self.actor in game.goes_to_come(play):
            game.carry_out(play, self)
        else:
            super().run(game, play)


class Walk(Move, action="move"):
    """With no distance given, all that is left of the Move."""

    is_action = False
    aims_at = "foe"

    target: str | None = None
    feet: int | None = None

    def check(self, game: Tales, play: TalesPlay) -> None:
        sheet = play[self.actor].sheet
        if not sheet.can_move:
            play.object_to(refusals.CannotMove(self.actor, stuck="stuck" in sheet.conditions))
        if (self.feet or 1) > self._feet_left(play):
            play.object_to(refusals.TooFar(self.actor, self._feet_left(play), _has_acted(play)))

    def perform(self, game: Tales, play: TalesPlay) -> None:
        left = max(0, self._feet_left(play) - self.feet) if self.feet else 0
        if go := play.record.go:
            play.change_record(go=replace(go, feet_moved=play[self.actor].sheet.build.speed - left))
        play.tell(events.Moved(self.actor, left, _has_acted(play)))
        dodge = defence(self.actor, "swift", DIFFICULTIES["easy"])
        if play.record.terrain == "honey" and not defensive_roll(play, game.rules, dodge):
            catch_in_honey(play, self.actor)
        elif self.target:
            close_in(play, self.actor, self.target)

    def _feet_left(self, play: TalesPlay) -> int:
        return play[self.actor].sheet.build.speed - (play.record.go.feet_moved if play.record.go else 0)


def _has_acted(play: TalesPlay) -> bool:
    return play.record.go is not None and play.record.go.has_acted


def require_quick_action(play: TalesPlay, actor: str) -> None:
    if play.record.go and play.record.go.quick_action_used:
        play.object_to(refusals.QuickActionSpent(actor))


def use_quick_action(play: TalesPlay) -> None:
    if go := play.record.go:
        play.change_record(go=replace(go, quick_action_used=True))


class QuickAction(Move, action="quick_action"):
    is_action = False

    deed: events.Deed = "other"

    def check(self, game: Tales, play: TalesPlay) -> None:
        require_quick_action(play, self.actor)

    def perform(self, game: Tales, play: TalesPlay) -> None:
        use_quick_action(play)
        play.tell(events.QuickActionTaken(self.actor, self.deed))
