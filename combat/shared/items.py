"""Items changing hands."""

from collections.abc import Iterable, Sequence
from typing import Any

from combat.core import events, refusals
from combat.core.catalogue import Catalogue
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.state import Fighter
from combat.core.table import MOST_ITEMS, ItemT


def add_item(game: AnyGame, play: Play[Any, Any], name: str, item: str) -> None:
    if len(play[name].items) >= MOST_ITEMS:
        play.refuse(refusals.TooManyItems(name, MOST_ITEMS))
    before = play[name]
    play.put(game.equipped(before, (*before.items, item)))
    if play[name].in_play and not before.in_play:
        play.tell(events.CameBack(name))


def remove_item(game: AnyGame, play: Play[Any, Any], name: str, item: str) -> None:
    """One copy, if there is one: the grown-up may have allowed an item that nobody had."""
    items = list(play[name].items)
    if item in items:
        items.remove(item)
        play.put(game.equipped(play[name], tuple(items)))


def hand_over(game: AnyGame, play: Play[Any, Any], actor: str, item: str, target: str) -> None:
    play.tell(events.ItemGiven(actor, target, item))
    if actor != target:
        remove_item(game, play, actor, item)
        add_item(game, play, target, item)


def carried(catalogue: Catalogue[Any, ItemT], names: Iterable[str]) -> list[ItemT]:
    """An item that has since been taken out of the table file does nothing."""
    return [item for name in names if (item := catalogue.items.find(name))]


def least_laden(heroes: Sequence[Fighter[Any]]) -> str | None:
    """Who gets a find, if anybody has room for it. The box never uses items, so its heroes come last."""
    line = sorted(heroes, key=lambda hero: (hero.by_box, len(hero.items)))
    return next((hero.name for hero in line if len(hero.items) < MOST_ITEMS), None)
