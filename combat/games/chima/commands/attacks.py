"""Attacking, charging and swooping."""

from combat.games.chima import refusals
from combat.games.chima.attacks import Swing, strike
from combat.games.chima.commands.flight import require_flight
from combat.games.chima.sheet import RUSHES, AbilityUse, ChimaPlay, Mode
from combat.games.chima.stats import LEVEL_TO_SWOOP, reaches
from combat.games.chima.table import ChimaGame
from combat.shared import checks
from combat.shared.moves import AtFoe

RECKLESS_CHARGE = "reckless_charge"


def require_unspent(play: ChimaPlay, actor: str, ability: str) -> None:
    if (used_in := play[actor].sheet.round_used(ability)) is not None:
        play.object_to(refusals.AbilitySpent(actor, ability, used_in))


def note_use(play: ChimaPlay, actor: str, ability: str) -> None:
    others = tuple(use for use in play[actor].sheet.abilities_used if use.ability != ability)
    play.change_sheet(actor, abilities_used=(*others, AbilityUse(ability, play.record.round.number)))


class Attack(AtFoe, action="attack"):
    """All of a fighter's attacks go at one target. Any left when it is out keep the go open."""

    mode: Mode | None = None

    def _mode(self, play: ChimaPlay) -> Mode:
        sheet = play[self.actor].sheet
        if self.action in RUSHES:
            return "melee"
        # A spellcaster who "shoots", and has nothing else to shoot, means a spell.
        shoots_spells = sheet.usual_mode == "magical" and not (sheet.skills.ranged or sheet.gear.projectile)
        return (
            sheet.usual_mode if self.mode is None or (self.mode == "ranged" and shoots_spells) else self.mode
        )

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        super().check(game, play)
        if not reaches(game, play[self.actor], play[self.target], self._mode(play)):
            play.object_to(refusals.FlyerOutOfReach(self.actor, self.target))

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        sheet, mode = play[self.actor].sheet, self._mode(play)
        left = (sheet.spare_attacks or sheet.attacks) - 1
        strike(game, play, Swing(self.actor, self.target, mode, RUSHES.get(self.action), self.roll))
        while left and play[self.target].in_play:
            strike(game, play, Swing(self.actor, self.target, mode, follow_up=True))
            left -= 1
        if left and not (game.rules.redirect_attacks and play.foes_of(self.actor)):
            left = 0
        if left != sheet.spare_attacks:
            play.change_sheet(self.actor, spare_attacks=left)


class Charge(Attack, action="charge"):
    pass


class RecklessCharge(Charge, action="reckless_charge"):
    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        super().check(game, play)
        if not play[self.actor].sheet.reckless:
            play.object_to(refusals.NotReckless(self.actor))
        require_unspent(play, self.actor, RECKLESS_CHARGE)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        note_use(play, self.actor, RECKLESS_CHARGE)
        super().perform(game, play)


class Swoop(Charge, action="swoop"):
    """A flyer on the ground takes off for it."""

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_foe(play, self.actor, self.target)
        require_flight(play, self.actor, LEVEL_TO_SWOOP)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        play.change_sheet(self.actor, airborne=True)
        super().perform(game, play)
