"""Taking off, staying up and coming down."""

from combat.core.command import Command
from combat.games.chima import events, refusals
from combat.games.chima.sheet import ChimaPlay
from combat.games.chima.stats import LEVEL_TO_FIGHT, LEVEL_TO_SWOOP
from combat.games.chima.table import ChimaGame
from combat.shared import checks


def require_flight(play: ChimaPlay, actor: str, level: int) -> None:
    sheet = play[actor].sheet
    if not (sheet.wings or sheet.flying_gear):
        play.object_to(refusals.NoWings(actor))
    if sheet.skills.flying < level:
        play.object_to(refusals.FlyingTooLow(actor, sheet.skills.flying, level, level == LEVEL_TO_SWOOP))
    if not play.record.room_to_fly:
        play.object_to(refusals.NoRoomToFly())


class TakeOff(Command, action="take_off"):
    """Free: it does not use up a go."""

    actor: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_standing(play, self.actor)
        sheet = play[self.actor].sheet
        if sheet.airborne:
            play.refuse(refusals.AlreadyThere(self.actor, airborne=True))
        require_flight(play, self.actor, LEVEL_TO_FIGHT if play.in_fight else 0)
        if sheet.downed and game.whose_go(play.state) != self.actor:
            play.object_to(refusals.StillDowned(self.actor))
        play.change_sheet(self.actor, airborne=True, downed=False)
        play.tell(events.TookOff(self.actor))


class Land(Command, action="land"):
    actor: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        if not play[self.actor].sheet.airborne:
            play.refuse(refusals.AlreadyThere(self.actor, airborne=False))
        play.change_sheet(self.actor, airborne=False)
        play.tell(events.Landed(self.actor))
