"""Taking off, staying up and coming down."""

from dataclasses import dataclass

from combat.core.command import Command
from combat.games.chima import events, refusals
from combat.games.chima.rolls import roll_check
from combat.games.chima.sheet import ChimaPlay, Sheet
from combat.games.chima.table import ChimaGame
from combat.shared import checks

LEVEL_TO_FIGHT = 3
LEVEL_TO_SWOOP = 4


def can_fly(sheet: Sheet, level: int) -> bool:
    return (sheet.wings or sheet.flying_gear) and sheet.skills.flying >= level


def require_flight(play: ChimaPlay, actor: str, level: int) -> None:
    sheet = play[actor].sheet
    if not (sheet.wings or sheet.flying_gear):
        play.object_to(refusals.NoWings(actor))
    if sheet.skills.flying < level:
        play.object_to(refusals.FlyingTooLow(actor, sheet.skills.flying, level, level == LEVEL_TO_SWOOP))
    if not play.record.room_to_fly:
        play.object_to(refusals.NoRoomToFly())


def check_flight(play: ChimaPlay, flyer: str, damage: int) -> None:
    if not roll_check(play, flyer, "flying", damage, events.FlightChecked):
        play.change_sheet(flyer, airborne=False, downed=True)


@dataclass(frozen=True)
class TakeOff(Command):
    """Free: it does not use up a go."""

    actor: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_standing(play, self.actor)
        sheet = play[self.actor].sheet
        if sheet.airborne:
            play.refuse(refusals.AlreadyThere(self.actor, airborne=True))
        require_flight(play, self.actor, LEVEL_TO_FIGHT if play.phase in ("ready", "fighting") else 0)
        if sheet.downed and game.whose_go(play.state) != self.actor:
            play.object_to(refusals.StillDowned(self.actor))
        play.change_sheet(self.actor, airborne=True, downed=False)
        play.tell(events.TookOff(self.actor))


@dataclass(frozen=True)
class Land(Command):
    actor: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        if not play[self.actor].sheet.airborne:
            play.refuse(refusals.AlreadyThere(self.actor, airborne=False))
        play.change_sheet(self.actor, airborne=False)
        play.tell(events.Landed(self.actor))
