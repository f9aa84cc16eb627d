"""Hope Tokens, money and levels."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from combat.core.command import Command
from combat.core.names import LONGEST_NAME, tidy_name
from combat.core.refusals import BadName
from combat.core.table import MOST_ITEMS
from combat.games.tales_and_tails import events, refusals, rewards
from combat.games.tales_and_tails.changes import change_progress, give_hope, spend_hope
from combat.games.tales_and_tails.commands.base import require_hero
from combat.games.tales_and_tails.entries import MOST_DROPS
from combat.games.tales_and_tails.harm import set_specks
from combat.games.tales_and_tails.questions import DescribeAbility
from combat.games.tales_and_tails.sheet import MOST_HOPE, SPARK_A_LEVEL, StatName, TalesPlay
from combat.shared import checks
from combat.shared.commands.grown_up import GrownUpCommand

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails

MOST_SPARK_AT_ONCE = 999


@dataclass(frozen=True)
class GiveHope(GrownUpCommand):
    """With nobody named, to every hero."""

    aims_at = "friend"

    target: str | None = None

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        names = [self.target] if self.target else [hero.name for hero in play.side("heroes")]
        require_hero(play, names[0])
        if all(play[name].sheet.progress.hope >= MOST_HOPE for name in names):
            play.refuse(refusals.FullOfHope(names[0]))
        give_hope(play, names)


@dataclass(frozen=True)
class SpendHope(Command):
    """At any moment. A reroll is only possible while the box is offering one."""

    aims_at = "friend"

    actor: str
    use: Literal["speck", "reroll"] = "speck"
    target: str | None = None

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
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


@dataclass(frozen=True)
class FindMoney(GrownUpCommand):
    gems: int = 0
    shards: int = 0
    drops: int = 0

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        drops = self.gems * rewards.DROPS_A_GEM + self.shards * rewards.DROPS_A_SHARD + self.drops
        checks.require_between(play, drops, 1, MOST_DROPS)
        rewards.share_money(play, drops)


@dataclass(frozen=True)
class GiveSpark(GrownUpCommand):
    amount: int

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        checks.require_between(play, self.amount, 1, MOST_SPARK_AT_ONCE)
        rewards.award_spark(play, self.amount)


@dataclass(frozen=True)
class RaiseStat(Command):
    actor: str
    stat: StatName

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_hero(play, self.actor)
        progress = play[self.actor].sheet.progress
        if not progress.stat_picks:
            play.object_to(refusals.NoStatToPick(self.actor, SPARK_A_LEVEL - progress.spark % SPARK_A_LEVEL))
        rewards.raise_stat(play, self.actor, self.stat)


@dataclass(frozen=True)
class LearnAbility(Command):
    actor: str

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_hero(play, self.actor)
        name = tidy_name(play.ask(DescribeAbility(actor=self.actor))).lstrip("@? ").rstrip(".,!? ")
        if len(name) > LONGEST_NAME or not any(letter.isalnum() for letter in name):
            play.refuse(BadName(LONGEST_NAME))
        abilities = (*play[self.actor].sheet.progress.abilities, name)
        change_progress(play, self.actor, abilities=abilities[-MOST_ITEMS:])
        play.tell(events.AbilityLearnt(self.actor))
