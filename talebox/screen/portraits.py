"""Which picture a fighter gets. A family's "Sock Dragon" finds the dragon by a word of its name."""

import re
from functools import cache, lru_cache
from importlib import resources

from combat.core.names import name_key
from combat.core.state import Side

_ALSO_CALLED = {
    "bandit": "robber thief rogue pirate ninja",
    "buzz": "bee",
    "cat": "kitten kitty tiger",
    "cleric": "healer priest",
    "dragon": "wyvern",
    "duckling": "duck chick chicken",
    "eagle": "hawk falcon griffin",
    "faery": "fairy",
    "flayer": "octopus squid kraken",
    "ghost": "spirit phantom",
    "goblin": "imp gremlin kobold",
    "gorilla": "ape",
    "hornet": "wasp",
    "knight": "warrior fighter guard",
    "lizard": "dinosaur crocodile snake",
    "baboon": "monkey",
    "minstrel": "bard",
    "orc": "ogre",
    "pixie": "sprite",
    "ranger": "archer elf hunter",
    "raven": "crow bird",
    "stirge": "bat",
    "swarm": "flies bugs",
    "toad": "frog",
    "toadstool": "mushroom",
    "treant": "tree",
    "warthog": "boar pig",
    "weasel": "rat mouse ferret",
    "wizard": "witch mage sorcerer sorceress",
    "wolf": "dog puppy werewolf",
}
_UNKNOWN: dict[Side, str] = {"heroes": "hero", "monsters": "monster"}


@cache
def _portraits_by_word() -> dict[str, str]:
    drawings = resources.files(__package__).joinpath("static", "portraits.svg").read_text(encoding="utf-8")
    drawn = {name: name for name in re.findall(r'<symbol id="([a-z-]+)"', drawings)}
    by_word = drawn | {word: name for name, words in _ALSO_CALLED.items() for word in words.split()}
    return {word: name for word, name in by_word.items() if name not in _UNKNOWN.values()}


@lru_cache(maxsize=1024)
def portrait_of(name: str, kind: str, side: Side) -> str:
    """A hero called Raven who is like the Knight is a knight, but a monster is what it is called."""
    known = _portraits_by_word()
    for title in (kind, name) if side == "heroes" else (name, kind):
        words = re.findall(r"[a-z]+", name_key(title))
        for word in ("-".join(words), *reversed(words)):
            if portrait := known.get(word) or known.get(word.removesuffix("s")):
                return portrait
    return _UNKNOWN[side]
