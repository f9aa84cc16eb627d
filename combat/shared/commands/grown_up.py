"""The grown-up is always right: changes that no rule stands in the way of."""

from dataclasses import replace
from typing import Any, Literal

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.play import Play
from combat.core.roster import bring_in, set_fight
from combat.core.state import MOST_FIGHTERS, Fighter
from combat.core.table import MOST_HEALTH, MOST_ROWS
from combat.shared import checks
from combat.shared.frame import AnyFrame


class GrownUpCommand(Command):
    for_grown_up = True


class Appear(GrownUpCommand, action="appear"):
    creature: str
    count: int = 1
    row: int | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_between(play, self.count, 1, MOST_FIGHTERS)
        creature = game.catalogue.arrivals[self.creature]
        row = (
            self._usual_row(play, is_boss=game.catalogue.complete(creature).boss)
            if self.row is None
            else self.row
        )
        checks.require_between(play, row, 1, MOST_ROWS)
        entry = creature.model_copy(update={"count": self.count, "row": row})
        if creature.side == "heroes":
            for name in bring_in(game, play, entry, "heroes"):
                play.tell(events.JoinedParty(name))
        elif play.in_fight:
            told = len(play.events)
            play.events.insert(told, events.Appeared(bring_in(game, play, entry, "monsters"), row))
        else:
            set_fight(game, play, [entry], None)

    @staticmethod
    def _usual_row(play: Play[Any, Any], *, is_boss: bool) -> int:
        """A boss stands behind the others, whichever of them came first."""
        monsters = play.standing("monsters") if play.in_fight else []
        others = [monster.row for monster in monsters if not monster.boss]
        if is_boss:
            return min(max(others, default=0) + 1, MOST_ROWS)
        row = min(others, default=1)
        for boss in monsters:
            if boss.boss and boss.row <= row and not others:
                play.change(boss.name, row=row + 1)
        return row


class Heal(GrownUpCommand, action="heal"):
    """With no amount, right up to full health."""

    aims_at = "friend"
    for_all = "heroes"

    target: str
    amount: int = MOST_HEALTH

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_between(play, self.amount, 1, MOST_HEALTH)
        target = play[self.target]
        if target.in_play and not target.wounds:
            play.refuse(refusals.AlreadyWell(self.target))
        _require_present(play, self.target)
        game.set_health(play, self.target, min(target.health + self.amount, target.max_health))


class Hurt(GrownUpCommand, action="hurt"):
    for_all = "heroes"

    target: str
    amount: int = 1

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_between(play, self.amount, 1, MOST_HEALTH)
        checks.require_here(play, self.target)
        checks.require_in_play(play, self.target)
        game.set_health(play, self.target, max(play[self.target].health - self.amount, 0))


class SetHealth(GrownUpCommand, action="set_health"):
    """More than a fighter's full health needs "allow it", which then raises that too."""

    for_all = "heroes"

    target: str
    amount: int

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_between(play, self.amount, 0, MOST_HEALTH)
        _require_present(play, self.target)
        if self.amount > play[self.target].max_health:
            play.object_to(refusals.MoreThanFull(self.target))
            play.change(self.target, max_health=self.amount)
        game.set_health(play, self.target, self.amount)


class Leave(GrownUpCommand, action="leave"):
    for_all = "monsters"

    target: str
    all: bool = False
    """Its whole group goes with it."""

    @classmethod
    def suits(cls, fighter: Fighter[Any]) -> bool:
        return fighter.side == "monsters"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_in_play(play, self.target)
        target = play[self.target]
        for fighter in play.standing(target.side):
            if fighter.name == target.name or (self.all and fighter.group == target.group):
                game.leave_play(play, fighter.name)


class HealParty(GrownUpCommand, action="heal_party"):
    amount: int = MOST_HEALTH

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        heroes = play.side("heroes")
        for hero in [hero for hero in heroes if hero.wounds] or heroes[:1]:
            Heal(hero.name, self.amount).run(game, play)


def _require_present(play: Play[Any, Any], name: str) -> None:
    """The monsters of a fight that has been won are gone for good."""
    if play.phase == "between" and play[name].side == "monsters":
        play.refuse(refusals.NoFight(escaped=False))


class SetOption(GrownUpCommand):
    mode: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        option = self.action.removeprefix("set_")
        change: dict[str, Any] = {option: self.mode}
        play.options = replace(play.options, **change)
        play.tell(events.OptionSet(option, self.mode))


class SetDice(SetOption, action="set_dice"):
    mode: Literal["box", "table"]


class SetMonsterTurns(SetOption, action="set_monster_turns"):
    mode: Literal["auto", "leader"]


class SetCompanions(SetOption, action="set_companions"):
    mode: Literal["auto", "players"]

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        for hero in play.side("heroes"):
            if hero.companion and self.mode == "players":
                play.change(hero.name, by_box=False)
        super().run(game, play)


class SetSums(SetOption, action="set_sums"):
    mode: Literal["by_level", "none", "told", "asked"]
