"""Looking after the children: one who is away, scared, down or in need of help."""

from dataclasses import replace
from math import ceil
from typing import Any, Literal

from combat.core.command import Command
from combat.core.events import Event
from combat.core.play import Play
from combat.core.refusals import Refusal
from combat.core.state import Fighter
from combat.core.table import MOST_HEALTH
from combat.shared import checks
from combat.shared.frame import AnyFrame

MOST_BOOST = 10
Switch = Literal["on", "off"]


class WentAway(Event, name="went_away"):
    target: str


class CameHome(Event, name="came_home"):
    target: str


class LastHeroHere(Refusal, name="last_hero_here"):
    target: str


class NotAHeroOfOurs(Refusal, name="not_a_hero_of_ours"):
    target: str


class Reassured(Event, name="reassured"):
    pass


class TurnedSilly(Event, name="turned_silly"):
    monsters: tuple[str, ...]


class BonusGiven(Event, name="bonus_given"):
    target: str
    amount: int


class MadeSure(Event, name="made_sure"):
    target: str


class Spared(Event, name="spared"):
    target: str
    mode: Switch


class QuietHelpSet(Event, name="quiet_help_set"):
    """It names nobody, since the child is listening."""

    mode: Switch


class DifficultyChanged(Event, name="difficulty_changed"):
    change: str
    left: str | None = None


class Cheered(Event, name="cheered"):
    actor: str
    target: str


class NobodyToCheer(Refusal, name="nobody_to_cheer"):
    pass


class ForAHero(Command):
    aims_at = "friend"
    for_grown_up = True

    target: str

    def hero(self, play: Play[Any, Any]) -> Fighter[Any]:
        if play[self.target].side != "heroes":
            play.refuse(NotAHeroOfOurs(self.target))
        return play[self.target]


class Away(ForAHero, action="away"):
    for_grown_up = False

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        if play.standing("heroes") == [self.hero(play)]:
            play.refuse(LastHeroHere(self.target))
        play.change(self.target, away=True)
        play.tell(WentAway(self.target))


class Back(ForAHero, action="back"):
    cannot_wait = True
    for_grown_up = False

    @classmethod
    def suits(cls, fighter: Fighter[Any]) -> bool:
        return fighter.away

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.put(replace(self.hero(play), away=False))
        play.tell(CameHome(self.target))


class Scared(Command, action="scared"):
    """The monster that was named goes, or else the biggest, with all that are like it."""

    aims_at = "foe"

    target: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(Reassured())
        monsters = play.standing("monsters") if play.in_fight else []
        named = [one for one in monsters if one.name == self.target]
        if worst := max(named or monsters, key=lambda one: (one.boss, one.max_health), default=None):
            leaving = tuple(one.name for one in monsters if one.group == worst.group)
            play.tell(TurnedSilly(leaving))
            _send_off(game, play, leaving)


class GiveBonus(ForAHero, action="give_bonus"):
    amount: int = 2

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_between(play, self.amount, 1, MOST_BOOST)
        play.change(self.target, boost=min(self.hero(play).boost + self.amount, MOST_BOOST))
        play.tell(BonusGiven(self.target, self.amount))


class MakeItHit(ForAHero, action="make_it_hit"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.put(replace(self.hero(play), sure=True))
        play.tell(MadeSure(self.target))


class Spare(ForAHero, action="spare"):
    cannot_wait = True
    for_all = "heroes"

    mode: Switch = "on"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.put(replace(self.hero(play), spared=self.mode == "on"))
        play.tell(Spared(self.target, self.mode))


class QuietHelp(ForAHero, action="quiet_help"):
    cannot_wait = True

    mode: Switch = "on"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.put(replace(self.hero(play), quiet_help=self.mode == "on"))
        play.tell(QuietHelpSet(self.mode))


class SetDifficulty(Command, action="set_difficulty"):
    """Easier halves what the monsters have left, or sends one home. Harder gives them half as much again."""

    for_grown_up = True

    change: Literal["easier", "harder"]

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        monsters = play.standing("monsters")
        if self.change == "harder":
            for one in monsters:
                more = min(ceil(one.max_health / 2), MOST_HEALTH - one.max_health)
                play.change(one.name, health=one.health + more, max_health=one.max_health + more)
            play.tell(DifficultyChanged(self.change))
            return
        for one in monsters:
            play.change(one.name, health=ceil(one.health / 2))
        for hero in play.standing("heroes"):
            play.change(hero.name, boost=min(hero.boost + 1, MOST_BOOST))
        leaves = len(monsters) > 1 and all(one.health <= 1 for one in monsters)
        play.tell(DifficultyChanged(self.change, monsters[-1].name if leaves else None))
        _send_off(game, play, (monsters[-1].name,) if leaves else ())


class Cheer(Command, action="cheer"):
    """What a child whose hero is down does with each go: plus one for a friend."""

    aims_at = "friend"
    cannot_wait = True

    target: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        fans = play.state.fans
        friends = [hero.name for hero in play.standing("heroes")]
        if not (fans and friends):
            play.refuse(NobodyToCheer())
        friend = next((name for name in (self.target, game.whose_go(play.state)) if name in friends), None)
        friend = friend or friends[0]
        play.change(fans[0].name, can_cheer=False)
        play.change(friend, boost=min(play[friend].boost + 1, MOST_BOOST))
        play.tell(Cheered(fans[0].name, friend))


def _send_off(game: AnyFrame, play: Play[Any, Any], names: tuple[str, ...]) -> None:
    """The caller has told how they go."""
    for name in names:
        play.change(name, in_play=False)
    if not play.standing("monsters"):
        game.end_fight(play, "won")
