"""Hope Tokens, money and levels."""

from typing import Literal

from combat.core.command import Command
from combat.core.table import MOST_ITEMS
from combat.games.tales_and_tails import events, refusals, rewards
from combat.games.tales_and_tails.effects import (
    change_progress,
    give_hope,
    require_hero,
    set_specks,
    spend_hope,
)
from combat.games.tales_and_tails.questions import DescribeAbility
from combat.games.tales_and_tails.sheet import MOST_HOPE, StatName, TalesPlay
from combat.games.tales_and_tails.table import MOST_DROPS, Tales
from combat.shared import checks
from combat.shared.commands import between_fights
from combat.shared.commands.grown_up import GrownUpCommand

MOST_SPARK_AT_ONCE = 999


class GiveHope(GrownUpCommand, action="give_hope"):
    """With nobody named, to every hero."""

    aims_at = "friend"

    target: str | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        names = [self.target] if self.target else [hero.name for hero in play.side("heroes")]
        require_hero(play, names[0])
        if all(play[name].sheet.progress.hope >= MOST_HOPE for name in names):
            play.refuse(refusals.FullOfHope(names[0]))
        give_hope(play, names)


class SpendHope(Command, action="spend_hope"):
    """At any moment. A reroll is only possible while the box is offering one."""

    aims_at = "friend"

    actor: str
    use: Literal["speck", "reroll"] = "speck"
    target: str | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        require_hero(play, self.actor)
        if not play[self.actor].sheet.progress.hope:
            play.object_to(refusals.NoHope(self.actor))
        if self.use == "reroll":
            play.refuse(refusals.NothingToReroll())
        name = self.target or self.actor
        if not (specks := play[name].sheet.progress.specks):
            play.refuse(refusals.NoSpecks(name))
        spend_hope(play, self.actor)
        play.tell(events.SpeckRemoved(name, specks - 1))
        set_specks(play, game.rules, name, specks - 1)


class FindMoney(GrownUpCommand, action="find_money"):
    gems: int = 0
    shards: int = 0
    drops: int = 0
    coins: int = 0

    def run(self, game: Tales, play: TalesPlay) -> None:
        if self.coins:
            between_fights.FindMoney(self.coins).run(game, play)
            return
        drops = self.gems * rewards.DROPS_A_GEM + self.shards * rewards.DROPS_A_SHARD + self.drops
        checks.require_between(play, drops, 1, MOST_DROPS)
        rewards.share_money(play, drops)


class GiveSpark(GrownUpCommand, action="give_spark"):
    amount: int

    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_between(play, self.amount, 1, MOST_SPARK_AT_ONCE)
        rewards.award_spark(play, self.amount)


class RaiseStat(Command, action="pick_stat"):
    actor: str
    stat: StatName

    def run(self, game: Tales, play: TalesPlay) -> None:
        require_hero(play, self.actor)
        if not game.can_grow(play[self.actor]):
            play.object_to(game.why_not_grow(play[self.actor]))
        rewards.raise_stat(play, self.actor, self.stat)


class LearnAbility(Command, action="learn_ability"):
    actor: str
    name: str | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        require_hero(play, self.actor)
        name = checks.usable_words(play, self.name or play.ask(DescribeAbility(actor=self.actor)))
        abilities = (*play[self.actor].sheet.progress.abilities, name)
        change_progress(play, self.actor, abilities=abilities[-MOST_ITEMS:])
        play.tell(events.AbilityLearnt(self.actor))
