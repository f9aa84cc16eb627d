"""Rolling for Speed."""

from combat.core.command import Command
from combat.games.chima import refusals, turns
from combat.games.chima.sheet import ChimaPlay
from combat.games.chima.table import ChimaGame
from combat.shared import checks


class RollSpeed(Command, action="roll_speed"):
    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_fight(play)
        if play.record.round.stage != "opening":
            play.refuse(refusals.SpeedAlreadyRolled())
        if play.phase == "ready":
            turns.open_round(game, play)
        turns.roll_speed(game, play)
