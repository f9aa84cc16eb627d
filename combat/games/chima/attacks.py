"""Attacking, charging and swooping, or letting the go pass."""

from dataclasses import dataclass, replace
from typing import ClassVar

from combat.core.dice import TWO_D6
from combat.core.events import Skipped
from combat.core.state import other_side
from combat.games.chima import refusals
from combat.games.chima.blows import Swing, strike
from combat.games.chima.flight import LEVEL_TO_SWOOP, require_flight
from combat.games.chima.go import Go
from combat.games.chima.sheet import AbilityUse, ChimaPlay, Mode, Rush
from combat.games.chima.table import ChimaGame
from combat.games.chima.tactics import reaches
from combat.shared import checks

RECKLESS_CHARGE = "reckless_charge"


def require_unspent(play: ChimaPlay, actor: str, ability: str) -> None:
    if (used_in := play[actor].sheet.round_used(ability)) is not None:
        play.object_to(refusals.AbilitySpent(actor, ability, used_in))


def note_use(play: ChimaPlay, actor: str, ability: str) -> None:
    others = tuple(use for use in play[actor].sheet.abilities_used if use.ability != ability)
    play.change_sheet(actor, abilities_used=(*others, AbilityUse(ability, play.record.round.number)))


@dataclass(frozen=True)
class Attack(Go):
    """All of a fighter's attacks go at one target. Any left when it is out keep the go open."""

    aims_at = "foe"
    spends_spare_attacks = True

    target: str
    roll: int | None = None
    mode: Mode | None = None

    def _mode(self, play: ChimaPlay) -> Mode:
        sheet = play[self.actor].sheet
        if self.rush:
            return "melee"
        # A spellcaster who "shoots", and has nothing else to shoot, means a spell.
        shoots_spells = sheet.usual_mode == "magical" and not (sheet.skills.ranged or sheet.gear.projectile)
        return (
            sheet.usual_mode if self.mode is None or (self.mode == "ranged" and shoots_spells) else self.mode
        )

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_foe(play, self.actor, self.target)
        if not reaches(game, play[self.actor], play[self.target], self._mode(play)):
            play.object_to(refusals.FlyerOutOfReach(self.actor, self.target))

    def to_hold(self, play: ChimaPlay) -> Go:
        if self.roll is None:
            return self
        return replace(self, roll=sum(play.roll(TWO_D6, self.actor, "attack", called=self.roll)))

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        sheet, mode = play[self.actor].sheet, self._mode(play)
        left = (sheet.spare_attacks or sheet.attacks) - 1
        strike(game, play, Swing(self.actor, self.target, mode, self.rush, self.roll))
        while left and play[self.target].in_play:
            strike(game, play, Swing(self.actor, self.target, mode, follow_up=True))
            left -= 1
        if left and not (game.rules.redirect_attacks and play.standing(other_side(play[self.actor].side))):
            left = 0
        if left != sheet.spare_attacks:
            play.change_sheet(self.actor, spare_attacks=left)


@dataclass(frozen=True)
class Charge(Attack):
    rush: ClassVar[Rush | None] = "charge"
    spends_spare_attacks = False


@dataclass(frozen=True)
class RecklessCharge(Charge):
    rush = "reckless_charge"

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        super().check(game, play)
        if not play[self.actor].sheet.reckless:
            play.object_to(refusals.NotReckless(self.actor))
        require_unspent(play, self.actor, RECKLESS_CHARGE)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        note_use(play, self.actor, RECKLESS_CHARGE)
        super().perform(game, play)


@dataclass(frozen=True)
class Swoop(Charge):
    """A flyer on the ground takes off for it."""

    rush = "swoop"

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_foe(play, self.actor, self.target)
        require_flight(play, self.actor, LEVEL_TO_SWOOP)

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        play.change_sheet(self.actor, airborne=True)
        super().perform(game, play)


@dataclass(frozen=True)
class Skip(Go):
    any_time = True
    spends_spare_attacks = True

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        play.change_sheet(self.actor, spare_attacks=0, stunned=False)
        play.tell(Skipped(self.actor))
