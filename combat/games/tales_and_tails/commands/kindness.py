"""Hugs, charms and helping hands."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.changes import add_condition, remove_conditions
from combat.games.tales_and_tails.commands.attacks import AtFoe
from combat.games.tales_and_tails.commands.base import TurnCommand, point_at, require_able
from combat.games.tales_and_tails.darkness import break_darkness, credit, darkness_dc
from combat.games.tales_and_tails.rolls import Attempt, check
from combat.games.tales_and_tails.sheet import DIFFICULTIES, Character, TalesPlay
from combat.shared import checks

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails


def require_darkness(play: TalesPlay, actor: str, target: str) -> None:
    checks.require_foe(play, actor, target)
    if not play[target].sheet.darkness:
        other = next((one.name for one in play.standing("monsters") if one.sheet.darkness), None)
        play.refuse(refusals.NoDarkness(target, other))


@dataclass(frozen=True)
class BreakDarkness(AtFoe):
    """Hugging a friend is free, and does nothing but good."""

    @classmethod
    def suits(cls, fighter: Character) -> bool:
        return fighter.sheet.darkness > 0

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if "monsters" in (play[self.actor].side, play[self.target].side):
            super().run(game, play)
        else:
            play.tell(events.FriendHugged(self.actor, self.target))

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if play[self.actor].side != "heroes":
            play.refuse(refusals.OnlyForHeroes(self.actor))
        require_darkness(play, self.actor, self.target)

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        point_at(play, self.actor, self.target)
        creature = play[self.target]
        credit(play, self.target, play[self.actor].sheet.helped_by)
        dc = darkness_dc(game.rules, creature)
        attempt = Attempt(actor=self.actor, purpose="comfort", stat="warm", dc=dc, called=self.roll)
        if not creature.health or check(play, game.rules, attempt, events.Comforted, target=self.target):
            break_darkness(play, self.actor, self.target)


@dataclass(frozen=True)
class Charm(AtFoe):
    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        point_at(play, self.actor, self.target)
        dc = DIFFICULTIES["normal"]
        attempt = Attempt(actor=self.actor, purpose="charm", stat="warm", dc=dc, called=self.roll)
        if check(play, game.rules, attempt, events.CharmTried, target=self.target):
            add_condition(play, self.target, "charmed", by=self.actor)


@dataclass(frozen=True)
class HelpFriend(TurnCommand):
    aims_at = "friend"
    needs_fight = False

    target: str

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if self.target == self.actor or play[self.target].side != play[self.actor].side:
            play.refuse(refusals.NeedsAFriend(self.actor))
        require_able(game, play, self.target)

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        play.change_sheet(self.target, helped_by=self.actor)
        play.tell(events.FriendHelped(self.actor, self.target))


@dataclass(frozen=True)
class BreakFree(TurnCommand):
    aims_at = "friend"
    needs_fight = False

    target: str | None = None
    roll: int | None = None

    @classmethod
    def suits(cls, fighter: Character) -> bool:
        return "stuck" in fighter.sheet.conditions

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        name = self.target or self.actor
        if not self.suits(play[name]):
            play.refuse(refusals.LacksCondition(name, "stuck"))

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        name, dc = self.target or self.actor, DIFFICULTIES["easy"]
        attempt = Attempt(actor=self.actor, purpose="break_free", stat="might", dc=dc, called=self.roll)
        if check(play, game.rules, attempt, events.Tugged, target=name):
            remove_conditions(play, name, "stuck")
