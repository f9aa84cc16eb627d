"""From "the big skeleton at the back" to the fighters who fit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from combat.core.game import AnyGame
from combat.core.names import name_key, plain_forms
from combat.core.state import Fighter, State
from combat.core.table import Entry

AnyFighter = Fighter[Any]

_SYNONYMS = {
    "big": """bigger biggest large larger largest huge giant enormous massive ginormous gigantic humongous fat
        fattest tall taller tallest""",
    "small": "smaller smallest little littler littlest tiny tiniest teeny baby short shortest wee",
    "strong": "stronger strongest tough tougher toughest hardest",
    "weak": "weaker weakest easy easiest dead out beaten barely nearly almost weakened least fewest lowest",
    "back": "behind far farthest furthest rear hiding",
    "front": "near nearer nearest close closer closest",
    "hurt": "wounded injured wobbly poorly damaged sore hurted",
    "healthy": "unhurt fresh healthiest full",
    "boss": "leader chief main head bossest baddest worst",
    "last": "final",
    "prickly": "spiky spikey spiny thorny pokey poky jaggy sharp",
    "stunned": "dizzy dazed",
    "sleepy": "sleeping asleep snoozing",
    "flying": "flappy winged wings flies fly",
    "smelly": "stinky pongy",
    "grey": "gray",
    "bony": "boney bones bone",
    "corrupted": "dark gloomy sad",
}
_USUAL_WORD = {other: word for word, others in _SYNONYMS.items() for other in others.split()}
_SAYS_NOTHING = frozenset(("nasty", "mean", "bad", "evil", "scary", "ugly", "silly", "naughty", "stupid"))
"""Any monster is called these, so they count only where some creature has them among its looks."""

_RULED_OUT = "not "
"""Before a name, as in "the one that isn't a hedgehog"."""
_CLAUSE_END = re.compile(r"[.,:;!?]| and ")
_SHORTEST_STEM = 3
_ENDING = re.compile(r"(?:(?<=(.))\1)?(?:ing|ed|ies|ie|es|er|s|y|e)?$")


def _is_in_the_middle(one: AnyFighter, fighters: Sequence[AnyFighter]) -> bool:
    rows = [other.row for other in fighters]
    if min(rows) == max(rows):
        return 2 * fighters.index(one) + 1 == len(fighters)
    return min(rows) < one.row < max(rows)


_MOST: dict[str, Callable[[AnyFighter, Sequence[AnyFighter]], object]] = {
    "big": lambda one, _: (one.boss, one.max_health),
    "strong": lambda one, _: (one.boss, one.max_health),
    "small": lambda one, _: -one.max_health,
    "weak": lambda one, _: (one.side == "heroes" and one.wounds > 0, -one.health),
    "back": lambda one, _: one.row,
    "front": lambda one, _: -one.row,
    "middle": _is_in_the_middle,
    "first": lambda one, all_: -all_.index(one),
    "second": lambda one, all_: all_.index(one) == 1,
    "third": lambda one, all_: all_.index(one) == 2,
    "last": lambda one, all_: all_.index(one),
}
"""Words that pick whoever has most of something."""


def describing_words(game: AnyGame, state: State[Any, Any]) -> frozenset[str]:
    """The words that could stand for a fighter at this table, or before "one"."""
    own = {word for fighter in state.fighters for word in _looks_of(game, state, fighter)}
    return frozenset({*own, *_MOST, *_SYNONYMS, *_USUAL_WORD})


def lasting_looks(game: AnyGame, fighters: Iterable[AnyFighter]) -> frozenset[str]:
    """Their looks, nicknames and weapons, word by word."""
    phrases = (phrase for fighter in fighters for phrase in (*_own_looks(game, fighter), fighter.weapon))
    return frozenset(_words_in(phrases))


def clues_to(creature: Entry) -> frozenset[str]:
    """The words that point to a kind of creature, when one is to be chosen."""
    phrases = (*creature.looks, *creature.known_as, *creature.known_for, creature.weapon or "")
    return frozenset(word for phrase in phrases for word in name_key(phrase).split())


def fitting(
    game: AnyGame, state: State[Any, Any], pool: Sequence[AnyFighter], description: Iterable[str]
) -> list[AnyFighter]:
    """Those of `pool` whom the words pick out. A word that fits nobody is forgiven if another tells."""
    wanted = list(description)
    ruled_out = [word.removeprefix(_RULED_OUT) for word in wanted if word.startswith(_RULED_OUT)]
    fit = [one for one in pool if not {one.name, one.group}.intersection(ruled_out)]
    fit = [one for one in fit if not any(is_named(one, name) for name in ruled_out)] or fit
    words = _usual(word for word in wanted if not word.startswith(_RULED_OUT))
    told = _told_in_the_opening(game, state)
    own = {one.name: _stems_for(game, state, one, told[name_key(one.group)]) for one in pool}
    is_puzzling = False
    for word in sorted(words, key=lambda word: word in _MOST):
        stems = set(map(_stem, plain_forms(word)))
        having = [fighter for fighter in fit if not own[fighter.name].isdisjoint(stems)]
        if word in _MOST and len(fit) > 1:
            having = _with_most(word, having or fit) or having
        is_puzzling = is_puzzling or not (having or word in _SAYS_NOTHING or len(fit) == 1)
        fit = having or fit
    return [] if is_puzzling and len(fit) == len(pool) else fit


def asks_for_the_weakest(description: Iterable[str]) -> bool:
    return "weak" in _usual(description)


def is_named(fighter: AnyFighter, name: str) -> bool:
    """The Skeleton King is a skeleton too."""
    return any(f" {name_key(name)} " in f" {name_key(own)} " for own in (fighter.name, fighter.kind))


def _with_most(word: str, fighters: Sequence[AnyFighter]) -> list[AnyFighter]:
    amounts: list[Any] = [_MOST[word](fighter, fighters) for fighter in fighters]
    most = [fighter for fighter, amount in zip(fighters, amounts, strict=True) if amount == max(amounts)]
    return most if len(most) < len(fighters) else []


def _own_looks(game: AnyGame, fighter: AnyFighter) -> tuple[str, ...]:
    kind = game.catalogue.creatures.find(fighter.kind)
    return *(fighter.looks or (kind.looks if kind else ())), *(kind.known_as if kind else ())


def _looks_of(game: AnyGame, state: State[Any, Any], fighter: AnyFighter) -> set[str]:
    marks = ("hurt" if fighter.wounds else "healthy", "boss" * fighter.boss, *game.conditions(state, fighter))
    words = _usual((*_own_looks(game, fighter), *marks, fighter.group, fighter.weapon))
    return {*words, *(word.removesuffix("s") for word in words)}


def _stems_for(game: AnyGame, state: State[Any, Any], fighter: AnyFighter, told: list[str]) -> set[str]:
    kind = game.catalogue.creatures.find(fighter.kind)
    more = (*(kind.known_for if kind else ()), "struck" if fighter.attacker else "", str(fighter.health))
    words = (*_looks_of(game, state, fighter), *_usual(more), *told, fighter.side)
    return set(map(_stem, words))


def _told_in_the_opening(game: AnyGame, state: State[Any, Any]) -> defaultdict[str, list[str]]:
    """What the fight's opening says that each group does: "has pinched the birthday cake"."""
    told: defaultdict[str, list[str]] = defaultdict(list)
    encounter = game.catalogue.encounters.find(state.encounter or "")
    groups = sorted({name_key(one.group) for one in state.side("monsters")}, key=len, reverse=True)
    for clause in _CLAUSE_END.split(encounter.opening if encounter else ""):
        subject = re.search(rf"\b({'|'.join(map(re.escape, groups))})(?:e?s)?\b(.*)", name_key(clause))
        if subject:
            told[subject[1]] += (word for word in subject[2].split() if word not in _USUAL_WORD)
    return told


def _stem(word: str) -> str:
    """So that "webby" finds a web, and "shouty" one who shouts."""
    stem = _ENDING.sub("", word, count=1)
    return stem if len(stem) >= _SHORTEST_STEM else word


def _usual(phrases: Iterable[str]) -> list[str]:
    return [_USUAL_WORD.get(word, word) for word in _words_in(phrases)]


def _words_in(phrases: Iterable[str]) -> list[str]:
    return [word for phrase in phrases for word in name_key(phrase).replace("-", " ").split()]
