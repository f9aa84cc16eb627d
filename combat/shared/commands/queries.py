"""Questions about the table. They change nothing."""

from dataclasses import dataclass
from typing import Any, ClassVar

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.state import Side, other_side
from combat.shared import checks
from combat.shared.forecast import forecast


class Query(Command):
    is_query = True
    for_all: ClassVar[Side | None] = "heroes"


@dataclass(frozen=True)
class WhoseTurn(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.tell(game.prompt(play.state))


@dataclass(frozen=True)
class Status(Query):
    target: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.tell(events.Status(self.target, game.conditions(play.state, play[self.target])))


@dataclass(frozen=True)
class Inventory(Query):
    aims_at = "friend"

    target: str | None = None

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        heroes = play.side("heroes")
        carrying = [hero for hero in heroes if hero.items] or heroes[:1]
        for fighter in [play[self.target]] if self.target else carrying:
            play.tell(events.Inventory(fighter.name, fighter.items))


@dataclass(frozen=True)
class WhoIsLeft(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        heroes = tuple(hero.name for hero in play.standing("heroes"))
        play.tell(events.WhoIsLeft(heroes, tuple(monster.name for monster in play.standing("monsters"))))


@dataclass(frozen=True)
class ListEncounters(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.tell(events.EncountersListed(tuple(encounter.name for encounter in game.catalogue.encounters)))


@dataclass(frozen=True)
class IsFair(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        play.tell(forecast(game, play.state))


@dataclass(frozen=True)
class WhoIsHurt(Query):
    side: Side = "heroes"

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        fighters = play.side("heroes") if self.side == "heroes" else play.standing("monsters")
        hurt = sorted((one for one in fighters if one.wounds), key=lambda one: one.health / one.max_health)
        for one in hurt:
            play.tell(events.WhoIsHurt(one.name))
        if not hurt:
            play.tell(events.WhoIsHurt(None))


@dataclass(frozen=True)
class CanReach(Query):
    """With no target, it tells whom the actor can reach."""

    aims_at = "foe"
    for_all = "monsters"

    actor: str
    target: str | None = None

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        state, actor = play.state, play[self.actor]
        foes = play.standing(other_side(actor.side))
        if self.target and not play[self.target].in_play:
            play.refuse(refusals.TargetIsOut(self.target, tuple(foe.name for foe in foes)))
        within = tuple(foe.name for foe in foes if game.can_reach(state, actor, foe))
        can = game.can_reach(state, actor, play[self.target]) if self.target else bool(within)
        play.tell(events.ReachTold(self.actor, self.target, can, within))


@dataclass(frozen=True)
class WhoGoesFirst(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        names = game.goes_to_come(play.state) if play.phase == "fighting" else ()
        play.tell(events.GoesTold(names or tuple(filter(None, [game.whose_go(play.state)])), bool(names)))
