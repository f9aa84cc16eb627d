"""Hugs, charms and helping hands."""

from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.effects import add_condition, break_darkness, credit, remove_conditions
from combat.games.tales_and_tails.rolls import Attempt, check
from combat.games.tales_and_tails.sheet import DIFFICULTIES, Character, TalesPlay
from combat.games.tales_and_tails.stats import darkness_dc
from combat.games.tales_and_tails.table import Tales
from combat.shared import checks
from combat.shared.moves import NO_FIGHT, AtFoe, Move, point_at
from combat.shared.refusals import LacksCondition


def require_darkness(play: TalesPlay, actor: str, target: str) -> None:
    checks.require_foe(play, actor, target)
    if not play[target].sheet.darkness:
        other = next((one.name for one in play.standing("monsters") if one.sheet.darkness), None)
        play.refuse(refusals.NoDarkness(target, other))


class BreakDarkness(AtFoe, action="break_darkness"):
    """Hugging a friend is free, and does nothing but good."""

    @classmethod
    def suits(cls, fighter: Character) -> bool:
        return fighter.sheet.darkness > 0

    def run(self, game: Tales, play: TalesPlay) -> None:
        if "monsters" in (play[self.actor].side, play[self.target].side):
            super().run(game, play)
        else:
            play.tell(events.FriendHugged(self.actor, self.target))

    def check(self, game: Tales, play: TalesPlay) -> None:
        if play[self.actor].side != "heroes":
            play.refuse(refusals.OnlyForHeroes(self.actor))
        require_darkness(play, self.actor, self.target)

    def perform(self, game: Tales, play: TalesPlay) -> None:
        point_at(play, self.actor, self.target)
        creature = play[self.target]
        credit(play, self.target, play[self.actor].sheet.helped_by)
        dc = darkness_dc(game.rules, creature)
        attempt = Attempt(actor=self.actor, purpose="comfort", stat="warm", dc=dc, called=self.roll)
        if not creature.health or check(play, game.rules, attempt, events.Comforted, target=self.target):
            break_darkness(play, self.actor, self.target)


class Charm(AtFoe, action="charm"):
    def perform(self, game: Tales, play: TalesPlay) -> None:
        point_at(play, self.actor, self.target)
        dc = DIFFICULTIES["normal"]
        attempt = Attempt(actor=self.actor, purpose="charm", stat="warm", dc=dc, called=self.roll)
        if check(play, game.rules, attempt, events.CharmTried, target=self.target):
            add_condition(play, self.target, "charmed", by=self.actor)


class HelpFriend(Move, action="help_friend"):
    aims_at = "friend"
    free_in = NO_FIGHT

    target: str

    def check(self, game: Tales, play: TalesPlay) -> None:
        if self.target == self.actor or play[self.target].side != play[self.actor].side:
            play.refuse(refusals.NeedsAFriend(self.actor))
        game.require_able(play, self.target)

    def perform(self, game: Tales, play: TalesPlay) -> None:
        play.change_sheet(self.target, helped_by=self.actor)
        play.tell(events.FriendHelped(self.actor, self.target))


class BreakFree(Move, action="break_free"):
    aims_at = "friend"
    free_in = NO_FIGHT

    target: str | None = None
    roll: int | None = None

    @classmethod
    def suits(cls, fighter: Character) -> bool:
        return "stuck" in fighter.sheet.conditions

    def check(self, game: Tales, play: TalesPlay) -> None:
        name = self.target or self.actor
        if not self.suits(play[name]):
            play.refuse(LacksCondition(name, "stuck"))

    def perform(self, game: Tales, play: TalesPlay) -> None:
        name, dc = self.target or self.actor, DIFFICULTIES["easy"]
        attempt = Attempt(actor=self.actor, purpose="break_free", stat="might", dc=dc, called=self.roll)
        if check(play, game.rules, attempt, events.Tugged, target=name):
            remove_conditions(play, name, "stuck")
