"""From "the big skeleton at the back" to the fighters who fit."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from combat.core.game import AnyGame
from combat.core.names import name_key, plain_forms
from combat.core.state import Fighter, State

AnyFighter = Fighter[Any]

_SYNONYMS = {
    "big": "bigger biggest large larger largest huge giant enormous massive fat fattest tall taller tallest",
    "small": "smaller smallest little littler littlest tiny tiniest teeny baby short shortest wee",
    "strong": "stronger strongest tough tougher toughest hardest",
    "weak": "weaker weakest easy easiest",
    "back": "behind far farthest furthest rear hiding",
    "front": "near nearer nearest close closer closest",
    "hurt": "wounded injured wobbly poorly damaged",
    "healthy": "unhurt fresh healthiest",
    "boss": "leader chief main",
    "last": "final",
    "prickly": "spiky spikey spiny thorny",
    "stunned": "dizzy dazed",
    "sleepy": "sleeping asleep snoozing",
    "flying": "flappy winged wings",
    "smelly": "stinky pongy",
    "grey": "gray",
    "bony": "boney bones bone",
    "corrupted": "dark gloomy sad",
}
_USUAL_WORD = {other: word for word, others in _SYNONYMS.items() for other in others.split()}
_SAYS_NOTHING = frozenset(("nasty", "mean", "bad", "evil", "scary", "ugly", "silly", "naughty", "stupid"))
"""Any monster is called these, so they count only where some creature has them among its looks."""

_MOST: dict[str, Callable[[AnyFighter, Sequence[AnyFighter]], object]] = {
    "big": lambda one, _: (one.boss, one.max_health),
    "strong": lambda one, _: (one.boss, one.max_health),
    "small": lambda one, _: -one.max_health,
    "weak": lambda one, _: -one.health,
    "back": lambda one, _: one.row,
    "front": lambda one, _: -one.row,
    "middle": lambda one, all_: min(other.row for other in all_) < one.row < max(other.row for other in all_),
    "last": lambda one, all_: all_.index(one),
}
"""Words that pick whoever has most of something."""


def describing_words(game: AnyGame, state: State[Any, Any]) -> frozenset[str]:
    """Every word that could pick out a fighter at this table."""
    own = {word for fighter in state.fighters for word in _words_for(game, state, fighter)}
    return frozenset({*own, *_MOST, *_SYNONYMS, *_USUAL_WORD})


def fitting(
    game: AnyGame, state: State[Any, Any], pool: Sequence[AnyFighter], description: Iterable[str]
) -> list[AnyFighter]:
    """Those of `pool` whom every word fits. Nobody, if a word fits none or cannot tell them apart."""
    fit = list(pool)
    own = {fighter.name: _words_for(game, state, fighter) for fighter in pool}
    for word in sorted(_usual(description), key=lambda word: word in _MOST):
        having = [fighter for fighter in fit if not own[fighter.name].isdisjoint(plain_forms(word))]
        if word in _MOST and len(fit) > 1:
            fit = _with_most(word, having or fit) or having
        elif word not in _MOST and (having or word not in _SAYS_NOTHING):
            fit = having
    return fit


def is_named(fighter: AnyFighter, name: str) -> bool:
    """The Skeleton King is a skeleton too."""
    return any(f" {name_key(name)} " in f" {name_key(own)} " for own in (fighter.name, fighter.kind))


def _with_most(word: str, fighters: Sequence[AnyFighter]) -> list[AnyFighter]:
    amounts: list[Any] = [_MOST[word](fighter, fighters) for fighter in fighters]
    most = [fighter for fighter, amount in zip(fighters, amounts, strict=True) if amount == max(amounts)]
    return most if len(most) < len(fighters) else []


def _words_for(game: AnyGame, state: State[Any, Any], fighter: AnyFighter) -> set[str]:
    kind = game.catalogue.creatures.find(fighter.kind)
    looks = fighter.looks or (kind.looks if kind else ())
    marks = ("hurt" if fighter.wounds else "healthy", "boss" * fighter.boss, *game.conditions(state, fighter))
    words = _usual((*looks, *marks, fighter.group, fighter.weapon))
    return {*words, *(word.removesuffix("s") for word in words)}


def _usual(phrases: Iterable[str]) -> list[str]:
    words = (word for phrase in phrases for word in name_key(phrase).replace("-", " ").split())
    return [_USUAL_WORD.get(word, word) for word in words]
