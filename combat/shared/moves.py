"""Commands that belong to a fighter's go. The game's turns decide when one is carried out."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from combat.core.catalogue import Catalogue
from combat.core.command import Aim, Command
from combat.core.play import Play, Refuse
from combat.core.questions import WhoIsAffected
from combat.core.state import Fighter, Order, Phase

NO_FIGHT: tuple[Phase, ...] = ("between", "escaped")


class Move(Command):
    is_action: ClassVar[bool] = True
    """It ends the go."""
    free_in: ClassVar[tuple[Phase, ...]] = ()
    """The phases in which it is simply done, at no cost. In any other it needs a fight."""

    actor: str

    def check(self, game: Any, play: Play[Any, Any]) -> None:
        """Every refusal, and no change: a move that is kept for later is checked again when its go comes."""

    def is_agreed(self, play: Play[Any, Any]) -> bool:
        """False costs nothing, not even the go."""
        return True

    @abstractmethod
    def perform(self, game: Any, play: Play[Any, Any]) -> None: ...

    def run(self, game: Any, play: Play[Any, Any]) -> None:
        game.take(play, self)

    def as_order(self) -> Order:
        return Order(self.action, {slot: value for slot, value in vars(self).items() if value is not None})

    def is_still_possible(self, game: Any, play: Play[Any, Any], *, allowed: bool = False) -> bool:
        target, item, given = vars(self).get("target"), vars(self).get("item"), play.given
        if (target is not None and target not in play) or (item and not game.catalogue.items.find(item)):
            return False
        play.given = replace(given, allowed=allowed)
        try:
            self.check(game, play)
        except Refuse:
            return False
        finally:
            play.given = given
        return True


class AtFoe(Move):
    aims_at = "foe"

    target: str
    roll: int | None = None

    @classmethod
    def suits(cls, fighter: Fighter[Any]) -> bool:
        return fighter.health > 0

    def check(self, game: Any, play: Play[Any, Any]) -> None:
        game.require_target(play, self.actor, self.target)


class WithItem(Move):
    free_in = NO_FIGHT

    item: str
    target: str | None = None

    @classmethod
    def aim(cls, catalogue: Catalogue[Any, Any], order: Order) -> Aim:
        item = catalogue.items.find(str(order.slots.get("item")))
        return "foe" if item and item.is_for_foes else "friend"


def point_at(play: Play[Any, Any], actor: str, target: str) -> None:
    """ "It" means the monster that a player last dealt with."""
    if play[actor].side == "heroes" and not play.box_plays(actor):
        play.last_target = target


def pick_target(play: Play[Any, Any], names: Sequence[str], effect: str) -> str:
    """The foe who was last attacked, or else the first. The table is asked only if they are not all alike."""
    likeliest = play.last_target if play.last_target and play.last_target in names else names[0]
    if len({play[name].group for name in names}) == 1:
        return likeliest
    return play.ask(WhoIsAffected(effect=effect, choices=tuple(names), fallback=likeliest))


def aimed(action: str, actor: Fighter[Any], target: Fighter[Any]) -> Order:
    return Order(action, {"actor": actor.name, "target": target.name})
