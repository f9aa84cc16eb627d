"""Items changing hands."""

from dataclasses import dataclass
from typing import Any

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.table import MOST_ITEMS
from combat.shared import checks


def add_item(game: AnyGame, play: Play[Any, Any], name: str, item: str) -> None:
    if len(play[name].items) >= MOST_ITEMS:
        play.refuse(refusals.TooManyItems(name, MOST_ITEMS))
    play.put(game.equipped(play[name], (*play[name].items, item)))


def remove_item(game: AnyGame, play: Play[Any, Any], name: str, item: str) -> None:
    """One copy, if there is one: the grown-up may have allowed an item that nobody had."""
    items = list(play[name].items)
    if item in items:
        items.remove(item)
        play.put(game.equipped(play[name], tuple(items)))


@dataclass(frozen=True)
class GiveItem(Command):
    aims_at = "friend"

    actor: str
    item: str
    target: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_item(play, self.actor, self.item)
        checks.require_friend(play, self.actor, self.target)
        play.tell(events.ItemGiven(self.actor, self.target, self.item))
        if self.actor != self.target:
            remove_item(game, play, self.actor, self.item)
            add_item(game, play, self.target, self.item)


@dataclass(frozen=True)
class FindItem(Command):
    aims_at = "friend"
    for_grown_up = True
    for_all = "heroes"

    target: str
    item: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        add_item(game, play, self.target, self.item)
        play.tell(events.ItemFound(self.target, self.item))
