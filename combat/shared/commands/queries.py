"""Questions about the table. They change nothing."""

from typing import Any, ClassVar

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.play import Play
from combat.core.state import Side, other_side
from combat.shared import checks
from combat.shared.forecast import forecast
from combat.shared.frame import AnyFrame


class Query(Command):
    is_query = True
    for_all: ClassVar[Side | None] = "heroes"


class WhoseTurn(Query, action="whose_turn"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(game.prompt(play.state))


class Status(Query, action="status"):
    target: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.Status(self.target, game.conditions(play.state, play[self.target])))


class Inventory(Query, action="inventory"):
    aims_at = "friend"

    target: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        heroes = play.side("heroes")
        carrying = [hero for hero in heroes if hero.items] or heroes[:1]
        for fighter in [play[self.target]] if self.target else carrying:
            play.tell(events.Inventory(fighter.name, fighter.items))


class WhoIsLeft(Query, action="who_is_left"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        heroes = tuple(hero.name for hero in play.standing("heroes"))
        play.tell(events.WhoIsLeft(heroes, tuple(monster.name for monster in play.standing("monsters"))))


class ListEncounters(Query, action="list_encounters"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.EncountersListed(tuple(encounter.name for encounter in game.catalogue.encounters)))


class IsFair(Query, action="is_fair"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        play.tell(forecast(game, play.state))


class WhoIsHurt(Query, action="who_is_hurt"):
    side: Side = "heroes"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        fighters = play.side("heroes") if self.side == "heroes" else play.standing("monsters")
        hurt = sorted((one for one in fighters if one.wounds), key=lambda one: one.health / one.max_health)
        for one in hurt:
            play.tell(events.WhoIsHurt(one.name))
        if not hurt:
            play.tell(events.WhoIsHurt(None))


class CanReach(Query, action="can_reach"):
    """With no target, it tells whom the actor can reach."""

    aims_at = "foe"
    for_all = "monsters"

    actor: str
    target: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        state, actor = play.state, play[self.actor]
        foes = play.standing(other_side(actor.side))
        if self.target and not play[self.target].in_play:
            play.refuse(refusals.TargetIsOut(self.target, tuple(foe.name for foe in foes)))
        within = tuple(foe.name for foe in foes if game.can_reach(state, actor, foe))
        can = game.can_reach(state, actor, play[self.target]) if self.target else bool(within)
        play.tell(events.ReachTold(self.actor, self.target, can, within))


class WhoGoesFirst(Query, action="who_goes_first"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        names = tuple(game.goes_to_come(play)) if play.phase == "fighting" else ()
        play.tell(events.GoesTold(names or tuple(filter(None, [game.whose_go(play.state)])), bool(names)))
