"""Creatures who join the party, and heroes whom the box plays."""

from dataclasses import replace
from typing import Any

from combat.core.events import JoinedParty
from combat.core.play import Play
from combat.core.refusals import Incomplete
from combat.core.roster import bring_in
from combat.core.state import Fighter
from combat.shared import checks, events, refusals
from combat.shared.commands.grown_up import GrownUpCommand
from combat.shared.frame import AnyFrame
from combat.shared.renaming import rename


class JoinParty(GrownUpCommand, action="join_party"):
    """`target` is at the table, or was until it was freed. `creature` may be a newcomer."""

    target: str | None = None
    creature: str | None = None

    @classmethod
    def suits(cls, fighter: Fighter[Any]) -> bool:
        return fighter.side == "monsters" and not fighter.in_play

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        if self.target and play[self.target].side == "heroes":
            play.refuse(refusals.AlreadyInParty(self.target))
        here = sorted(
            (one for one in play.side("monsters") if one.group == self.creature), key=lambda one: one.in_play
        )
        name = self.target or (here[0].name if here else self._newcomer(game, play))
        if play[name].side == "heroes":
            play.tell(JoinedParty(name))
            return
        group = play[name].group
        if (
            not any(one.group == group and one.name != name and one.is_standing for one in play.fighters)
            and group not in play
        ):
            rename(play, name, group)
            name = group
        old = play[name]
        friend = replace(old, side="heroes", companion=True, by_box=True, boss=False, row=1, listed_as="")
        friend = replace(friend, health=old.max_health, in_play=True, lasting=(), sheet=game.tamed(old.sheet))
        play.seat([*play.side("heroes"), friend, *(one for one in play.side("monsters") if one.name != name)])
        game.joined(play, name)
        play.tell(events.Befriended(name))

    def _newcomer(self, game: AnyFrame, play: Play[Any, Any]) -> str:
        kind = game.catalogue.arrivals[self.creature or play.refuse(Incomplete("creature"))]
        return bring_in(game, play, kind.model_copy(update={"count": 1}), kind.side)[0]


class BoxPlays(GrownUpCommand, action="box_plays"):
    """Giving the hero a player hands it back."""

    aims_at = "friend"

    target: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_friend(play, play.side("heroes")[0].name, self.target)
        play.change(self.target, by_box=True, player=None)
        play.tell(events.LeftToTheBox((self.target,)))


class SetPlayers(GrownUpCommand, action="set_players"):
    """The box plays the heroes that are left over, companions first."""

    count: int

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        heroes = sorted(play.side("heroes"), key=lambda hero: (not hero.player, hero.companion))
        checks.require_between(play, self.count, 1, len(heroes))
        for place, hero in enumerate(heroes):
            play.change(hero.name, by_box=place >= self.count)
        play.tell(events.LeftToTheBox(tuple(hero.name for hero in heroes[self.count :])))
