"""The party's money, in the game's smallest coin."""

from typing import Any

from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.state import State
from combat.core.table import MOST_COINS
from combat.shared.taking_part import party


def coins_of(game: AnyGame, table: State[Any, Any] | Play[Any, Any]) -> int:
    return sum(game.money_of(hero) for hero in party(table))


def add_coins(game: AnyGame, play: Play[Any, Any], coins: int) -> None:
    """Shared out, with the odd ones for the poorest. Less than nothing is paid, by the richest first."""
    heroes = sorted(party(play), key=game.money_of, reverse=coins < 0)
    for place, hero in enumerate(heroes):
        share = max(coins, -game.money_of(hero)) if coins < 0 else -(-coins // (len(heroes) - place))
        game.set_money(play, hero.name, min(game.money_of(hero) + share, MOST_COINS))
        coins -= share
